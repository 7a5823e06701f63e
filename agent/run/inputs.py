"""Handing a card what it was given: comments, attachments, and the results and files of its prerequisites."""

import os
from contextlib import suppress

from agent.run import prompt
from agent.tools import learned_context, pictures
from agent.tools.context import RunContext
from board.cards import CardSummary, attachments, comments, copies, plans
from board.cards.messages import Message
from board.db.events import Actor
from board.db.store import Store
from board.errors import ToolError
from board.runs import changed_files

NAMED = 30
FROM_PERSON = "from_person"  # In the `extra` of a message that brings a person's comment.


async def deliver(context: RunContext) -> None:
    """Append to the transcript whatever has been written or attached since the last step."""
    journal = context.journal
    await give(context)
    pictures.deliver(context)
    has_comments = bool(comments.undelivered(context.store, journal.card_id))
    if not has_comments and journal.messages and journal.messages[-1].is_answer:
        return  # A new memory is no reason for another step.
    news, memories = learned_context.news(context)
    if has_comments or news:
        with journal.write():
            actors = {comment.actor for comment in comments.undelivered(context.store, journal.card_id)}
            text = "\n\n".join(filter(None, [news, prompt.undelivered(context, context.session)]))
            journal.add(Message("user", text, extra={FROM_PERSON: True} if Actor.PERSON in actors else {}))
            journal.keep("memories", {"session": context.session.id, "entries": memories})


async def give(context: RunContext) -> None:
    """Put the files in place, then leave word for the model. Doing it twice, after a crash, changes nothing."""
    journal, store = context.journal, context.store
    attached = [attachment for attachment in attachments.of(store, journal.card_id) if not attachment.given]
    earlier = plans.not_yet_given(store, journal.card_id)
    if journal.session is None and journal.recall("attached") is None:
        await _give_the_schedules_files(context)
    if not (attached or earlier):
        return
    card = journal.summary()
    if context.jobs:
        await context.note_files()
    for attachment in attached:
        # A folder that the person picked is theirs, and gets nothing that they did not ask for.
        path = str(context.scratch / "attachments" / attachment.name) if card.folder else attachment.name
        if not card.folder and not await context.backend.absent([path]):
            path = f"attachments/{attachment.name}"
        await context.backend.write(path, data := attachments.data(store, attachment))
        if pictures.is_picture(data):
            with suppress(ToolError):  # Reading it says what is wrong with it.
                await pictures.show(context, attachment.name, data)
        with journal.write():
            comments.notify(store, card.id, f"The person attached a file: {path}")
            attachments.mark_given(store, attachment)
            journal.keep("attached", [*(journal.recall("attached") or []), os.path.join(context.backend.folder, path)])
    for prerequisite in reversed(earlier) if len(earlier) > 1 and not card.folder else []:
        # What one branch of a plan changed comes before what another merely inherited.
        if prerequisite.workspace:
            await context.backend.bring(
                _place(store, prerequisite), _made(store, prerequisite), f"from-{prerequisite.id}"
            )
    for prerequisite in earlier:
        heading = f"This card comes after #{prerequisite.id} ({prerequisite.title}), which is done."
        result = prerequisite.result and f"Its result:\n{prerequisite.result}"
        parts = [heading, result, await _files(context, card, prerequisite)]
        if card.has_copy and prerequisite.verdict and (installed := prerequisite.verdict.dependencies):
            parts.append(f"What it installed into {', '.join(installed)} did not come along.")
        with journal.write():
            comments.notify(store, card.id, "\n".join(filter(None, parts)))
            plans.mark_given(store, card.id, prerequisite.id)
    if context.state.is_watching_files:
        await context.changed_files(is_own=False)  # What was handed over is not the card's own work.


async def _give_the_schedules_files(context: RunContext) -> None:
    """One copy serves all of its runs."""
    journal, store, paths = context.journal, context.store, []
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
    made = _made(context.store, earlier)
    is_here = earlier.workspace == card.workspace or (earlier.folder and earlier.folder == card.folder)
    where = "in your folder" if is_here else f"in {_place(context.store, earlier)}"
    if earlier.workspace and not card.folder:
        # All of a card's own folder goes on, so that the end of a chain has what its beginning made.
        made = await context.backend.bring(
            _place(context.store, earlier), made if earlier.folder else None, f"from-{earlier.id}"
        )
        where = "copied into your folder"
    more = f", and {len(made) - NAMED} more" if len(made) > NAMED else ""
    if any(path.startswith(f"from-{earlier.id}/") for path in made):
        more += f"\nThose under from-{earlier.id}/ differ from files of the same name that you already had."
    return f"Its files, {where}: {', '.join(made[:NAMED])}{more}" if made else ""


def _place(store: Store, card: CardSummary) -> str:
    """Where its files are: in the person's folder, once its copy has been removed."""
    copy = copies.find(store, card.id)
    return (card.folder if copy and copy.final else card.workspace) or ""


def _made(store: Store, card: CardSummary) -> list[str]:
    return [path for path, change in changed_files.of(store, card.id).items() if change != "deleted"]
