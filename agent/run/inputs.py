"""Handing a card what it was given: comments, attachments, and the results and files of its prerequisites."""

import os
from dataclasses import dataclass

from agent.run import prompt
from agent.tools import learned_context
from agent.tools.context import RunContext
from board.cards import CardSummary, attachments, comments, plans
from board.cards.messages import Message
from board.db.store import Store
from board.runs import changed_files
from board.translatable import Text

NAMED = 30


@dataclass
class Inbox:
    context: RunContext

    async def deliver(self) -> None:
        journal = self.context.journal
        assert journal.session is not None
        await give(self.context)
        is_told = bool(comments.undelivered(journal.store, journal.card_id))
        if not is_told and journal.messages and journal.messages[-1].is_answer:
            return  # A new memory is no reason for another step.
        news, memories = learned_context.news(self.context)
        if is_told or news:
            with journal.write():
                said = [news, prompt.undelivered(self.context, journal.session)]
                journal.add(Message("user", "\n\n".join(filter(None, said))))
                journal.keep("memories", {"session": journal.session.id, "entries": memories})


async def give(context: RunContext) -> None:
    """Put the files in place, then leave word for the model. Doing it twice, after a crash, changes nothing."""
    journal, store = context.journal, context.journal.store
    attached = [each for each in attachments.of(store, journal.card_id) if not each.given]
    earlier = plans.not_yet_given(store, journal.card_id)
    if journal.session is None and journal.recall("attached") is None:
        await _give_the_schedules_files(context)
    if not (attached or earlier):
        return
    card = journal.summary()
    if context.state.is_watching_files:
        await context.note_files()
    for attachment in attached:
        # A folder that the person picked is theirs, and gets nothing that they did not ask for.
        path = str(context.scratch / "attachments" / attachment.name) if card.folder else attachment.name
        if not card.folder and not await context.backend.absent([path]):
            path = f"attachments/{attachment.name}"
        await context.backend.write(path, attachments.data(store, attachment))
        with journal.write():
            comments.notify(store, card.id, f"The person attached a file: {path}")
            attachments.mark_given(store, attachment)
            journal.keep("attached", [*(journal.recall("attached") or []), os.path.join(context.backend.folder, path)])
    for prerequisite in reversed(earlier) if len(earlier) > 1 and not card.folder else []:
        # What one branch of a plan changed comes before what another merely inherited.
        if prerequisite.workspace:
            await context.backend.bring(prerequisite.workspace, _made(store, prerequisite), f"from-{prerequisite.id}")
    for prerequisite in earlier:
        told = f"This card comes after #{prerequisite.id} ({prerequisite.title}), which is done."
        parts = [
            told,
            prerequisite.result and f"Its result:\n{prerequisite.result}",
            await _files(context, card, prerequisite),
        ]
        with journal.write():
            comments.notify(store, card.id, "\n".join(filter(None, parts)))
            plans.mark_given(store, card.id, prerequisite.id)
    if context.state.is_watching_files:
        await context.backend.changes()  # What was handed over is not the card's own work.


async def _give_the_schedules_files(context: RunContext) -> None:
    """One copy serves all of its runs."""
    journal, store, paths = context.journal, context.journal.store, []
    if (schedule := journal.summary().run_of) is None:
        return
    for attachment in attachments.of(store, schedule):
        paths.append(str(context.scratch.with_name(str(schedule)) / "attachments" / attachment.name))
        await context.backend.write(paths[-1], attachments.data(store, attachment))
    with journal.write():
        for path in paths:
            comments.notify(store, journal.card_id, f"The person attached a file: {path}")
        journal.keep("attached", paths)


async def _files(context: RunContext, card: CardSummary, earlier: CardSummary) -> str:
    made = _made(context.journal.store, earlier)
    is_here = earlier.workspace == card.workspace or (earlier.folder and earlier.folder == card.folder)
    where = Text("in your folder") if is_here else f"in {earlier.workspace}"
    if earlier.workspace and not card.folder:
        # All of a card's own folder goes on, so that the end of a chain has what its beginning made.
        made = await context.backend.bring(earlier.workspace, made if earlier.folder else None, f"from-{earlier.id}")
        where = Text("copied into your folder")
    more = Text(", and {count} more", count=len(made) - NAMED) if len(made) > NAMED else ""
    clashes = any(path.startswith(f"from-{earlier.id}/") for path in made)
    clash = f"\nThose under from-{earlier.id}/ differ from files of the same name that you already had." * clashes
    return f"Its files, {where}: {', '.join(made[:NAMED])}{more}{clash}" if made else ""


def _made(store: Store, card: CardSummary) -> list[str]:
    return [path for path, change in changed_files.of(store, card.id).items() if change != "deleted"]
