"""One request that revises a proposal: with the words of a person who asks for changes, or with a trial's failures."""

import re

import resources
from agent.actions import card_model, trial_budget
from agent.config import config_file
from agent.jobs import card_story, model_request
from agent.providers.base import ModelError, Request
from agent.run import prompt, replies
from agent.tools import token_budget
from board import cards
from board.cards import Card, comments, workflow
from board.cards.messages import Message
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import jobs
from board.runs.jobs import Job
from board.statuses import Status
from board.translatable import Text
from skills.proposals import decisions, follow_ups, proposals, queue, trials
from skills.proposals.changes import Change
from skills.proposals.replays import Run

EVIDENCE_BYTES = 12_000
HARMS = (
    "In a trial, these other cards did worse with it than without. Find what in it misled the agent, and correct that,"
    " or narrow its description to the cards that it is right for."
)
_FENCED = re.compile(r"(?s)(`{3,})\w*\n(.*)\n\1")


async def work(store: Store, job: Job) -> None:
    await (_after_its_trial if job.is_automatic else _as_asked)(store, job, cards.get(store, job.card))


async def _as_asked(store: Store, job: Job, card: Card) -> None:
    seen, wishes = proposals.current(store, proposals.get(store, card.id)), comments.undelivered(store, card.id)
    configured = config_file.load(store.home)
    writer = await model_request.connect(store, job, configured.for_lessons(configured.model()))
    text = await _rewritten(writer, card, seen, list(map(prompt.with_speaker, wishes)))
    with jobs.finishing(store, job):
        now = cards.summary(store, card.id)
        if now.revision != card.revision or comments.undelivered(store, card.id) != wishes:
            jobs.add(store, "revise", card.id)  # The person has edited it, or said more, meanwhile.
            return
        decisions.rewrite(store, Actor.AGENT, now, seen, text)
        comments.mark_delivered(store, card.id)
        reason = Text("Revised by the agent")
        workflow.move(store, cards.summary(store, card.id), Status.REVIEW, Actor.AGENT, reason=reason)
        queue.recheck(store)


async def _after_its_trial(store: Store, job: Job, card: Card) -> None:
    """The cards that it is shown passed without the change, so mending it for them cannot make it look helpful."""
    seen, trial = proposals.current(store, proposals.get(store, card.id)), trials.find(store, card.id)
    if trial is None or not follow_ups.is_ours_to_mend(store, card.id):
        with jobs.finishing(store, job):
            return
    configured, worse = config_file.load(store.home), [tried for tried in trial.counted if tried.effect == "worse"]
    if not trial_budget.allows(store, configured, [tried.id for tried in worse]):
        jobs.postpone(store, job, trial_budget.RETRY_SECONDS, failed=False)
        return
    writers = [
        configured.for_lessons(card_model.first_choice(store, configured, cards.summary(store, tried.id)))
        for tried in worse
    ]
    worse = [tried for tried, its in zip(worse, writers, strict=True) if its == writers[0]]  # It may see no other.
    writer = await model_request.connect(store, job, writers[0])
    limits = await writer.limits()
    room = min(limits.window * token_budget.BYTES_A_TOKEN // (30 if limits.tiny else 3), EVIDENCE_BYTES)
    failures = [
        f"Card: {cards.summary(store, tried.id).title}\n"
        f"Without it:\n{_told(tried.before.runs[-1], room // 3 // len(worse))}\n"
        f"With it:\n{_told(tried.after.runs[-1], room * 2 // 3 // len(worse))}"
        for tried in worse
    ]
    text = await _rewritten(writer, card, seen, [HARMS, *failures])
    with jobs.finishing(store, job):
        now = cards.summary(store, card.id)
        if (
            now.revision == card.revision
            and follow_ups.is_ours_to_mend(store, card.id)
            and text != decisions.text_of(seen)
        ):
            decisions.rewrite(store, Actor.AGENT, now, seen, text)
            cards.set_reason(store, card.id, reason := Text("Revised, as other cards did worse in its trial"))
            events.note(store, card.id, reason, Actor.AGENT)
            trials.begin(store, cards.summary(store, card.id), trial.planned, 1, network=False, automatic=True)
            queue.recheck(store)


async def _rewritten(writer: model_request.Asker, card: Card, seen: Change, wishes: list[str]) -> str:
    parts = [
        f"The proposed {card.kind}:\n\n{decisions.text_of(seen)}",
        card.body and f"Why it was proposed: {card.body}",
    ]
    question = Message("user", "\n\n".join(filter(None, [*parts, *wishes])))
    reply = await writer.ask(Request(resources.text("prompts/revise.md").strip(), [], [question]))
    text = writer.mask(replies.normalize(reply, [], []).text).strip()
    if reply.cut or not text:
        raise ModelError("The model's answer was empty or cut off")
    return f"{fenced[2] if (fenced := _FENCED.fullmatch(text)) else text}\n"


def _told(run: Run, room: int) -> str:
    steps = "\n".join(f"{call.title} -> {card_story.cut(call.output, 300)}" for call in run.calls)
    return f"{card_story.cut(steps, room)}\n{'It passed.' if run.passed else 'It failed.'} {run.judgement}".strip()
