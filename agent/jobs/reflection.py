"""Asking for the lesson in a card, or in several that met the same trouble.

Where the card's own model writes it, that is a fork of its conversation, whose beginning a server has in its cache.
"""

import asyncio
import json
import re
from functools import partial

import resources
from agent.actions import card_model
from agent.actions import skills as skill_actions
from agent.config import config_file
from agent.jobs import card_story, model_request, tiny_writer
from agent.jobs.model_request import Asker
from agent.providers.base import Request
from agent.run import replies
from agent.tools import pictures, registry, token_budget
from agent.tools.lessons import Proposer
from agent.workspace.checkpoints import baseline
from board import cards, translatable
from board.cards import Card, transcripts
from board.cards.messages import Call, Message
from board.cards.transcripts import Session
from board.db import events
from board.db.events import Actor
from board.db.store import StateError, Store
from board.errors import Problem, cause_of
from board.runs import jobs
from board.runs.jobs import Job
from board.translatable import Text
from skills.library import skill_index, track_record
from skills.proposals import proposals

LIKELIEST = 3
SKILL_BYTES = 12_000
STORY_BYTES = 40_000
MOST_PROPOSED = 3
_PROPOSING = ("skill_manage", "memory")


async def work(store: Store, job: Job) -> None:
    await asyncio.to_thread(store.run_and_close, skill_actions.refresh)
    card, session = cards.get(store, job.card), transcripts.session(store, job.card, job.data["session"])
    assert session is not None
    configured = config_file.load(store.home)
    own = card_model.with_effort(session.model, configured, card.settings)
    asker = await model_request.connect(store, job, writer := configured.for_lessons(own))
    shown = [card, *(cards.get(store, other) for other in job.data.get("others", []) if cards.exists(store, other))]
    if writer == own and session.can_propose and len(shown) == 1:
        calls = await _in_its_conversation(asker, card, session)
    elif (limits := await asker.limits()).tiny:
        calls = await tiny_writer.calls(asker, shown := shown[:2])
    else:
        calls = await _from_the_stories(asker, shown, session, limits.window)
    wanted = calls[:MOST_PROPOSED]
    if any(call.name == "skill_manage" for call in wanted):
        await asyncio.to_thread(baseline.ensure, store, card)
    with jobs.finishing(store, job):
        sources = _sources(shown, wanted)
        proposer = Proposer(store, sources[0], asker.mask, [source.id for source in sources[1:]])
        outcomes = translatable.join(" ", (_propose(proposer, call) for call in wanted))
        note = Text("Reflected: {outcomes}" if outcomes else "Reflected: nothing to learn", outcomes=outcomes)
        if outcomes or not job.is_automatic:
            events.append(store, sources[0].id, Actor.AGENT, events.Note(text=note))


async def _in_its_conversation(asker: Asker, card: Card, session: Session) -> list[Call]:
    store, job = asker.store, asker.job
    fork = [
        message for message in transcripts.messages(store, card.id, session.first) if message.id <= job.data["last"]
    ]
    room = int(session.window * 0.85 * token_budget.BYTES_A_TOKEN) - token_budget.request_size(session, fork)
    tell = partial(card_story.afterwards, card=card, room=max(min(room // 2, SKILL_BYTES), 500))
    later = asker.mask(await asyncio.to_thread(store.run_and_close, tell))
    question = Message("user", _question(store, [card], [_prompt("reflect"), later], job.data["focus"], room))
    shown = pictures.loaded(store, card.id, session.model.name, fork)
    reply = await asker.ask(
        Request(session.system, session.tools, [Message("user", session.opening), *shown, question])
    )
    calls = replies.normalize(reply, fork, session.tools).calls
    return [call for call in calls if call.name in _PROPOSING and session.offers(call.name)]


async def _from_the_stories(asker: Asker, shown: list[Card], session: Session, window: int) -> list[Call]:
    store, toolsets = asker.store, shown[0].settings.toolsets or ()
    tools = [tool.spec() for tool in map(registry.every().__getitem__, _PROPOSING) if tool.toolset in toolsets]
    room = min(window * token_budget.BYTES_A_TOKEN // 3, STORY_BYTES)
    parts = [
        asker.mask(
            await asyncio.to_thread(store.run_and_close, partial(card_story.told, card=card, room=room // len(shown)))
        )
        for card in shown
    ]
    parts.append(_prompt("reflect"))
    parts += [_prompt("reflect_across")] if len(shown) > 1 else []
    parts += [] if session.can_propose else [_prompt("reflect_for_tiny")]
    question = _question(store, shown, parts, asker.job.data["focus"], room * 3 // 2)
    reply = await asker.ask(Request(_prompt("reflect_system"), tools, [Message("user", question)]))
    return [call for call in replies.normalize(reply, [], tools).calls if call.name in (tool["name"] for tool in tools)]


def _prompt(name: str) -> str:
    return resources.text(f"prompts/{name}.md").strip()


def _question(store: Store, shown: list[Card], first: list[str], focus: str, room: int) -> str:
    parts = list(filter(None, first))
    if focus:
        parts.append(f"The person asks you to look at this: {focus[:2000]}")
    if reasons := proposals.reasons_for_rejecting(store, 5):
        parts.append("\n- ".join(["The person rejected earlier lessons, saying:", *(why[:200] for why in reasons)]))
    room = min(room - len("".join(parts).encode()), SKILL_BYTES)
    used = [skill_index.named(store, name) for card in shown for name, _ in track_record.used_by(store, card.id)]
    calls = (call for card in shown for message in transcripts.messages(store, card.id) for call in message.calls)
    failures = (call.title for call in calls if call.failed)
    about = " ".join([*(card.title for card in shown), focus, *failures, shown[0].body])
    for skill in list(dict.fromkeys([*used, *skill_index.relevant(store, about, LIKELIEST)]))[:LIKELIEST]:
        text = f"The skill {skill.name} now reads:\n{skill_index.text(store, skill).strip()}"
        if not skill.unusable_reason and len(text.encode()) <= room:
            parts.append(text)
            room -= len(text.encode())
    return "\n\n".join(parts)


def _sources(shown: list[Card], calls: list[Call]) -> list[Card]:
    """Those that the lesson names as its evidence; all, if it names none."""
    named = {number for call in calls for number in re.findall(r"#(\d+)", call.arguments)}
    return [card for card in shown if str(card.id) in named] or shown


def _propose(proposer: Proposer, call: Call) -> str:
    tool = registry.every()[call.name]
    try:
        if tool.toolset in config_file.load(proposer.store.home).agent_disabled_toolsets:
            raise Problem("{name} is turned off", name=call.name)
        if call.failed:
            raise Problem("its arguments could not be read")
        arguments = tool.parameters.read(json.loads(call.arguments))
        return (proposer.memory(**arguments) if call.name == "memory" else proposer.skill(**arguments)).outcome
    except StateError:
        raise
    except Problem as problem:
        return Text("A lesson could not be proposed ({cause}).", cause=cause_of(problem))
