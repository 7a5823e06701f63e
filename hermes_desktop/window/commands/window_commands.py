"""Commands for getting about, for the board as a whole, and for the app."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor

from board import cards
from board.cards import boards, holds, templates
from board.statuses import COLUMNS, Status
from hermes_desktop.window.board.board_dialog import BoardDialog
from hermes_desktop.window.commands.registry import APP, BOARD, CARD, FOCUS, GO, MOVE, Command
from hermes_desktop.window.commands.shortcut_sheet import ShortcutSheet
from hermes_desktop.window.data import import_export
from hermes_desktop.window.main_window import MainWindow
from hermes_desktop.window.pages import PAGES
from hermes_desktop.window.settings.sections import SECTIONS
from hermes_desktop.wording.language import sentence, tr


class WindowCommands:
    def __init__(self, window: MainWindow) -> None:
        self._window, self._controller, self._columns = window, window.controller, window.columns

    def fixed(self) -> Iterator[Command]:
        window, controller, board, step = self._window, self._controller, self._window.board, self._columns.step
        on_board = board.isVisible
        yield Command("quick-add", BOARD, tr("Add a card"), self._quick_add, ("N",))
        yield Command("new", BOARD, tr("New card…"), window.write_a_card, ("Ctrl+N",), in_fields=True)
        yield Command("new-recurring", BOARD, tr("New recurring card…"), partial(window.write_a_card, True))
        yield Command("filter", BOARD, tr("Filter"), board.begin_filter, ("F", "/"), on_board)
        yield Command(
            "unfilter", BOARD, tr("Clear the filter"), board.filter_bar.clear, ("Shift+F",), lambda: self._columns.only
        )
        yield Command(
            "fold", BOARD, tr("Fold this column"), self._fold, ("[",), self._columns.focused_column, is_listed=False
        )
        yield Command("unfold", BOARD, tr("Unfold all columns"), self._unfold, ("]",), self._has_folded)
        yield Command("archive-view", BOARD, tr("Show or leave the archive"), self._toggle_archive, ("Shift+A",))
        yield Command(
            "board-settings",
            BOARD,
            tr("Board settings…"),
            lambda: BoardDialog(controller, self._columns.board, window).open(),
        )
        yield Command("new-board", BOARD, tr("New board"), self._new_board)
        yield Command(
            "export-board",
            BOARD,
            tr("Export this board as CSV…"),
            lambda: import_export.export_board(controller, window, self._columns.board),
        )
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
            yield Command(name, FOCUS, text, partial(self._browse, run), keys, on_board, repeats=True, is_listed=False)
        yield Command("pick", FOCUS, tr("Select this card"), self._pick, ("X",), self._columns.focused_column)
        yield Command(
            "pick-all", FOCUS, tr("Select the column"), self._pick_all, ("Ctrl+A",), self._columns.focused_column
        )
        yield Command(
            "card-menu", FOCUS, tr("The card's menu"), self._card_menu, ("Menu", "Shift+F10"), is_listed=False
        )
        yield Command(
            "panel", FOCUS, tr("Between board and panel"), window.swap_focus, ("F6",), in_fields=True, is_listed=False
        )
        yield Command("back", FOCUS, tr("Leave, close or deselect"), window.go_back, ("Escape",), is_listed=False)
        yield Command("next", GO, tr("Next card that needs me"), self._next, ("Ctrl+J",), in_fields=True)
        yield Command(
            "palette",
            GO,
            tr("Search or run a command"),
            window.finder.begin,
            ("Ctrl+K",),
            in_fields=True,
            is_listed=False,
        )
        yield Command("next-board", GO, tr("Next board"), partial(self._turn, 1), ("Ctrl+PgDown",), in_fields=True)
        yield Command("last-board", GO, tr("Previous board"), partial(self._turn, -1), ("Ctrl+PgUp",), in_fields=True)
        for name, page in PAGES.items():
            yield Command(name, GO, tr(name), partial(window.show_page, name), page.keys, in_fields=True)
        yield Command(
            "undo", APP, tr("Undo"), controller.undo, ("Ctrl+Z",), lambda: controller.history.done or controller.batches
        )
        yield Command(
            "redo", APP, tr("Redo"), controller.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), lambda: controller.history.undone
        )
        yield Command("pause", APP, tr("Pause or resume all"), self._pause, ("Shift+P",))
        yield Command("model", APP, tr("Choose a model…"), partial(window.choose_model, 0))
        yield Command("import", APP, tr("Import…"), partial(import_export.start_import, controller, window))
        yield Command(
            "export", APP, tr("Export everything…"), partial(import_export.export_everything, controller, window)
        )
        yield Command(
            "sheet", APP, tr("Keyboard shortcuts"), lambda: ShortcutSheet(window.commands, window).open(), ("?", "F1")
        )
        yield Command("menu", APP, tr("Menu"), self._menu, ("F10",), in_fields=True, is_listed=False)
        yield Command("board-menu", BOARD, tr("This board's menu"), self._board_menu, is_listed=False)
        yield Command("quit", APP, tr("Quit"), window.quit, ("Ctrl+Q",), in_fields=True)

    def passing(self) -> Iterator[Command]:
        window, store = self._window, self._controller.store
        for name in templates.every(store):
            yield Command(
                "from-template", BOARD, name, partial(window.write_a_card, template=name), under=tr("New from template")
            )
        for column in (self._columns.by_status[each] for each in COLUMNS if window.board.isVisible()):
            under = tr("Unfold") if column.is_folded else tr("Fold")
            yield Command(
                "fold", BOARD, sentence(column.status.column), partial(column.fold, not column.is_folded), under=under
            )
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

    def _new_board(self) -> None:
        self._window.open_card(None)
        self._window.sidebar.begin_board()

    def _toggle_archive(self) -> None:
        shown = not (self._window.board.is_archive and self._window.board.isVisible())
        self._window.show_page(None)
        self._window.board.show_archive(shown)

    def _fold(self) -> None:
        if column := self._columns.focused_column():
            self._window.setFocus()
            column.fold(True)

    def _has_folded(self) -> bool:
        return any(each.is_folded for each in self._columns.by_status.values())

    def _unfold(self) -> None:
        for column in self._columns.by_status.values():
            column.fold(False)

    def _browse(self, go: "partial[None]") -> None:
        """An open panel follows the keyboard."""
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
        ids, here = cards.needing_a_person(self._controller.store), self._columns.selection.opened
        if ids:
            self._window.show_card(ids[(ids.index(here) + 1) % len(ids) if here in ids else 0])
        else:
            self._controller.told.emit(tr("Nothing needs you."), None)

    def _turn(self, by: int) -> None:
        every = boards.every(self._controller.store)
        at = [each.id for each in every].index(self._columns.board.id)
        self._window.show_board(every[(at + by * self._window.board.isVisible()) % len(every)])

    def _pause(self) -> None:
        self._controller.act(lambda actions: actions.resume() if holds.is_paused(actions.store) else actions.pause())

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
