"""The boards and the pages."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from board.cards import boards
from board.cards.boards import Board
from board.statuses import Status
from hermes_desktop.window.board.new_board_dialog import NewBoardDialog
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.pages import INBOX, PAGES
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

WIDTH = 168


class Sidebar(QFrame):
    board_chosen = Signal(object)
    page_chosen = Signal(str)
    menu_requested = Signal()

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._entries: dict[Board | str, _Entry] = {}
        self._top, self._boards, self._pages, self._foot = (common.stack(gap=2) for _ in range(4))
        self.adder = common.button(tr("+ New board"), self.begin_board, "quiet")
        caption = common.stack(common.label(tr("Agent"), "small"), margins=(8, 14, 0, 2))
        scroller = common.Scroller(common.stack(self._boards, self.adder, caption, self._pages, None, gap=4))
        self._menu = menu = common.button("≡", self.menu_requested.emit, "quiet", tr("Menu"))
        brand = common.row(common.label("Hermes Desktop", "brand"), None, menu, gap=0)
        boards_caption = common.stack(common.label(tr("Boards"), "small"), margins=(8, 4, 0, 6))
        titles = common.stack(common.row(brand, margins=(8, 0, 0, 4)), self._top, boards_caption)
        self.setLayout(common.stack(titles, scroller, self._foot, gap=2, margins=(10, 17, 10, 10)))
        self.setFixedWidth(WIDTH)
        common.styled(self, role="sidebar")

    def show_places(self, current: Board | str, counts: dict[tuple[int, Status], int]) -> None:
        """Beside each board stands the number of its cards that wait for the person."""
        store = self._controller.store
        places: dict[Board | str, int] = {
            board: sum(counts.get((board.id, status), 0) for status in (Status.BLOCKED, Status.REVIEW))
            for board in boards.every(store)
        }
        places |= {name: page.count(store) for name, page in PAGES.items()}
        if list(places) != list(self._entries):
            for layout in (self._top, self._boards, self._pages, self._foot):
                common.clear(layout)
            self._entries = {place: self._add(place) for place in places}
            buttons = [entry.button for entry in self._entries.values()]
            first_page, *pages = buttons[-len(PAGES) :]
            chain = [self._menu, first_page, *buttons[: -len(PAGES)], self.adder, *pages]
            for first, second in pairwise(chain):
                self.setTabOrder(first, second)
        for place, entry in self._entries.items():
            entry.show_state(place == current, places[place])

    def begin_board(self) -> None:
        dialog = NewBoardDialog(self._controller, self.window())
        dialog.created.connect(self.board_chosen)
        dialog.open()

    def _add(self, place: Board | str) -> "_Entry":
        if isinstance(place, Board):
            entry, layout = _Entry(place.name, partial(self.board_chosen.emit, place)), self._boards
        else:
            entry = _Entry(tr(place), partial(self.page_chosen.emit, place), "badge" if place == INBOX else "muted")
            layout = {INBOX: self._top, "Settings": self._foot}.get(place, self._pages)
        layout.addWidget(entry.button)
        return entry


class _Entry:
    def __init__(self, title: str, chosen: Callable[[], object], role: str = "muted") -> None:
        self._name, self._count = common.Line(title), common.label("", role)
        self._count.setFixedHeight(18)
        self.button = common.button("", chosen, "nav", title)
        self.button.setLayout(common.row(self._name, None, self._count, margins=(8, 0, 8, 0)))

    def show_state(self, is_current: bool, count: int) -> None:
        common.styled(self._name, role="strong" if is_current else "")
        common.styled(self.button, chosen=is_current)
        common.show_text(self._count, f"{count:,}" if count else "")
