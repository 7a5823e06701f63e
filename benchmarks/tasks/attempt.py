"""One card, worked by a real engine in the sandbox, on a throw-away home that borrows the person's model and keys."""

import asyncio
import re
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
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
from skills.library import folders, skill_index
from skills.library.folders import Files
from skills.proposals import proposals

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
        return cls(
            real, settings | limits | {"terminal.backend": "sandbox", f"profiles.{PROFILE}.network": False}, seconds
        )


@dataclass(frozen=True)
class Outcome:
    fault: str | None  # None if it passed.
    steps: int  # These three include subagents, and leave out reflection.
    tokens_in: int
    tokens_out: int
    loaded: bool  # It read a skill.
    can_learn: bool  # The model was offered the tool that proposes skills.
    story: list[str]
    learned: Skills = field(default_factory=dict)


def attempt(bench: Bench, task: Task, skills: Skills, lesson: str | None = None) -> Outcome:
    """With a `lesson`, the card is also learned from: if it failed, that is what it is sent back with."""
    with temporary_homes.temporary(bench.real) as home, closing(Store(home)) as store:
        config_file.change(home, bench.settings | {"learning.reflect": lesson is not None})
        root = home.folder("skills")  # A home that has this folder gets no starter skills.
        for name, files in skills.items():
            folders.write(root, name, files)
        folder, act = home.folder("workspaces") / "task", Actions(store)
        task.furnish(folder)
        tools = tuple(sorted(home_setup.TOOLSETS))
        card = act.add(
            task.title,
            body=task.body,
            check=task.check,
            folder=str(folder),
            toolsets=tools,
            profile=PROFILE,
            ready=True,
        )
        asyncio.run(_work(store, card.id, bench.seconds))
        outcome = _score(store, card.id, task)
        if lesson is None or not outcome.can_learn:
            return outcome
        if outcome.fault:
            act.comment(card.id, f"That did not pass: {outcome.fault}. {lesson}")
            act.move(card.id, Status.READY)
            asyncio.run(_work(store, card.id, bench.seconds))
        return replace(outcome, learned=_approve_skills(act))


async def _work(store: Store, card_id: int, seconds: float) -> None:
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


def _score(store: Store, card_id: int, task: Task) -> Outcome:
    card, session = cards.get(store, card_id), transcripts.session(store, card_id)
    if session is None:  # That says nothing about the model's work.
        raise Problem(card.reason or "The card did not start in time; raise --seconds.")
    if card.status is Status.REVIEW:
        finished = sum(each.status is Status.DONE for each in cards.children(store, card_id))
        fault = task.fault(Path(session.workspace), card.result or "", finished)
    else:
        fault = f"it was stopped ({card.wait.kind if card.wait else 'timeout'})"
    [spent] = store.rows("SELECT total(input_tokens), total(output_tokens) FROM spending WHERE job IS NULL")
    calls = [call for message in transcripts.messages(store, card_id, 0) for call in message.calls]
    return Outcome(
        fault,
        steps=store.value("SELECT sum(steps) FROM cards"),
        tokens_in=int(spent[0]),
        tokens_out=int(spent[1]),
        loaded=any(call.name == "skill_view" and not call.failed for call in calls),
        can_learn=session.offers("skill_manage"),
        story=[
            *(f"{call.name} {call.arguments} -> {call.result!r}" for call in calls),
            repr(card.result or card.reason),
        ],
    )


def _approve_skills(act: Actions) -> Skills:
    for each in proposals.open_ones(act.store):
        if cards.summary(act.store, each).kind == "skill":
            with suppress(Problem):  # It conflicts with one that was approved before it.
                act.approve(each)
    return {skill.name: skill_index.files(act.store, skill) for skill in skill_index.usable(act.store)}
