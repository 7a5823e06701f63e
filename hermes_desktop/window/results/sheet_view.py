"""A CSV file or a workbook as a grid, with a tab for each sheet."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QTabBar, QTableView

from hermes_desktop.window.results import sheets
from hermes_desktop.window.results.sheets import Sheet
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import tr

_WIDEST_TEXT, _LONG_TEXT = 380, 40  # In pixels, and in characters.
_ROOT = QModelIndex()
Role = Qt.ItemDataRole


class SheetView(QFrame):
    def __init__(self, every_sheet: list[Sheet]) -> None:
        super().__init__()
        self._sheets = every_sheet
        self.tabs = common.named(QTabBar(expanding=False, drawBase=False), tr("Sheets"))
        for sheet in every_sheet:
            self.tabs.addTab(common.literal(sheet.name))
        self.grid, self.note = _Grid(), common.Message()
        self.setLayout(common.stack(self.tabs, self.grid, self.note, gap=4, grow=1))
        if len(every_sheet) == 1:
            self.tabs.hide()
        self.tabs.currentChanged.connect(self._show)
        self._show()

    @property
    def sheet(self) -> Sheet:
        return self._sheets[self.tabs.currentIndex()]

    def _show(self) -> None:
        limits = {"rows": f"{sheets.MOST_ROWS:,}", "columns": sheets.MOST_COLUMNS}
        cut = tr("Only the first {rows} rows and {columns} columns are shown.", **limits)
        self.note.say(cut if self.sheet.is_cut else "", "small")
        self.grid.show_sheet(self.sheet)


class _Grid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        common.styled(common.named(self, tr("Table")), role="sheet")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(28)
        self.horizontalHeader().setHighlightSections(False)

    def show_sheet(self, sheet: Sheet) -> None:
        self._cells = _Cells(sheet)
        self.setModel(self._cells)
        metrics = QFontMetrics(theme.font(13, 600))
        for column, longest in enumerate(sheet.longest):
            width = metrics.horizontalAdvance(longest[:200])
            if len(longest) > _LONG_TEXT:
                width = min(width, _WIDEST_TEXT)
            else:  # Digits are wider than most letters, so a shorter cell may need more room.
                width = max(width, metrics.horizontalAdvance("0" * len(longest)))
            self.setColumnWidth(column, width + 30)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            for area in self.selectionModel().selection().toList()[:1]:
                rows = self._cells.rows[area.top() : area.bottom() + 1]
                QApplication.clipboard().setText(sheets.as_csv((r[area.left() : area.right() + 1] for r in rows), "\t"))
        elif event.text() and event.text().isprintable():
            event.ignore()
        else:
            super().keyPressEvent(event)


class _Cells(QAbstractTableModel):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet
        self.rows = sheet.rows[1:] if sheet.has_headings else sheet.rows

    def rowCount(self, parent: common.Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: common.Index = _ROOT) -> int:
        return len(self._sheet.longest)

    def data(self, index: common.Index, role: int = Role.DisplayRole) -> object:
        cell = self.rows[index.row()][index.column()]
        if role == Role.DisplayRole:
            return " ".join(cell[:300].split())
        if role == Role.ToolTipRole and len(cell) > _LONG_TEXT:
            return common.tip(cell[:2000])
        return self._alignment(index.column()) if role == Role.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.DisplayRole:
            return " ".join(self._sheet.rows[0][section][:300].split()) if self._sheet.has_headings else section + 1
        return self._alignment(section) if role == Role.TextAlignmentRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if self._sheet.numeric[column] else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter
