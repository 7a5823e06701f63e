"""A lived-in home, what each of its cards holds, and seeded ways to damage its state file."""

import shutil
import subprocess
from dataclasses import replace

from agent.actions.cards import Actions
from board import cards
from board.cards import attachments, comments, transcripts
from board.db import events
from board.repair import backups
from board.runs import changed_files
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.wording import proposal_view
from tests.support.scripted import by_title, call
from tests.support.stage import MIGRATING

PAGE = 4096
KINDS = ("truncated", "zeroed", "header", "log lost", "log cut", "overwritten")


def live_in(store, model, work):
    """A backup is made half way, and the last cards are still only in the log."""
    act = Actions(store)
    model.script = by_title(
        {
            "Write": [
                call("write_file", path="a.txt", content="word " * 3000),
                call("read_file", path="a.txt"),
                "Wrote.",
            ],
            "Ask": [call("clarify", question="Which?")],
            "Hand on": [call("delegate_task", goal="A part"), "Both done."],
            "Learn": [call("skill_manage", action="create", name="run-db-migrations", content=MIGRATING), "Learned."],
        }
    )

    def a_day(day):
        for title in ("Write", "Ask", "Hand on", "Learn"):
            act.add(title, ready=True, labels=[f"day{day}"], board=f"Board {day % 2}")
        work()
        for number in range(25):
            card = act.add(f"Note {day}.{number}", body=f"본문 {number} " * number**2, after=[1] * (number == 3))
            act.comment(card.id, f"Remark {number}")
        act.attach(card.id, "data.bin", bytes(range(1, 250)) * 70)
        act.add(f"Digest {day}", schedule={"typed": "daily at 9"})
        act.edit(10 + day, title=f"Renamed on day {day}", labels=["later"])
        act.move(20 + day, Status.DONE)

    a_day(0)
    a_day(1)
    backups.make(store, "daily")
    a_day(2)
    store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    act.comment(12, "Only in the log")
    act.move(act.add("The very last", body="Fresh").id, Status.READY)


def copy_home(source, target):
    """By another process, as closing a plain file here would drop SQLite's locks."""
    subprocess.run(["cp", "-a", source, target], check=True)
    (target / "state.db-shm").unlink()
    for each in ("workspaces", "checkpoints", "run", "skills"):
        shutil.rmtree(target / each, ignore_errors=True)


def contents(store, last_event=2**62):
    """All that a person can see of each card, without what follows from other cards, or from the mending."""
    found = {}
    for [card_id] in store.rows("SELECT id FROM cards"):
        card = cards.get(store, card_id)
        told = [each for each in events.after(store, 0, card_id) if each.id <= last_event]
        found[card_id] = (
            replace(card, subagents=[], waits_for=[], board=""),
            told,
            [transcripts.call(store, each.data["call"]) for each in told if each.kind == "call"],
            transcripts.messages(store, card_id),
            transcripts.session(store, card_id),
            comments.all_from_person(store, card_id),
            [(each.name, attachments.data(store, each)) for each in attachments.of(store, card_id)],
            changed_files.of(store, card_id),
            schedules.find(store, card_id),
        )
        if card.is_proposal:
            assert proposal_view.described(store, card)
    return found


def inflict(state, kind, chance):
    log, data = state.with_name("state.db-wal"), bytearray(state.read_bytes())
    pages = len(data) // PAGE
    if kind == "truncated":
        del data[chance.choice([0, 50, chance.randrange(len(data)), chance.randrange(len(data))]) :]
    elif kind in ("zeroed", "overwritten"):
        first = chance.choice([0, *(chance.randrange(pages) for _ in range(9))])
        run = range(first, min(first + chance.choice([1, 1, 3, 20]), pages))
        for page in {*run, *chance.sample(range(pages), chance.choice([0, 0, 2, 10]))}:
            data[page * PAGE : (page + 1) * PAGE] = bytes(PAGE) if kind == "zeroed" else chance.randbytes(PAGE)
    elif kind == "header":
        length = chance.choice([16, 18, 64, 100, 108, 512])
        data[:length] = chance.choice([bytes(length), chance.randbytes(length)])
    elif kind == "log cut":
        log.write_bytes(log.read_bytes()[: chance.randrange(log.stat().st_size)])
    if kind == "log lost" or chance.random() < 0.3:
        log.unlink()
    state.write_bytes(data)
