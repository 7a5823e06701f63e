"""What a person can do with a card now. Its tile, its panel and the palette all offer these."""

from dataclasses import replace
from functools import partial

from agent.actions import attempts
from agent.actions.cards import Actions
from board import cards
from board.cards import CardSummary, boards, comments, line_comments, plans
from board.db.events import Actor
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, tr

_MOVES = {
    Status.BACKLOG: [(later("Start"), Status.READY)],
    Status.READY: [(later("Hold"), Status.BACKLOG)],
    Status.RUNNING: [(later("Stop"), Status.BACKLOG)],
    Status.BLOCKED: [(later("Stop"), Status.BACKLOG)],
    Status.DONE: [(later("Reopen"), Status.READY)],
    Status.ARCHIVED: [(later("Restore"), Status.BACKLOG)],
}


class SendBack(Choice):
    """The choice that also sends the comments on lines."""


def remedies(controller: BoardController, card: CardSummary) -> list[Choice]:
    """The ways to give a card in Needs you what it needs."""
    if card.wait is None:
        return []
    kind, approve = card.wait.kind, partial(operations.approve, controller, card)
    if kind == "question":
        return [Choice(answer, partial(operations.answer, controller, card, answer)) for answer in card.wait.choices]
    if card.wait.address:
        always = Choice(tr("Always for this board"), partial(approve, Actions.always_allow))
        return [
            Choice(tr("Allow once"), approve, True),
            always,
            Choice(tr("Deny"), partial(operations.deny, controller, card)),
        ]
    if kind == "approval":
        choices = [Choice(tr("Allow"), approve, True), Choice(tr("Deny"), partial(operations.deny, controller, card))]
        if card.wait.outside or schedules.find(
            controller.store, cards.summary(controller.store, card.root).run_of or 0
        ):
            choices.insert(1, Choice(tr("Always"), partial(approve, Actions.always_allow)))
        return choices
    retry = Choice(tr("Retry"), partial(operations.move, controller, card, Status.READY), primary=True)
    if kind in ("model", "account"):
        choices = [retry, Choice(tr("Choose model"), partial(controller.model_requested.emit, card.id))]
        if controller.remedy_button(card.reason) and cards.get(controller.store, card.id).settings.model_name:
            # Choose model then leads to the card's own field, where no key can be entered.
            choices.append(Choice(tr("Open Settings"), partial(controller.settings_requested.emit, "model")))
        return choices
    if (lift := card_wording.lift(card.wait)) is None:
        return [retry, *filter(None, [controller.remedy_button(card.reason, card.id)])]
    if kind == "slow_copy":
        retry = Choice(tr("Copy it anyway"), retry.do, primary=True)
    if kind in ("slow_copy", "no_copy"):
        return [
            retry,
            Choice(tr("Choose a folder…"), partial(controller.folder_requested.emit, card.id)),
            Choice(lift, approve),
        ]
    if kind in ("isolation", "no_undo"):  # The first is also what a key does.
        return [retry, Choice(lift, approve)]
    other = (
        [Choice(tr("Other amount…"), partial(controller.budget_requested.emit, card.id))] if card.wait.raise_to else []
    )
    return [Choice(lift, approve, True), *other]


def has_comments(controller: BoardController, card: CardSummary) -> bool:
    """Of the person's, that the agent has yet to read. The key that would say yes then sends those instead."""
    unread = comments.undelivered(controller.store, card.id)
    is_theirs = any(each.actor is Actor.PERSON and each.kind == "comment" for each in unread)
    return is_theirs or bool(line_comments.drafts(controller.store, card.id))


