"""Commands for getting about, for the board as a whole, and for the app."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor

from board.cards import boards, inbox, templates
from board.statuses import COLUMNS, Status
from hermes_desktop.window import operations
from hermes_desktop.window.command_registry import APP, BOARD, CARD, FOCUS, GO, MOVE, Command
from hermes_desktop.window.commands.shortcut_sheet import ShortcutSheet
from hermes_desktop.window.data import import_export
from hermes_desktop.window.main_window import MainWindow
from hermes_desktop.window.pages import PAGES
from hermes_desktop.window.settings.sections import SECTIONS
from hermes_desktop.window.status_bar import toggle_pause
from hermes_desktop.wording.language import sentence, tr

_unlisted = partial(Command, is_listed=False)
_IN_THE_INBOX = {"up": -1, "down": 1, "first": -(2**31), "last": 2**31}


class WindowCommands:
    def __init__(self, window: MainWindow) -> None:
        self._window, self._controller, self._columns = window, window.controller, window.columns

    def fixed(self) -> Iterator[Command]:
        yield from chain(self._of_the_board(), self._of_the_focus(), self._of_the_app())

    def _of_the_board(self) -> Iterator[Command]:
        window, board, columns = self._window, self._window.board, self._columns
        yield Command("quick-add", BOARD, tr("Add a card"), self._quick_add, ("N",))
        yield Command("new", BOARD, tr("New card…"), window.write_a_card, ("Ctrl+N",), in_fields=True)
        yield Command("new-recurring", BOARD, tr("New recurring card…"), partial(window.write_a_card, True))
        yield Command("filter", BOARD, tr("Filter"), board.begin_filter, ("F", "/"), board.isVisible)
        yield Command(
            "unfilter", BOARD, tr("Clear the filter"), board.filter_bar.clear, ("Shift+F",), lambda: columns.only
        )
        yield _unlisted("fold", BOARD, tr("Collapse this column"), self._fold, ("[",), columns.focused_column)
        yield Command("unfold", BOARD, tr("Expand all columns"), self._unfold, ("]",), self._has_folded)
        yield Command("archive-view", BOARD, tr("Show or leave the archive"), self._toggle_archive, ("Shift+A",))
        yield Command("board-settings", BOARD, tr("Board settings…"), self._edit_board)
        yield Command("new-board", BOARD, tr("New board…"), window.sidebar.begin_board)
        yield Command("export-board", BOARD, tr("Export this board as CSV…"), self._export_board)
        yield _unlisted("board-menu", BOARD, tr("This board's menu"), self._board_menu)

    def _of_the_focus(self) -> Iterator[Command]:
        window, columns, step = self._window, self._columns, self._columns.step
        for name, text, run, keys in (
            ("up", tr("Card above"), partial(step, down=-1), ("Up", "K")),
            ("down", tr("Card below"), partial(step, down=1), ("Down", "J")),
            ("left", tr("Column to the left"), partial(step, across=-1), ("Left",)),
            ("right", tr("Column to the right"), partial(step, across=1), ("Right",)),
            ("first", tr("Top of the column"), partial(step, down=-(2**31)), ("Home",)),
            ("last", tr("End of the column"), partial(step, down=2**31), ("End",)),
            ("pick-up", tr("Select upward"), partial(self._extend, -1), ("Shift+Up",)),
            ("pick-down", tr("Select downward"), partial(self._extend, 1), ("Shift+Down",)),
        ):
            yield _unlisted(
                name,
                FOCUS,
                text,
                partial(self._browse, run, _IN_THE_INBOX.get(name)),
                keys,
                self._has_a_list,
                repeats=True,
            )
        for name, text, pages, key in (
            ("page-up", tr("Scroll the card up"), -1, "PgUp"),
            ("page-down", tr("Scroll the card down"), 1, "PgDown"),
        ):
            yield _unlisted(name, FOCUS, text, partial(self._turn_page, pages), (key,), window.shown_card, repeats=True)
        yield _unlisted("tab", FOCUS, tr("The card's next tab"), self._next_tab, ("Ctrl+Tab",), window.shown_card, True)
        yield Command("fill", FOCUS, tr("Expand or shrink the card"), self._fill, ("F11",), window.shown_card, True)
        yield Command("pick", FOCUS, tr("Select this card"), self._pick, ("X",), columns.focused_column)
        yield Command("pick-all", FOCUS, tr("Select the column"), self._pick_all, ("Ctrl+A",), columns.focused_column)
        yield _unlisted("card-menu", FOCUS, tr("The card's menu"), self._card_menu, ("Menu", "Shift+F10"))
        yield _unlisted(
            "panel", FOCUS, tr("Switch between board and panel"), window.swap_focus, ("F6",), in_fields=True
        )
        yield _unlisted("back", FOCUS, tr("Leave, close or deselect"), window.go_back, ("Escape",))
        yield Command("next", GO, tr("Next card that needs me"), self._next, ("Ctrl+J",), in_fields=True)
        search = tr("Search or run a command")
        yield _unlisted("palette", GO, search, lambda: window.finder.begin(), ("Ctrl+K",), in_fields=True)
        yield Command("next-board", GO, tr("Next board"), partial(self._turn, 1), ("Ctrl+PgDown",), in_fields=True)
        yield Command("last-board", GO, tr("Previous board"), partial(self._turn, -1), ("Ctrl+PgUp",), in_fields=True)
        for name, page in PAGES.items():
            yield Command(name, GO, tr(name), partial(window.show_page, name), page.keys, in_fields=True)

    def _of_the_app(self) -> Iterator[Command]:
        window, controller, history = self._window, self._controller, self._controller.history
        undo, redo = partial(operations.undo, controller), partial(operations.undo, controller, redo=True)
        export = partial(import_export.export_everything, controller, window)
        yield Command(
            "undo",
            APP,
            tr("Undo"),
            undo,
            ("Ctrl+Z",),
            lambda: history.done or history.batches or controller.latest_acceptance(),
        )
        yield Command("redo", APP, tr("Redo"), redo, ("Ctrl+Shift+Z", "Ctrl+Y"), lambda: history.undone)
        yield Command("pause", APP, tr("Pause or resume all"), partial(controller.run, toggle_pause), ("Ctrl+Shift+P",))
        yield Command("model", APP, tr("Choose a model…"), partial(window.choose_model, 0))
        yield Command("import", APP, tr("Import…"), partial(import_export.start_import, controller, window))
        yield Command("export", APP, tr("Export everything…"), export)
        yield Command("sheet", APP, tr("Keyboard shortcuts"), lambda: ShortcutSheet(window).open(), ("?", "F1"))
        yield _unlisted("menu", APP, tr("Menu"), self._menu, ("F10",), in_fields=True)
        yield Command("quit", APP, tr("Quit"), window.quit, ("Ctrl+Q",), in_fields=True)

    def passing(self) -> Iterator[Command]:
        window, store = self._window, self._controller.store
        for name in templates.every(store):
            write = partial(window.write_a_card, template=name)
            yield Command("from-template", BOARD, name, write, under=tr("New from template"))
        for column in (self._columns.by_status[status] for status in COLUMNS if window.board.isVisible()):
            under, fold = (
                tr("Expand") if column.is_folded else tr("Collapse"),
                partial(column.fold, not column.is_folded),
            )
            yield Command("fold", BOARD, sentence(column.status.column), fold, under=under)
        for board in boards.every(store):
            yield Command("board", GO, board.name, partial(window.show_board, board), under=tr("Board"))
        for name, title in SECTIONS.items():
            yield Command("section", GO, tr(title), partial(window.show_settings, name), under=tr("Settings"))
        for name, text in (("system", tr("Follow the system")), ("light", tr("Light")), ("dark", tr("Dark"))):
            yield Command("theme", APP, text, partial(window.choose_theme, name), under=tr("Theme"))

    def _quick_add(self) -> None:
        self._window.show_page(None)
        self._window.board.show_archive(False)
        self._columns.by_status[Status.BACKLOG].fold(False)
        self._columns.quick_add.begin()

    def _edit_board(self) -> None:
        from hermes_desktop.window.board.board_dialog import BoardDialog  # Not at the window's start.

        BoardDialog(self._controller, self._columns.board, self._window).open()

    def _export_board(self) -> None:
        import_export.export_board(self._controller, self._window, self._columns.board)

    def _toggle_archive(self) -> None:
        shown = not (self._window.board.is_archive and self._window.board.isVisible())
        self._window.show_page(None)
        self._window.board.show_archive(shown)

    def _fold(self) -> None:
        if column := self._columns.focused_column():
            self._window.setFocus()
            column.fold(True)

    def _has_folded(self) -> bool:
        return any(column.is_folded for column in self._columns.by_status.values())

    def _unfold(self) -> None:
        for column in self._columns.by_status.values():
            column.fold(False)

    def _has_a_list(self) -> bool:
        return self._window.board.isVisible() or self._window.inbox is not None

    def _turn_page(self, pages: int) -> None:
        if panel := self._window.shown_panel():
            panel.turn_page(pages)

    def _next_tab(self) -> None:
        tabs = (self._window.panel if self._window.panel.card else self._window.proposal).tabs
        later = (index % tabs.count() for index in range(tabs.currentIndex() + 1, 2 * tabs.count()))
        tabs.setCurrentIndex(next(filter(tabs.isTabVisible, later)))

    def _fill(self) -> None:
        self._window.fill_with_the_card(not self._window.is_full)

    def _browse(self, go: "partial[None]", in_the_inbox: int | None) -> None:
        """An open panel follows the keyboard."""
        if page := self._window.inbox:
            if in_the_inbox:
                page.step(in_the_inbox)
            return
        go()
        selection = self._columns.selection
        if selection.opened and selection.focused not in (None, selection.opened) and not selection.picked:
            self._window.open_card(selection.focused)

    def _extend(self, down: int) -> None:
        for by in (0, down):
            if by:
                self._columns.step(down=by)
            if self._columns.focused_column():
                self._columns.selection.pick([self._columns.selection.focused or 0])

    def _pick(self) -> None:
        self._columns.selection.toggle(self._columns.selection.focused or 0)

    def _pick_all(self) -> None:
        if column := self._columns.focused_column():
            self._columns.selection.pick(column.list.cards.ids())

    def _next(self) -> None:
        ids, here = [item.card for item in inbox.items(self._controller.store)], self._columns.selection.opened
        if ids:
            self._window.show_in_the_inbox(ids[(ids.index(here) + 1) % len(ids) if here in ids else 0])
        else:
            self._controller.toast(tr("Nothing needs you."))

    def _turn(self, by: int) -> None:
        every = boards.every(self._controller.store)
        at = [board.id for board in every].index(self._columns.board.id)
        self._window.show_board(every[(at + by if self._window.board.isVisible() else at) % len(every)])

    def _card_menu(self) -> None:
        column, at = self._columns.focused_column(), QCursor.pos()
        if column and not self._window.board.bulk.underMouse():
            at = column.list.mapToGlobal(QPoint(30, column.list.box_of(self._columns.selection.focused)[1]))
        self._window.commands.menu(CARD, MOVE).popup(at)

    def _board_menu(self) -> None:
        options = self._window.board.options
        self._window.commands.menu(BOARD).popup(options.mapToGlobal(options.rect().bottomLeft()))

    def _menu(self) -> None:
        self._window.commands.menu().popup(self._window.mapToGlobal(QPoint(10, 44)))
