"""When a person asks for changes to a proposal: one request, with its text and their words."""

import re

import resources
from agent.config import config_file
from agent.jobs import model_request
from agent.providers.base import ModelError, Request
from agent.run import prompt, replies
from board import cards
from board.cards import comments, workflow
from board.cards.messages import Message
from board.db.events import Actor
from board.db.store import Store
from board.runs import jobs
from board.runs.jobs import Job
from board.statuses import Status
from board.translatable import Text
from skills.proposals import decisions, proposals, queue

_FENCED = re.compile(r"(?s)(`{3,})\w*\n(.*)\n\1")


async def work(store: Store, job: Job) -> None:
    card = cards.get(store, job.card)
    seen, wishes = proposals.current(store, proposals.get(store, card.id)), comments.undelivered(store, card.id)
    why = card.body and f"Why it was proposed: {card.body}"
    parts = [f"The proposed {card.kind}:\n\n{decisions.text_of(seen)}", why, *map(prompt.with_speaker, wishes)]
    question = Message("user", "\n\n".join(filter(None, parts)))
    request = Request(resources.text("prompts/revise.md").strip(), [], [question])
    reply, mask = await model_request.ask(store, job, config_file.load(store.home).model(), request)
    text = mask(replies.normalize(reply, [], []).text).strip()
    if reply.cut or not text:
        raise ModelError("The model's answer was empty or cut off")
    with jobs.finishing(store, job):
        now = cards.summary(store, card.id)
        if now.revision != card.revision or comments.undelivered(store, card.id) != wishes:
            jobs.add(store, "revise", card.id)  # The person has edited it, or said more, meanwhile.
            return
        text = fenced[2] if (fenced := _FENCED.fullmatch(text)) else text
        decisions.rewrite(store, Actor.AGENT, now, seen, f"{text}\n")
        comments.mark_delivered(store, card.id)
        reason = Text("Revised by the agent")
        workflow.move(store, cards.summary(store, card.id), Status.REVIEW, Actor.AGENT, reason=reason)
        queue.recheck(store)
