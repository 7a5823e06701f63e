"""What a person lets a card reach: an address, the real values of secrets, their own files, or no sandbox."""

from dataclasses import replace

from agent.actions.transaction import BaseActions
from board import cards
from board.cards import (
    CardSummary,
    alternatives,
    boards,
    comments,
    copies,
    network,
    run_state,
    secret_files,
    transcripts,
    workflow,
)
from board.cards.boards import Board
from board.statuses import Status
from board.translatable import Text

ALLOWED = "The person has allowed {}. Try again what was refused."
DENIED = "The person has denied {}. Do without it, and do not try to reach it in another way."


class AccessActions(BaseActions):
    _reserved = Text("give a card more access")

    def answer_for_address(self, card: CardSummary, is_allowed: bool, why: str = "") -> None:
        """The caller lets the card go on."""
        assert card.wait is not None
        with self._as_person():
            network.answer(self.store, card.id, address := card.wait.detail, is_allowed)
            if card.wait.call is None:
                reason = f" Their reason: {why}" if why.strip() else ""
                comments.notify(self.store, card.id, (ALLOWED if is_allowed else DENIED).format(address) + reason)
            elif is_allowed:  # It is not marked as allowed, as its command may need permission too.
                call = transcripts.call(self.store, card.wait.call)
                transcripts.update_call(self.store, card.id, call, self.actor, state="pending")

    def allow_for_board(self, card: CardSummary, address: str) -> None:
        with self._as_person():
            old = boards.settings(self.store, card.board_id)
            new = replace(old, allowed_hosts=list(dict.fromkeys([*old.allowed_hosts, address])))
            boards.set_settings(self.store, self.actor, Board(card.board_id, card.board), new)

    def give_secrets(self, card_id: int, is_given: bool = True) -> None:
        """It takes effect at the card's next call. The values are still masked in all output."""
        with self._as_person():
            card = cards.summary(self.store, card_id)
            if is_given == secret_files.are_granted(self.store, card):
                return
            secret_files.grant(self.store, self.actor, card, is_given)
            if is_given and card.status in (Status.READY, Status.RUNNING, Status.BLOCKED) and card.usage.steps:
                comments.notify(self.store, card_id, "The person has given your commands the real values of secrets.")

    def agree_to_no_sandbox(self) -> None:
        """Once, for every card."""
        from agent.config import config_file  # It brings YAML.

        with self._as_person():
            config_file.change(self.store.home, {"terminal.allow_unisolated": True})
            for card in cards.select(self.store, Status.BLOCKED):
                if card.wait and card.wait.kind == "isolation":
                    reason = Text("Runs with no sandbox, as you agreed")
                    workflow.move(self.store, card, Status.READY, self.actor, place="top", reason=reason)

    def agree_to_in_place(self, card: CardSummary) -> None:
        """For a card whose folder was not copied; and for the later runs of its schedule."""
        with self._as_person():
            alternatives.require_copy(self.store, card)
            for card_id in filter(None, (card.id, card.run_of)):
                self._change_settings(card_id, in_place=True)
            reason = Text("Works in place, as you chose")
            workflow.move(self.store, card, Status.READY, self.actor, place="top", reason=reason)

    def agree_to_no_undo(self, card: CardSummary) -> None:
        """In this folder: for the card with its subagents, or for all runs of its schedule."""
        with self._as_person():
            root = cards.summary(self.store, card.root)
            run_state.put(self.store, root.run_of or root.id, "goes_without_undo", root.folder)
            reason = Text("Goes on without undo, as you agreed")
            workflow.move(self.store, card, Status.READY, self.actor, place="top", reason=reason)

    def use_suggested_set_up(self, card: CardSummary) -> None:
        """Make it the board's. This card runs it when it is next started."""
        with self._as_person():
            if (copy := copies.find(self.store, card.id)) and copy.suggested_set_up:
                new = replace(boards.settings(self.store, card.board_id), set_up=copy.suggested_set_up)
                boards.set_settings(self.store, self.actor, Board(card.board_id, card.board), new)
                copies.save(self.store, replace(copy, is_set_up=False))
