"""The window: the sidebar, the board or a page, and the open card."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from agent.config import config_file
from board import cards
from board.cards import CardSummary, boards, inbox
from board.cards.boards import Board
from board.db import events
from board.db.events import Event
from board.db.store import Store
from board.errors import Problem
from board.statuses import Status
from hermes_desktop import notices
from hermes_desktop.window import operations, panel_layout, sidebar
from hermes_desktop.window.board.board_page import BoardPage
from hermes_desktop.window.card import side_panel
from hermes_desktop.window.card_dialogs import CardDialogs
from hermes_desktop.window.command_registry import CARD, MOVE, Commands
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.data import data_dialogs
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.pages import INBOX, PAGES, Page
from hermes_desktop.window.placement import bring_to_front
from hermes_desktop.window.status_bar import StatusBar
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.toast import Toast
from hermes_desktop.wording import language

if TYPE_CHECKING:
    from hermes_desktop.window.card.new_card import NewCard
    from hermes_desktop.window.card.panel import Panel
    from hermes_desktop.window.inbox.inbox_page import InboxPage
    from hermes_desktop.window.learning.proposal_panel import ProposalPanel
    from hermes_desktop.window.search.palette import Palette

AnyPanel = TypeVar("AnyPanel", bound=side_panel.SidePanel)
_CARD_CHANGES = (events.Created, events.Edited, events.Moved, events.Removed, events.ScheduleNote)


class MainWindow(QMainWindow):
    put_away = Signal()  # It was closed, and the app goes on in the tray.
    ended = Signal()
    layout_changed = Signal()
    _resized = Signal(QSize)

    def __init__(self, store: Store) -> None:
        super().__init__()
        language.set_in_window(True)
        self._store, self._has_greeted = store, False
        self.goes_to_tray: Callable[[], bool] = lambda: False
        self._remembering = common.timer(self, 1000, self.layout_changed.emit, once=True)
        self._apply_theme()
        self.controller = controller = BoardController(store, self)
        self.sidebar = sidebar.Sidebar(controller)
        self.board = BoardPage(controller, self.run)
        self.columns = self.board.columns
        self._panels: list[side_panel.SidePanel] = []  # Those that have been made.
        self.footer = StatusBar(controller)
        self.pages: dict[str, Page] = {}
        self.page: str | None = None
        self.is_full, self.panel_width = False, side_panel.WIDTH
        self._middle, self._row = common.stack(gap=0), common.row(gap=0)
        self._whole = whole = common.frame("", self._row)
        self.setCentralWidget(whole)
        self._right = common.frame("", right := common.stack(self._middle, gap=0, grow=0))
        common.fill(self._row, (self.sidebar, self._right))
        self._middle.addWidget(self.board)  # From the outside in, as each new parent makes Qt restyle all of it.
        right.addWidget(self.footer)
        self.toast, self.alarm = Toast(whole, self._uncovered), Toast(whole, self._uncovered, stays=True)
        self.commands: Commands = Commands(self)
        self.dialogs = CardDialogs(controller, self)
        self._connect()
        self.setWindowTitle("Hermes Desktop")
        self.setMinimumSize(900, 560)
        self.resize((self.screen().availableSize() - QSize(0, 40)).boundedTo(QSize(1600, 880)))  # Less a title bar.
        self._show_counts()

    @cached_property
    def panel(self) -> "Panel":
        """What the first paint does not need is imported and made when it is first wanted."""
        from hermes_desktop.window.card.panel import Panel

        return self._adopt(Panel(self.controller))

    @cached_property
    def proposal(self) -> "ProposalPanel":
        from hermes_desktop.window.learning.proposal_panel import ProposalPanel

        return self._adopt(ProposalPanel(self.controller))

    @cached_property
    def finder(self) -> "Palette":
        from hermes_desktop.window.search.palette import Palette

        made = Palette(self.controller, self.commands.available, self._whole)
        made.card_chosen.connect(self.show_card)
        made.skill_chosen.connect(self.show_skill)
        self._resized.connect(made.resize)
        return made

    @cached_property
    def new_card(self) -> "NewCard":
        from hermes_desktop.window.card.new_card import NewCard

        (made := NewCard(self.controller, self)).added.connect(self.columns.go_to_added)
        return made

    def _adopt(self, made: AnyPanel) -> AnyPanel:
        made.setParent(self._whole)
        made.stackUnder(self.toast)
        made.close_requested.connect(lambda: self.open_card(None))
        made.fill_requested.connect(self.fill_with_the_card)
        made.dragged.connect(self._resize_the_panel)
        made.composer.passed_on.connect(lambda event: self.commands.press(event, even_in_a_field=True))
        self._panels.append(made)
        return made

    def _connect(self) -> None:
        controller = self.controller
        controller.toast_requested.connect(self.toast.tell)
        controller.open_requested.connect(lambda card_id: self.open_card(card_id or None))
        controller.new_card_requested.connect(self.write_a_card)
        controller.model_requested.connect(self.choose_model)
        controller.page_requested.connect(self.show_page)
        controller.settings_requested.connect(self.show_settings)
        controller.settings_changed.connect(self._apply_theme)
        controller.settings_changed.connect(self.footer.refresh)
        controller.feed.happened.connect(self._happened)
        controller.chat_requested.connect(self.show_chat)
        controller.feed.removed.connect(self._forget)
        controller.step_requested.connect(self.open_step)
        self.footer.today.clicked.connect(lambda: self.show_settings("limits"))
        self.sidebar.page_chosen.connect(self.show_page)
        self.sidebar.board_chosen.connect(self.show_board)
        self.sidebar.menu_requested.connect(partial(self.run, "menu"))
        self.board.rearranged.connect(self._make_room)
        self.columns.menu_requested.connect(self._show_card_menu)
        self.columns.drag_began.connect(self.toast.hide)  # Or it could take the drop.
        self.columns.files_dropped.connect(lambda paths: self.write_a_card(attach=paths))
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._mark_the_open_card)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    @property
    def inbox(self) -> "InboxPage | None":
        """While it is the page."""
        return cast("InboxPage", self.pages[INBOX]) if self.page == INBOX else None

    @property
    def shows_the_board(self) -> bool:
        return self.board.isVisible() and not self.is_full

    def run(self, command: str) -> None:
        self.commands.run(command)

    def show_board(self, board: Board) -> None:
        if board.id != self.columns.board.id:
            self.open_card(None)
        self.board.show_board(board)
        self.show_page(None)

    def show_page(self, name: str | None) -> None:
        """One of `PAGES`; or with None, the board."""
        if name and name not in self.pages:
            self.pages[name] = PAGES[name].make(self.controller)
            self._middle.addWidget(self.pages[name])
            if name == INBOX:
                cast("InboxPage", self.pages[name]).changed.connect(self._make_room)
        if name != self.page:
            self.open_card(None)
            self.setFocus()
        self.page, wanted = name, self.pages[name] if name else self.board
        for page in sorted((self.board, *self.pages.values()), key=lambda page: page is wanted):
            page.setVisible(page is wanted)
        if name:
            self.pages[name].begin()
        self._show_counts()
        self._make_room()

    def show_settings(self, section: str) -> None:
        self.show_page("Settings")
        self.pages["Settings"].choose(section)

    def show_skill(self, name: str) -> None:
        self.show_page("Skills")
        self.pages["Skills"].choose(name)

    def show_chat(self, card_id: int) -> None:
        self.open_card(None)
        self.show_page("Chat")
        self.pages["Chat"].choose(card_id)

    def show_in_the_inbox(self, card_id: int) -> None:
        self.show_page(INBOX)
        self.open_card(card_id)

    def fill_with_the_card(self, is_full: bool) -> None:
        self.is_full = is_full and self.shown_card() is not None
        if self.is_full and not self.panel_has_the_keyboard:
            self.setFocus()
        self._make_room()

    def show_card(self, card_id: int, call_id: int = 0) -> None:
        """Open it on its own board, with the keyboard on it."""
        if (card := cards.summary(self._store, card_id)).is_chat and not call_id:
            self.show_chat(card_id)
            return
        if card.board_id != self.columns.board.id or not self.board.isVisibleTo(self) or self.board.is_archive:
            self.show_board(Board(card.board_id, card.board))
        self.columns.selection.clear()
        self.open_step(card_id, call_id) if call_id else self.open_card(card_id)
        if not self.columns.go_to(card_id):
            self.setFocus()
        if card.wait and card.wait.kind == "question" and not call_id:
            self.panel.composer.setFocus()

    def open_card(self, card_id: int | None) -> None:
        wanted = None if card_id is None else self.proposal if cards.is_proposal(self._store, card_id) else self.panel
        others = [panel for panel in self._panels if panel is not wanted]
        if all(panel.show_card(None) for panel in others) and (not wanted or wanted.show_card(card_id)):
            if card_id is None or self.panel_has_the_keyboard:
                self.setFocus()
            for panel in (*others, *filter(None, [wanted])):
                panel.setVisible(panel is wanted)
            self.columns.selection.open(card_id)
            self.is_full &= card_id is not None
            self._mark_read()
            if page := self.inbox:
                page.follow(card_id)
            self._make_room()
            if page and wanted and wanted.composer.isVisibleTo(self):
                wanted.composer.setFocus()

    def open_step(self, card_id: int, call_id: int) -> None:
        self.open_card(card_id)
        self.panel.show_step(call_id)

    def shown_card(self) -> CardSummary | None:
        """The open card, as it is on screen."""
        return panel.card if (panel := self.shown_panel()) else None

    def shown_panel(self) -> side_panel.SidePanel | None:
        return next((panel for panel in self._panels if panel.card), None)

    def watched_card(self) -> int | None:
        """The card that the person is looking at."""
        card = self.shown_card()
        card_id = card.id if card else self.pages[self.page].shown_card() if self.page else None
        return card_id if self.isVisible() and self.isActiveWindow() and not self.isMinimized() else None

    @property
    def panel_has_the_keyboard(self) -> bool:
        focused = self.focusWidget()
        return focused is not None and any(panel.isAncestorOf(focused) for panel in self._panels)

    def swap_focus(self) -> None:
        if self.panel_has_the_keyboard or not self.shown_card():
            self._focus_the_board()
        else:
            (self.panel if self.panel.card else self.proposal).tabs.setFocus(Qt.FocusReason.TabFocusReason)

    def go_back(self) -> None:
        """One step: out of a field, the selection, the card, the archive, or the page."""
        focused, bar = QApplication.focusWidget(), self.board.filter_bar
        if self.is_full:
            self.fill_with_the_card(False)
            return
        if self.inbox:
            self.show_board(self.columns.board)
            self._focus_the_board()
            return
        if focused and common.takes_typing(focused):
            if bar.isAncestorOf(focused):
                bar.setVisible(bool(bar.filter))
            if self.page is None or self.panel_has_the_keyboard:
                self._focus_the_board()
                return
        if self.columns.selection.picked:
            self.columns.selection.clear()
        elif self.shown_card():
            self.open_card(None)
        elif self.page or self.board.is_archive:
            self.show_board(self.columns.board)
        else:
            self.columns.selection.focus(None)
        self._focus_the_board()

    def reveal(self, card_id: int = 0) -> None:
        """Come to the front, from wherever; with a card, open it on its board."""
        was_away = not self.isVisible()
        bring_to_front(self)
        waiting = [item.card for item in inbox.items(self._store)]
        if card_id in waiting and not cards.summary(self._store, card_id).is_chat:
            self.show_in_the_inbox(card_id)
        elif card_id:
            self.show_card(card_id)
        elif waiting and was_away:
            self.show_page(INBOX)
        if not self._has_greeted:
            self._has_greeted = True
            QTimer.singleShot(50, self, self.greet)  # After the first paint.

    def save(self) -> bool:
        """Store every edit. False if one cannot be stored; it is then the one shown."""
        self.layout_changed.emit()
        if unsaved := [name for name, page in self.pages.items() if not page.save()]:
            self.show_page(unsaved[0])
        return not unsaved and all(panel.save() for panel in self._panels)

    def quit(self) -> None:
        if self.save():
            self.ended.emit()
        else:
            self.reveal()

    def greet(self) -> None:
        """Catch up with the files; and on a first run, offer the models."""
        self.controller.sync_files()
        QTimer.singleShot(200, self, lambda: self.panel)  # So that the first card opens at once.
        data_dialogs.report_problems(self.controller, self, self.raise_alarm)
        if self.focusWidget() is self:
            self._focus_the_board()  # On the card that was left open, however far down it is.
        self.controller.run(lambda _: config_file.load(self._store.home), self._offer_a_first_model)

    def write_a_card(self, scheduled: bool = False, template: str | None = None, attach: Sequence[str] = ()) -> None:
        self.new_card.begin(self.columns.board.name, scheduled, template, attach)

    def choose_model(self, retry: int) -> None:
        """The default model; but the card's own if it has one, or if it only waits for a usage limit to reset."""
        if retry and ((asker := cards.get(self._store, retry)).waits_until or asker.settings.model_name):
            self.open_card(retry)
            self.panel.edit_field("model_name")
            return
        from hermes_desktop.window.settings.model_dialog import ModelDialog  # It brings httpx.

        def chosen() -> None:
            self.controller.settings_changed.emit()
            for card in cards.select(self._store, Status.BLOCKED):
                if card.wait and card.wait.kind in ("model", "account") and (card.id == retry or not card.usage.steps):
                    operations.move(self.controller, card, Status.READY)

        dialog = ModelDialog(self._store.home, self)
        dialog.accepted.connect(chosen)
        dialog.open()

    def choose_theme(self, name: str) -> None:
        self.controller.run(lambda _: config_file.change(self._store.home, {"display.theme": name}))
        self.controller.settings_changed.emit()

    def raise_alarm(self, message: str, choice: Choice | None = None) -> None:
        if self.alarm.isHidden() or self.alarm.text.text() != message:
            self.alarm.tell(message, choice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With a card open, what is typed is for its comment box, and never a command."""
        held = event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
        )
        if (panel := self.shown_panel()) and event.text() and event.text().isprintable() and not held:
            panel.take_typing(event)
        else:
            self.commands.press(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.emit(event.size())
        self._make_room()

    def closeEvent(self, event: QCloseEvent) -> None:
        """It is accepted on the way to the tray too, since a refusal would stop a logout."""
        event.setAccepted(self.save())
        if event.isAccepted() and self.goes_to_tray():
            self.put_away.emit()
        elif event.isAccepted():
            self.controller.feed.close()
            self.ended.emit()

    def _offer_a_first_model(self, configured: config_file.Config) -> None:
        from agent.actions.card_model import has_another_agent  # Not before the first paint.

        others = (has_another_agent(self._store, configured, board.id) for board in boards.every(self._store))
        with suppress(Problem):  # A board's profile is gone, which its cards will say.
            if not (configured.has_model or any(others)):
                self.choose_model(0)

    def _focus_the_board(self) -> None:
        if not (self.board.isVisible() and self.columns.go_to(None)):
            self.setFocus()

    def _mark_the_open_card(self) -> None:
        """Keys pressed in the panel are for its card, so that one has the focus outline."""
        if self.panel_has_the_keyboard and (selection := self.columns.selection).opened:
            selection.focus(selection.opened)

    def _show_card_menu(self, at: QPoint) -> None:
        self.setFocus()
        self.commands.menu(CARD, MOVE).popup(at)

    def _make_room(self) -> None:
        if page := self.inbox:
            listed = page.list_width(self.width() - sidebar.WIDTH)
            layout = panel_layout.beside_a_list(self.size(), listed, self.footer.sizeHint().height())
        else:
            is_open = self.shown_card() is not None
            layout = panel_layout.beside_the_board(self.size(), self.panel_width, self.columns.narrowest(), is_open)
        self.sidebar.setVisible(layout.has_sidebar)
        self._row.setContentsMargins(0, 0, layout.margin, 0)
        for panel in self._panels:
            panel.show_place(self.is_full, not (page or self.is_full), page.position() if page else "")
            common.styled(panel, over=not (layout.margin or page or self.is_full))
            panel.setGeometry(self.rect() if self.is_full else layout.panel)
        for covered in (self.sidebar, self._right):  # Or Tab would go through them.
            covered.setEnabled(not self.is_full)
        for toast in (self.toast, self.alarm):
            toast.place()
        self._remembering.start()

    def _uncovered(self) -> QRect:
        left = 0 if self.sidebar.isHidden() else sidebar.WIDTH
        panel = self.shown_panel()
        if panel and (self.inbox or self.is_full or panel.x() - left < 400):
            return panel.geometry().adjusted(0, 0, 0, -70)  # Above its comment box.
        below = self.footer.height() + (self.board.bulk.sizeHint().height() if self.board.bulk.isVisible() else 0)
        return self.rect().adjusted(left, 0, -panel.width() if panel else 0, -below)

    def _resize_the_panel(self, left: int) -> None:
        self.panel_width = panel_layout.allowed_width(self.size(), self.width() - left)
        self._make_room()

    def _mark_read(self) -> None:
        if (card := self.shown_card()) and card.status in (Status.BLOCKED, Status.REVIEW):
            with suppress(Problem):
                inbox.mark_read(self._store, card.id)

    def _forget(self, gone: set[int]) -> None:
        for panel in (panel for panel in self._panels if panel.card and panel.card.id in gone):
            panel.drop()
            self.open_card(None)
        self.columns.selection.clear()
        self.columns.selection.focus(None)
        for page in self.pages.values():
            page.forget(gone)

    def _happened(self, news: list[Event]) -> None:
        if has_any(
            news,
            *_CARD_CHANGES,
            events.BoardChanged,
            events.SkillChanged,
            events.MemoryChanged,
            events.JobUpdated,
            events.LeftQueue,
        ):
            self._show_counts()
            if self.watched_card() in {event.card for event in news if isinstance(event, events.Moved)}:
                QTimer.singleShot(0, self, self._mark_read)

    def _show_counts(self) -> None:
        counts = cards.counts(self._store)
        self.board.show_counts(counts)
        self.sidebar.show_places(self.page or self.columns.board, counts)
        self.footer.refresh()

    def _apply_theme(self) -> None:
        theme.apply(notices.settings(self._store).display_theme)
