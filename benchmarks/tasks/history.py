"""A board on which the tuning cards have been worked and reviewed, as a person would have left it."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from agent.actions.cards import Actions
from benchmarks.tasks import attempt
from benchmarks.tasks.attempt import Bench, Outcome
from benchmarks.tasks.task import Task
from board import cards
from board.cards.merge_queue import Options
from board.db.store import Store
from board.repair import deletion
from board.statuses import Status


def review(
    bench: Bench, store: Store, task: Task, folders: Path, correction: str, sends_back: bool
) -> tuple[int, Outcome]:
    """Returns the card, and how its first try went.

    One that fails gets the correction as a comment. If its files are wrong in the end, they are mended by hand and
    accepted; a wrong answer is rejected.
    """
    act = Actions(store)
    for cut_off in store.column("SELECT id FROM cards WHERE title = ?", task.title):
        act.move(cut_off, Status.ARCHIVED)
        deletion.remove(store, act.actor, cut_off)
    card_id = attempt.add(store, task, Path(tempfile.mkdtemp(prefix="folder-", dir=folders), "task"))
    attempt.work(store, card_id, bench.seconds)
    first = last = attempt.score(store, card_id, task)
    if first.fault:
        act.comment(card_id, correction)
    if first.fault and sends_back:
        act.move(card_id, Status.READY)
        attempt.work(store, card_id, bench.seconds)
        last = attempt.score(store, card_id, task)
    if last.fault and task.says:
        act.move(card_id, Status.ARCHIVED)
        return card_id, first
    if last.fault:
        _mend(Path(cards.summary(store, card_id).workspace or ""), task)
    act.accepting.accept(card_id, Options(force=True))
    attempt.work(store, card_id, bench.seconds)
    return card_id, first


def _mend(copy: Path, task: Task) -> None:
    assert copy.is_absolute()
    shutil.rmtree(copy)
    task.furnish(copy)
    subprocess.run(["sh", "-c", task.solution], cwd=copy, check=True, capture_output=True)
