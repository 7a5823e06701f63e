"""Whether a replay did its card's work: by the check, or beside what the person accepted."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import resources
from agent.actions import trial_cards
from agent.config import config_file
from agent.jobs import card_story, model_request
from agent.jobs.trials.home_setup import Setup
from agent.providers import arguments, schemas
from agent.providers.base import Request
from agent.run import replies
from agent.tools import token_budget
from agent.workspace.checkpoints import text_diffs
from board.cards import comments
from board.cards.messages import Message
from board.db.store import Store
from board.errors import Problem
from board.runs.jobs import Job
from board.translatable import Text
from skills.proposals.replays import Run

MOST_BYTES = 30_000  # Of each result.
_SCHEMA = schemas.exactly({"difference": {"type": "string", "maxLength": 200}, "acceptable": {"type": "boolean"}})


class CannotJudge(Problem):
    """It says nothing about the skill, so the card is left out."""


async def judged(real: Store, job: Job, setup: Setup, run: Run, until_its_turn: Callable[[], Awaitable[None]]) -> Run:
    """`run` has passed if it came to a result, and has its whole diff.

    A check is enough, unless the person has corrected a result that passed it.
    """
    card = setup.card
    run = replace(run, judge="check" if card.check_to_run else None)
    is_checked = bool(card.check_to_run) and not trial_cards.was_sent_back(real, card)
    if not (run.passed and card.accepted):
        return run
    try:
        accepted = await asyncio.to_thread(real.run_and_close, partial(text_diffs.of, card=card))
    except Problem as problem:
        if is_checked:
            return run
        raise CannotJudge(problem.cause) from problem
    if accepted and not run.diff:
        return replace(run, passed=False, judgement=Text("It changed no file, and what you accepted did."))
    if is_checked:
        return run
    if accepted and accepted == run.diff:
        return replace(run, judge="same", judgement=Text("Its changes are the ones that you accepted."))
    if not (accepted or card.result):
        raise CannotJudge("It has no accepted result to compare with")
    await until_its_turn()
    return await _compared(real, job, setup, run, accepted)


async def _compared(real: Store, job: Job, setup: Setup, run: Run, accepted: str) -> Run:
    """The model sees one result at a time, and neither its steps nor any skill's name, so it cannot tell the side."""
    card, asker = (
        setup.card,
        await model_request.connect(real, job, config_file.load(real.home).for_lessons(setup.model)),
    )
    limits = await asker.limits()
    room = min(limits.window * token_budget.BYTES_A_TOKEN // (30 if limits.tiny else 5), MOST_BYTES)
    names = "|".join(rf"\b{re.escape(name)}\b" for name in [*run.skills, "skills?"])
    unsigned = " ".join(part for part in re.split(r"(?<=[.!?\n])\s", run.result) if not re.search(names, part, re.I))
    said = [text for part in comments.around_the_start(real, card.id) for text in part]
    parts = {
        "The task": f"{card.title}\n{card.body}".strip(),
        "The person's comments": "\n".join(said),
        "The accepted result": accepted or card.result or "",
        "The new result": run.diff if accepted else f"{unsigned}\n{run.diff}".strip() or "(nothing)",
    }
    hide = partial(card_story.masked, real, card)
    question = "\n\n".join(
        f"## {title}\n{card_story.cut(asker.mask(hide(text)), room)}" for title, text in parts.items() if text
    )
    request = Request(resources.text("prompts/judge.md").strip(), [], [Message("user", question)])
    reply = await asker.ask(replace(request, schema=_SCHEMA, temperature=0) if limits.tiny else request)
    text = replies.normalize(reply, [], []).text
    try:
        answer = arguments.read(text[text.index("{") : text.rindex("}") + 1])
    except ValueError:
        answer = {}
    if not isinstance(passed := answer.get("acceptable"), bool):
        raise CannotJudge("The model gave no judgement of it")
    return replace(run, passed=passed, judge="model", judgement=asker.mask(str(answer.get("difference", "")))[:500])