def moves(controller: BoardController, card: CardSummary) -> list[Choice]:
    """The moves that make most sense from where the card is."""
    move, start = partial(operations.move, controller, card), partial(operations.start, controller, card)
    if card.timing:
        return _for_a_schedule(controller, card, card.timing.state)
    if card.waits_until:
        return [
            Choice(tr("Retry now"), partial(controller.run, lambda actions: actions.move(card.id, Status.READY))),
            Choice(tr("Choose model"), partial(controller.model_requested.emit, card.id)),
            Choice(tr("Stop"), partial(move, Status.BACKLOG)),
        ]
    if card.is_chat and card.status is not Status.ARCHIVED:
        return [Choice(tr("Open the chat"), partial(controller.chat_requested.emit, card.id), primary=True)]
    if card.is_delivering:
        return [Choice(tr("Cancel"), partial(controller.run, lambda actions: actions.accepting.cancel(card.id)))]
    if card.refusal and not card.accepted and card.status in (Status.REVIEW, Status.BACKLOG):
        return _for_a_refusal(controller, card)
    if card.conflicts and card.status is Status.REVIEW:
        return [
            SendBack(tr("Send back"), partial(move, Status.READY), primary=True),
            Choice(tr("Resolve it myself"), partial(operations.update_copy, controller, card)),
        ]
    if card.status is Status.BACKLOG and card.waits_for:
        return [Choice(tr("Start the plan"), partial(start, Actions.start_plan), primary=True)]
    revert = [Choice(tr("Revert"), partial(operations.revert, controller, card))] if card.can_revert else []
    if card.status is Status.ARCHIVED and card.accepted:
        return [Choice(tr("Restore"), partial(move, Status.DONE)), *revert]
    back = SendBack(tr("Send back"), partial(move, Status.READY))
    if card.status is Status.REVIEW:
        return [Choice(_acceptance(controller, card), partial(move, Status.DONE), primary=True), back]
    found = [Choice(tr(text), partial(move, to), card.status is Status.BACKLOG) for text, to in _MOVES[card.status]]
    if card.status is Status.DONE:
        found = [back] if card.is_held else [*revert, *found]
    if card.status in (Status.BLOCKED, Status.BACKLOG) and operations.needs_override(controller, card):
        found.append(Choice(tr("Accept anyway…"), partial(controller.acceptance_requested.emit, card.id, True)))
    if card.status is Status.BACKLOG and not card.parent:
        found.append(Choice(tr("Break down"), partial(start, partial(Actions.break_down, accepts_steps=True))))
    return found


def can_try_again(controller: BoardController, card: CardSummary) -> bool:
    return attempts.refusal(controller.store, card) is None


def keep_or_reject(controller: BoardController, proposal: CardSummary) -> list[Choice]:
    move = partial(operations.move, controller, proposal)
    return [Choice(tr("Keep"), partial(move, Status.DONE), True), Choice(tr("Reject"), partial(move, Status.ARCHIVED))]


def _acceptance(controller: BoardController, card: CardSummary) -> str:
    """What accepting it would do."""
    if not card.has_copy or (card.verdict and card.verdict.changed_nothing and not card.files and not card.after):
        return tr("Accept")
    if plans.passes_on(controller.store, card):
        return tr("Pass on")
    mode = boards.settings(controller.store, card.board_id).accepting
    if card.branch is None or mode == "uncommitted":
        return tr("Apply to folder")
    if mode != "merge":
        return tr("Open a pull request") if mode == "pr" else tr("Keep as a branch")
    base = card.base or "HEAD"
    return tr("Merge into {branch}", branch=base if len(base) <= 14 else f"…{base[-13:]}")


def _for_a_refusal(controller: BoardController, card: CardSummary) -> list[Choice]:
    move, is_ours = partial(operations.move, controller, card), card.refusal in ("check", "hook")
    back, again = (
        SendBack(tr("Send back to fix"), partial(move, Status.READY)),
        Choice(tr("Try again"), partial(move, Status.DONE)),
    )
    other = tr("Accept with changes…") if card.refusal == "hook" else tr("Accept anyway…")
    override = Choice(other, partial(controller.acceptance_requested.emit, card.id, card.refusal != "hook"))
    return [replace(back, primary=True), override, again] if is_ours else [replace(again, primary=True), override, back]


def _for_a_schedule(controller: BoardController, card: CardSummary, state: str) -> list[Choice]:
    move = partial(operations.move, controller, card)
    editor = Choice(tr("Schedule…"), partial(operations.edit_schedule, controller, card))
    if card.status is Status.REVIEW:
        approve = Choice(tr("Approve"), partial(move, Status.DONE), True)
        return [approve, editor, Choice(tr("Reject"), partial(move, Status.ARCHIVED))]
    run = Choice(tr("Run now"), partial(move, Status.READY))
    if state == "ended":
        return [run, editor]
    if state == "active":
        pause = partial(controller.run, lambda actions: actions.schedules.pause(card.id))
        return [run, Choice(tr("Pause"), pause), editor]
    resume = partial(controller.run, lambda actions: actions.schedules.resume(card.id))
    return [run, Choice(tr("Resume"), resume, True), editor]
