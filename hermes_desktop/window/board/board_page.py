"""The page of a board: its head, its filter, its columns, and the bar for several cards at once."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton

from board import cards
from board.cards import boards
from board.cards.boards import Board
from board.cards.filters import Filter
from board.statuses import Status
from hermes_desktop.window.board.board_facts import BoardFacts
from hermes_desktop.window.board.columns import Columns
from hermes_desktop.window.board.empty_state import EmptyState
from hermes_desktop.window.board.filter_bar import FilterBar
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.learning.repository_notice import RepositoryNotice
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr, trn


class BoardPage(QFrame):
    rearranged = Signal()

    def __init__(self, controller: BoardController, run: Callable[[str], None]) -> None:
        """`run` runs a command by its name."""
        super().__init__()
        self._controller = controller
        self._filters: dict[int, Filter] = {}
        self.is_archive = False
        self.columns = Columns(controller, boards.every(controller.store)[0])
        self.filter_bar, self.welcome = FilterBar(), EmptyState(controller)

        def button(text: str, command: str, role: str = "", name: str = "") -> QPushButton:
            return common.button(text, partial(run, command), role, name)

        self.heading = common.Line(role="heading")
        self.options = button("⋯", "board-menu", "quiet", tr("This board's menu"))
        self._back = button(tr("Back to the board"), "archive-view")
        self._finder = button("", "palette", "finder", tr("Search or run a command"))
        invitation = common.Line(tr("Search or run a command"), "muted")
        self._finder.setLayout(common.row(invitation, None, common.label("Ctrl K", "small"), margins=(10, 0, 10, 0)))
        self.filterer, adder = button("", "filter"), button(tr("New card"), "new", "primary")
        parts = (self.heading, self.options, None, self._back, self._finder, self.filterer, adder)
        self._picked, caption = common.label(role="strong"), common.label(tr("Move to"), "muted")
        moves = [button(sentence(to.column), f"to-{to}") for to in (Status.BACKLOG, Status.READY, Status.DONE)]
        more = (button(tr("Archive"), "archive"), button(tr("More…"), "card-menu"))
        clearer = button(tr("Clear"), "back", "quiet")
        bulk = common.row(self._picked, 8, caption, *moves, 8, *more, None, clearer, gap=6, margins=(18, 6, 16, 6))
        self.bulk = common.frame("bulk", bulk)
        self.facts = BoardFacts(controller, partial(run, "board-settings"))
        head = common.stack(common.row(*parts), self.facts, gap=0, margins=(18, 14, 16, 8))
        self.skills_notice = RepositoryNotice(controller)
        above = (head, self.skills_notice, self.filter_bar, self.welcome)
        self.setLayout(common.stack(*above, self.columns, self.bulk, gap=0, grow=4))
        self.filter_bar.changed.connect(self._filter)
        self.filter_bar.entered.connect(self._enter_the_columns)
        self.columns.selection.changed.connect(self._show_picked)
        self.columns.rearranged.connect(self.rearranged)
        self.show_board(self.columns.board)

    def show_board(self, board: Board) -> None:
        self._filters[self.columns.board.id] = self.columns.only
        self.columns.show_board(board)
        self.welcome.show_for(board)
        self.skills_notice.show_for(board.id)
        self.show_archive(False)
        self.show_filter(self._filters.get(board.id, Filter()))

    def show_filter(self, only: Filter) -> None:
        labels = cards.labels_on(self._controller.store, self.columns.board.id) if only else []
        self.filter_bar.show_filter(only, labels)

    def begin_filter(self) -> None:
        self.filter_bar.show_filter(self.columns.only, cards.labels_on(self._controller.store, self.columns.board.id))
        self.filter_bar.show()
        self.filter_bar.text.setFocus()

    def show_archive(self, shown: bool) -> None:
        self.is_archive = shown
        self.columns.show_archive(shown)
        self._back.setVisible(shown)

    def show_counts(self, counts: dict[tuple[int, Status], int]) -> None:
        known = {board.id: board for board in boards.every(self._controller.store)}
        if (board := known.get(self.columns.board.id)) is None:
            self.show_board(board := next(iter(known.values())))
        self.columns.board = board
        self.heading.setText(board.name)
        self.facts.show_for(board)
        self.columns.show_counts(counts)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._finder.setFixedWidth(260 if self.width() > 800 else 200)

    def _filter(self, only: Filter) -> None:
        self.filterer.setText(tr("Filter on") if only else tr("Filter"))
        common.styled(self.filterer, chosen=bool(only))
        if only != self.columns.only:
            self.columns.show_only(only)
            self.columns.show_counts(cards.counts(self._controller.store))
            self.rearranged.emit()

    def _enter_the_columns(self) -> None:
        if not self.columns.go_to(None):
            self.columns.step()

    def _show_picked(self) -> None:
        count = len(self.columns.selection.picked)
        self._picked.setText(trn("{count} card selected", "{count} cards selected", count))
        if self.bulk.isHidden() == bool(count):
            self.bulk.setVisible(bool(count))
            self.rearranged.emit()
