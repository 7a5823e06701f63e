"""One card, worked by a real engine in the sandbox, on a throw-away home that borrows the person's model and keys."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent.actions.cards import Actions
from agent.config import config_file
from agent.engine.engine import Engine
from agent.engine.trial_run import UNATTENDED
from agent.jobs.trials import home_setup, temporary_homes
from benchmarks.tasks.task import Task
from board import cards
from board.cards import transcripts, workflow
from board.db.change_listener import listening
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.runs import queue
from board.statuses import Status
from skills.library import folders, track_record
from skills.library.folders import Files

PROFILE = "tasks"
_BORROWED = re.compile(r"model\.(?!api_key).*|delegation\.(model|provider|base_url)|budget\.card.*")

Skills = dict[str, Files]


@dataclass(frozen=True)
class Bench:
    real: Home
    settings: dict[str, Any]
    seconds: float  # For one card.

    @classmethod
    def of(cls, real: Home, built_in: str | None, steps: int, seconds: float) -> "Bench":
        settings = {name: value for name, value in config_file.load(real).values.items() if _BORROWED.fullmatch(name)}
        if built_in:
            settings = {"model.provider": "builtin", "model.default": built_in}
        limits = {"agent.max_turns": steps, "delegation.max_iterations": steps, "terminal.timeout": 20}
        apart = {"terminal.backend": "sandbox", f"profiles.{PROFILE}.network": False, "learning.reflect": False}
        return cls(real, settings | limits | apart, seconds)


@dataclass(frozen=True)
class Outcome:
    fault: str | None  # None if it passed.
    steps: int  # These three include subagents.
    tokens_in: int
    tokens_out: int
    loaded: bool  # It read a skill, or was given one.
    story: list[str]


def attempt(bench: Bench, task: Task, skills: Skills) -> Outcome:
    with furnished(bench, skills) as store:
        card_id = add(store, task, store.home.folder("workspaces") / "task")
        work(store, card_id, bench.seconds)
        return score(store, card_id, task)


@contextmanager
def furnished(bench: Bench, skills: Skills) -> Iterator[Store]:
    with temporary_homes.temporary(bench.real) as home, closing(Store(home)) as store:
        config_file.change(home, bench.settings)
        root = home.folder("skills")  # A home that has this folder gets no starter skills.
        for name, files in skills.items():
            folders.write(root, name, files)
        yield store


def add(store: Store, task: Task, folder: Path) -> int:
    task.furnish(folder)
    fields: dict[str, Any] = {"body": task.body, "check": task.check, "folder": str(folder), "profile": PROFILE}
    return Actions(store).add(task.title, toolsets=tuple(sorted(home_setup.TOOLSETS)), ready=True, **fields).id


def work(store: Store, card_id: int, seconds: float | None) -> None:
    """Until the card, and any job of its, is over."""
    asyncio.run(_work(store, card_id, seconds))


async def _work(store: Store, card_id: int, seconds: float | None) -> None:
    tasks = [asyncio.create_task(each) for each in (Engine(store, card_id).serve(), _attend(store, card_id))]
    try:
        ended, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in ended:
        task.result()


async def _attend(store: Store, card_id: int) -> None:
    """Until nothing is left to do. Questions get no answer, and requests no permission."""
    with listening(store) as rung:
        while True:
            for card in cards.select(store, Status.BLOCKED):
                if card.wait and card.wait.kind == "account":
                    raise Problem(card.reason)
                if card.wait and card.wait.call:
                    with store.write():
                        call, said = transcripts.call(store, card.wait.call), UNATTENDED[card.wait.kind]
                        transcripts.finish_call(store, card.id, call, Actor.RULE, said, "refused")
                        workflow.move(store, card, Status.READY, Actor.RULE)
            if not queue.is_busy(store, card_id):
                return
            await rung.wait()
            rung.clear()


def score(store: Store, card_id: int, task: Task) -> Outcome:
    card, session = cards.get(store, card_id), transcripts.session(store, card_id)
    if session is None:  # That says nothing about the model's work.
        raise Problem(card.reason or "The card did not start in time; raise --seconds.")
    if card.status is Status.REVIEW:
        finished = sum(each.status is Status.DONE for each in cards.children(store, card_id))
        fault = task.fault(Path(session.workspace), card.result or "", finished)
    else:
        fault = f"it was stopped ({card.wait.kind if card.wait else 'timeout'})"
    calls = [call for message in transcripts.messages(store, card_id, 0) for call in message.calls]
    return Outcome(
        fault,
        steps=store.value("SELECT sum(steps) FROM cards WHERE ? IN (id, root)", card_id),
        tokens_in=card.usage.input_tokens,
        tokens_out=card.usage.output_tokens,
        loaded=bool(track_record.used_by(store, card_id)),
        story=[
            *(f"{call.name} {call.arguments} -> {call.result!r}" for call in calls),
            repr(card.result or card.reason),
        ],
    )
