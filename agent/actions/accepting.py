"""Accepting a card's work, taking that back, and the branch that it goes to."""

from dataclasses import replace

from agent.actions.transaction import BaseActions
from board import cards, limits
from board.cards import Card, CardSummary, copies, deliveries, merge_queue, plans, workflow
from board.cards.merge_queue import Options
from board.db import events
from board.errors import BadInput, Problem
from board.statuses import Status
from board.translatable import Text


class AcceptActions(BaseActions):
    def accept(self, card_id: int, options: Options | None = None) -> Card:
        """A step that was passed on is delivered by itself only if it is given a mode."""
        options = replace(options or Options(), address=self.address)
        with self._transaction(card_id) as card:
            options = _checked(card, options)
            if card.is_held and card.accepted and options.mode and not card.is_delivering:
                self.require_person(Text("accept a card"))
                merge_queue.add(self.store, self.actor, card_id, options.mode, options)
            else:
                workflow.move(self.store, card, Status.DONE, self.actor, options=options)
        self._wait_for_the_queue(card_id, [card_id] if card.is_delivering else [])
        now = cards.get(self.store, card_id)
        if not (now.accepted or now.is_delivering):
            raise Problem("Card {id} was taken out of the merge queue", id=card_id)
        return now

    def check_again(self, card_id: int) -> Card:
        """On the card combined with the folder as it is now. Nothing is delivered."""
        self.require_person(Text("run a check"))
        with self._transaction(card_id) as card:
            if not (card.awaits_review and card.has_copy and card.check_to_run):
                raise workflow.has_gone_on(card_id)
            merge_queue.add(self.store, self.actor, card_id, "check", Options())
        return cards.get(self.store, card_id)

    def revert(self, card_id: int) -> Card:
        """Its latest delivery."""
        self.require_person(Text("revert a card"))
        with self._transaction(card_id) as card:
            if card.is_delivering or card.status in (Status.READY, Status.RUNNING):
                raise BadInput("Card {id} is under way", "stop it first", id=card_id)
            if not card.can_revert:
                raise _nothing_to_revert(card, copies.find(self.store, card_id))
            if other := self._delivered_on_its_steps(card_id):
                cause = Text("Card {other} was delivered on top of the same steps", other=other)
                raise BadInput(cause, "revert that first")
            merge_queue.add(self.store, self.actor, card_id, "revert", Options(address=self.address))
        return cards.get(self.store, card_id)

    def take_back(self, card_id: int) -> Card:
        """An acceptance that has delivered nothing, as that of a step."""
        self.require_person(Text("revert a card"))
        with self._transaction(card_id) as card:
            if card.status is not Status.DONE or card.is_delivering or card.can_revert:
                raise workflow.has_gone_on(card_id)
            workflow.reverted(self.store, card, self.actor, has_its_files=True)
        return cards.get(self.store, card_id)

    def cancel(self, card_id: int) -> Card:
        """Take a card out of the merge queue, unless its files are being written."""
        self.require_person(Text("take a card out of the merge queue"))
        with self._transaction(card_id):
            merge_queue.cancel(self.store, self.actor, card_id)
        return cards.get(self.store, card_id)

    def set_base(self, card: CardSummary, branch: str | None) -> None:
        """Inside a transaction. Without a branch, one is chosen as for a card that is queued now."""
        from agent.workspace.copies import base_branch  # Most commands need no git.

        copy = copies.find(self.store, card.id)
        copy = None if copy and copy.final else copy
        if not (branch := (branch or "").strip() or None) and (copy or card.status is not Status.BACKLOG):
            branch = base_branch.for_now(self.store, card)
        if branch == card.base:
            return
        self.require_person(Text("choose a card's base branch"))
        if card.status is Status.RUNNING or card.is_delivering:
            raise BadInput("Card {id} is under way", "stop it first", id=card.id)
        if copy and (copy.merged or copy.branched):
            raise BadInput("Card {id} has delivered to {branch}", "revert that first", id=card.id, branch=card.base)
        if branch and plans.works_in_place(self.store, card):
            raise BadInput("A card that works in place has no base branch", "have it work on a copy")
        if branch:
            base_branch.require(self.store, card.folder, branch)
        self._change_settings(card.id, base=branch)
        if copy:
            copies.save(self.store, replace(copy, target=branch, is_behind=True))
        self._record(card.id, events.Edited(was={"base": card.base}))

    def fix_base(self, card: CardSummary) -> None:
        """As it is queued, so that it does not matter what the person checks out later. A plan has one base."""
        if card.folder and not (card.base or card.has_copy or card.parent or plans.works_in_place(self.store, card)):
            from agent.workspace.copies import base_branch

            earlier = (cards.summary(self.store, step) for step in plans.with_earlier(self.store, card.id))
            pending = (
                step.base for step in earlier if step.folder == card.folder and (step.is_held or not step.accepted)
            )
            self._change_settings(
                card.id, base=next(filter(None, pending), None) or base_branch.for_now(self.store, card)
            )

    def _delivered_on_its_steps(self, card_id: int) -> int | None:
        """Another end of its plan, from under which reverting this one would take a step."""
        for step in deliveries.of(self.store, card_id)[-1].steps:
            for later in plans.all_later(self.store, step):
                copy = copies.find(self.store, later.id)
                if later.id != card_id and later.can_revert and copy and copy.merged and step in copy.step_ids:
                    return later.id
        return None


def _checked(card: Card, options: Options) -> Options:
    if card.kind != "task" or card.parent:
        options = replace(options, force=False)
    if options.message is not None and not options.message.strip():
        raise BadInput("The commit's message is empty", "write one, or leave it out")
    if (options.mode or options.message) and card.branch is None and not (card.is_held and options.mode == "merge"):
        raise BadInput("Card {id} has no branch of its own, so there is only one way to accept it", id=card.id)
    if options.without and not card.has_copy:
        raise BadInput("Card {id} has no copy from which to leave files out", "undo its edits instead", id=card.id)
    has_choices = options.mode or options.message or options.without
    if has_choices and (card.is_delivering or (card.accepted and not (card.is_held and options.mode))):
        raise BadInput("Card {id} has been accepted", "move it to Backlog to accept it in another way", id=card.id)
    message = options.message and limits.text(options.message.strip(), Text("commit's message"))
    without = [path.replace("\\", "/").removeprefix("./").rstrip("/") for path in options.without]
    return replace(options, message=message, without=without)


def _nothing_to_revert(card: CardSummary, copy: copies.Copy | None) -> BadInput:
    if copy and copy.delivered_with:
        cause = Text("Card {id} was delivered with #{end}", id=card.id, end=copy.delivered_with)
        return BadInput(cause, "revert that card")
    if copy and (copy.merged or copy.branched):
        return BadInput("No record of what card {id} delivered is kept", "take it back by hand", id=card.id)
    if card.folder and not card.has_copy:
        return BadInput("Card {id} has delivered nothing", "if it worked in place, undo its edits", id=card.id)
    return BadInput("Card {id} has delivered nothing", id=card.id)
