"""After a run that may have taught something: one further request, on a fork of its conversation."""

import asyncio
import json

import resources
from agent.actions import card_model
from agent.actions import skills as skill_actions
from agent.config import config_file
from agent.jobs import model_request
from agent.providers.base import Request
from agent.run import replies
from agent.tools import pictures, registry, token_budget
from agent.tools.lessons import Proposer
from agent.workspace.checkpoints import baseline
from board import cards, translatable
from board.cards import Card, transcripts
from board.cards.messages import Call, Message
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
MOST_PROPOSED = 3


async def work(store: Store, job: Job) -> None:
    await asyncio.to_thread(store.run_and_close, skill_actions.refresh)
    card, session = cards.get(store, job.card), transcripts.session(store, job.card, job.data["session"])
    assert session is not None
    messages = transcripts.messages(store, card.id, session.first)
    fork = [message for message in messages if message.id <= job.data["last"]]
    room = int(session.window * 0.85 * token_budget.BYTES_A_TOKEN) - token_budget.request_size(session, fork)
    question = Message("user", _question(store, card, fork, job.data["focus"], room))
    shown = pictures.loaded(store, card.id, session.model.name, fork)
    request = Request(session.system, session.tools, [Message("user", session.opening), *shown, question])
    model = card_model.with_effort(session.model, config_file.load(store.home), card.settings)
    reply, mask = await model_request.ask(store, job, model, request)
    calls = replies.normalize(reply, fork, session.tools).calls
    wanted = [call for call in calls if call.name in ("skill_manage", "memory") and session.offers(call.name)]
    if any(call.name == "skill_manage" for call in wanted):
        await asyncio.to_thread(baseline.ensure, store, card)
    with jobs.finishing(store, job):
        proposer = Proposer(store, card, mask)
        outcomes = translatable.join(" ", (_propose(proposer, call) for call in wanted[:MOST_PROPOSED]))
        note = Text("Reflected: {outcomes}" if outcomes else "Reflected: nothing to learn", outcomes=outcomes)
        events.append(store, card.id, Actor.AGENT, events.Note(text=note))


def _question(store: Store, card: Card, fork: list[Message], focus: str, room: int) -> str:
    parts = [resources.text("prompts/reflect.md").strip()]
    if focus:
        parts.append(f"The person asks you to look at this: {focus[:2000]}")
    if reasons := proposals.reasons_for_rejecting(store, 5):
        parts.append("\n- ".join(["The person rejected earlier lessons, saying:", *(why[:200] for why in reasons)]))
    room = min(room - len("".join(parts).encode()), SKILL_BYTES)
    used = [skill_index.named(store, name) for name, _ in track_record.used_by(store, card.id)]
    failures = (call.title for message in fork for call in message.calls if call.failed)
    about = " ".join([card.title, focus, *failures, card.body])
    for skill in list(dict.fromkeys([*used, *skill_index.relevant(store, about, LIKELIEST)]))[:LIKELIEST]:
        text = f"The skill {skill.name} now reads:\n{skill_index.text(store, skill).strip()}"
        if not skill.unusable_reason and len(text.encode()) <= room:
            parts.append(text)
            room -= len(text.encode())
    return "\n\n".join(parts)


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
