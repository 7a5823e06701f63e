"""Commands for the card that has the keyboard, or for all that are selected."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from board import cards
from board.cards import CardSummary, boards
from board.statuses import Status
from hermes_desktop.window import card_choices, operations
from hermes_desktop.window.card import attachment_input
from hermes_desktop.window.card.badges import PRIORITIES
from hermes_desktop.window.command_registry import CARD, MOVE, Command
from hermes_desktop.window.data import import_export
from hermes_desktop.window.main_window import MainWindow
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

OnCard = Callable[[CardSummary], object]
_ONWARD = {
    Status.BACKLOG: Status.READY,
    Status.READY: Status.RUNNING,
    Status.RUNNING: Status.REVIEW,  # Refused, with the reason.
    Status.BLOCKED: Status.READY,
    Status.REVIEW: Status.DONE,
    Status.DONE: Status.ARCHIVED,
}


class CardCommands:
    def __init__(self, window: MainWindow) -> None:
        self._window, self._controller, self._selection = window, window.controller, window.columns.selection

    def fixed(self) -> Iterator[Command]:
        window, controller = self._window, self._controller

        def of_one(name: str, text: str, run: OnCard, key: str = "", suits: OnCard = lambda card: True) -> Command:
            def applies() -> bool:
                return len(self._ids()) == 1 and bool(suits(self._card()))

            return Command(name, CARD, text, lambda: run(self._card()), (key,) if key else (), applies)

        yield of_one("open", tr("Open"), lambda card: window.open_card(card.id), "Return")
        for name, text, run, key in (
            ("approve", tr("Accept, allow or retry"), partial(self._decide, True), "Ctrl+Return"),
            ("reject", tr("Reject or deny"), partial(self._decide, False), "Ctrl+R"),
            ("send-back", tr("Send back"), self._send_back, "Ctrl+Shift+Return"),
        ):
            command = of_one(name, text, run, key, _waits)
            yield replace(command, in_fields=True, applies=partial(self._can_decide, command))
        for number in range(1, 10):
            command = of_one(
                f"choice-{number}",
                tr("Answer with that choice"),
                partial(self._choose, number),
                f"Ctrl+{number}",
                _asks,
            )
            yield replace(command, in_fields=True, is_listed=False)
        yield of_one("comment", tr("Comment or answer"), self._comment, "M")
        for field, text, key in (
            ("title", tr("Edit"), "Ctrl+E"),
            ("labels", tr("Edit labels"), "Ctrl+L"),
            ("priority", tr("Set priority"), "Ctrl+P"),
            ("due", tr("Set due date"), "Ctrl+Shift+D"),
        ):
            editor = of_one(field, text, partial(self._edit, field), key, _is_editable)
            yield replace(editor, is_listed=field != "priority")  # That one has a submenu.
        yield of_one(
            "try",
            tr("Try with another agent…"),
            lambda card: controller.attempt_requested.emit(card.id),
            suits=partial(card_choices.can_try_again, controller),
        )
        yield of_one(
            "compare",
            tr("Compare attempts"),
            lambda card: controller.comparison_requested.emit(card.id),
            suits=lambda card: card.alternatives,
        )
        yield of_one("schedule", tr("Schedule…"), partial(operations.edit_schedule, controller), "", _is_a_persons)
        yield of_one("paste", tr("Attach from the clipboard"), self._paste, "Ctrl+V", _can_take_the_clipboard)
        yield of_one("duplicate", tr("Duplicate"), partial(operations.duplicate, controller), "Ctrl+D", _is_a_persons)
        yield of_one("template", tr("Save as template…"), self._save_as_template, "", _is_a_persons)
        yield of_one("export-card", tr("Export this card…"), partial(import_export.export_card, controller, window))
        for target, text, key in (
            (Status.BACKLOG, tr("Move to Backlog"), "Alt+1"),
            (Status.READY, tr("Move to Ready"), "Alt+2"),
            (Status.RUNNING, tr("Start next"), "Alt+3"),
            (Status.DONE, tr("Move to Done"), "Alt+6"),
            (Status.ARCHIVED, tr("Archive"), "Ctrl+Delete"),
        ):
            name = "archive" if target is Status.ARCHIVED else f"to-{target}"
            yield Command(name, MOVE, text, partial(self._move, target), (key,), partial(self._can_move, target))
        for name, text, run, key in (
            ("onward", tr("Move to the next column"), partial(self._shift, True), "Alt+Right"),
            ("backward", tr("Move back"), partial(self._shift, False), "Alt+Left"),
            ("raise", tr("Move up"), partial(self._reorder, -1), "Alt+Up"),
            ("lower", tr("Move down"), partial(self._reorder, 1), "Alt+Down"),
        ):
            yield Command(name, MOVE, text, run, (key,), self._ids, repeats=name in ("raise", "lower"), is_listed=False)

    def passing(self) -> Iterator[Command]:
        if not (ids := self._ids()):
            return
        controller, card = self._controller, self._card()
        if len(ids) == 1 and card.wait and card.wait.kind == "question":
            for choice in card_choices.remedies(controller, card):
                yield Command("answer", CARD, choice.text, choice.do, under=tr("Answer"))
        elif len(ids) == 1 and card.timing and card.status is Status.BACKLOG:
            for choice in card_choices.moves(controller, card)[:-1]:
                yield Command("timing", CARD, choice.text, choice.do)
        if len(ids) > 1 or _is_editable(card):
            edit = partial(operations.edit_all, controller, ids)
            for name, text in (*((name, tr(text)) for name, text in PRIORITIES.items()), (None, tr("None"))):
                yield Command("priority", CARD, text, partial(edit, priority=name), under=tr("Priority"))
            for board in (other for other in boards.every(self._controller.store) if other.id != card.board_id):
                send = partial(self._send_off, partial(operations.move_to_board, controller, ids, board.name))
                yield Command("to-board", MOVE, board.name, send, under=tr("Move to board"))

    def _ids(self) -> list[int]:
        """The open card, unless the keyboard has gone on to another on the board."""
        selection, is_on_the_board = self._selection, self._window.shows_the_board
        if is_on_the_board and selection.picked:
            return list(selection.picked)
        column = self._window.columns.focused_column() if is_on_the_board else None
        is_in_sight = column and not self._window.panel_has_the_keyboard and not self._is_under_the_panel(column)
        return list(filter(None, [selection.focused if is_in_sight else selection.opened]))

    def _is_under_the_panel(self, column: QWidget) -> bool:
        middle = column.mapTo(self._window, column.rect().center())
        return self._selection.opened is not None and middle.x() > self._window.panel.x()

    def _card(self) -> CardSummary:
        return cards.summary(self._controller.store, self._ids()[0])

    def _was_in_sight(self, card: CardSummary) -> bool:
        """What has to be read is opened first, and decided at the second press."""
        if not (is_open := self._selection.opened == card.id):
            self._window.open_card(card.id)
        return is_open

    def _has_been_seen(self, card: CardSummary) -> bool:
        QApplication.inputMethod().commit()  # A syllable that is still being composed is part of the comment.
        return self._was_in_sight(card) and (panel := self._window.shown_panel()) is not None and panel.has_been_seen

    def _can_decide(self, command: Command) -> bool:
        """In another field than the comment box, such as that of a new card, the key is that field's."""
        focused, panel = QApplication.focusWidget(), self._window.shown_panel()
        is_elsewhere = focused and common.takes_typing(focused) and not (panel and focused is panel.composer)
        return not is_elsewhere and bool(command.applies())

    def _decide(self, is_yes: bool, card: CardSummary) -> None:
        if self._has_been_seen(card) and (panel := self._window.shown_panel()):
            panel.say_yes() if is_yes else panel.say_no()

    def _send_back(self, card: CardSummary) -> None:
        if self._has_been_seen(card) and not card.timing:
            operations.move(self._controller, card, Status.READY)

    def _choose(self, number: int, card: CardSummary) -> None:
        if self._has_been_seen(card) and (shown := self._window.shown_card()) and _asks(shown):
            for choice in card_choices.remedies(self._controller, shown)[number - 1 : number]:
                choice.do()

    def _comment(self, card: CardSummary) -> None:
        self._window.open_card(card.id)
        (self._window.proposal if card.is_proposal else self._window.panel).composer.setFocus()

    def _edit(self, field: str, card: CardSummary) -> None:
        self._window.open_card(card.id)
        self._window.panel.edit_field(field)

    def _paste(self, card: CardSummary) -> None:
        attachment_input.take(self._controller, card, QApplication.clipboard().mimeData())

    def _save_as_template(self, card: CardSummary) -> None:
        self._window.open_card(card.id)
        self._window.panel.save_as_template()

    def _can_move(self, target: Status) -> bool:
        if len(ids := self._ids()) != 1:
            return bool(ids)
        return (card := self._card()).status is not target and not self._controller.actions.refusal(card, target)

    def _move(self, target: Status) -> None:
        ids, card = self._ids(), self._card()
        if len(ids) > 1 or not card.is_proposal or target is not Status.DONE or self._was_in_sight(card):
            self._send_off(partial(operations.move_all, self._controller, ids, target))

    def _send_off(self, move: Callable[[], object]) -> None:
        """The keyboard follows the card; or if that has left the board, goes to the next, and an open panel with it."""
        ids, card, columns = self._ids(), self._card(), self._window.columns
        beside = columns.by_status[card.status].list.cards.ids()
        leaving = set(ids)
        rest = [card_id for card_id in beside if card_id not in leaving] if card.id in beside else []
        self._selection.clear()
        move()
        if not self._window.board.isVisible() or self._window.panel_has_the_keyboard:
            return
        # The engine can take it on to another column while it is being looked for.
        if not columns.go_to(card.id) and not columns.focused_column():
            columns.go_to(rest[min(beside.index(card.id), len(rest) - 1)] if rest else None)
            if card.id in beside and rest and self._selection.opened in leaving:
                self._window.open_card(self._selection.focused)

    def _shift(self, is_onward: bool) -> None:
        status = self._card().status
        back = Status.READY if status is Status.REVIEW else Status.BACKLOG
        if (target := _ONWARD.get(status) if is_onward else back) not in (None, status):
            self._move(target or back)

    def _reorder(self, by: int) -> None:
        card = self._card()
        ids = self._window.columns.by_status[card.status].list.cards.ids()
        if card.id in ids and 0 <= (at := ids.index(card.id) + by) < len(ids):
            operations.move(self._controller, card, card.status, next(iter(ids[at + (by > 0) :]), None) or "bottom")
            self._window.columns.go_to(card.id)


def _waits(card: CardSummary) -> bool:
    return card.status in (Status.REVIEW, Status.BLOCKED) and not card.is_delivering


def _asks(card: CardSummary) -> bool:
    return card.wait is not None and card.wait.kind == "question"


def _is_editable(card: CardSummary) -> bool:
    return not card.is_proposal


def _is_a_persons(card: CardSummary) -> bool:
    return not (card.is_proposal or card.parent)


def _can_take_the_clipboard(card: CardSummary) -> bool:
    return _is_editable(card) and bool(data := QApplication.clipboard().mimeData()) and attachment_input.can_take(data)
