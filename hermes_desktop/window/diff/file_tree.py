"""A diff's files by folder, with how much each changed and whether it has been viewed."""

import posixpath
from collections.abc import Container

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from hermes_desktop.window.diff.file_diff import FileDiff
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import tr

_PATH = Qt.ItemDataRole.UserRole
_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


def badges(file: FileDiff) -> list[tuple[str, str]]:
    """Words, and their colours."""
    if file.change.renamed_from:
        return [(tr("renamed"), "muted")]
    if not file.span.before:
        return [(tr("new"), "green")]
    if not file.span.after:
        return [(tr("deleted"), "red")]
    counts = (("+", file.added, "green"), ("−", file.removed, "red"))
    return [(f"{sign}{count:,}", colour) for sign, count, colour in counts if count] or [(tr("changed"), "muted")]


class FileTree(QTreeWidget):
    chosen = Signal(str)
    entered_file = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.files: dict[str, FileDiff] = {}
        self.viewed: Container[str] = ()
        self._items: dict[str, QTreeWidgetItem] = {}
        self.setAccessibleName(tr("Files"))
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setItemDelegate(_Rows(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._clicked)
        common.styled(self, role="diff_files")

    def fill(self, files: dict[str, FileDiff]) -> None:
        has_same_paths, self.files = files.keys() == self.files.keys(), files
        if has_same_paths:
            return
        self.clear()
        self._items, folders = {}, {"": self.invisibleRootItem()}
        for path in files:
            folder, name = posixpath.split(path)
            if folder not in folders:
                folders[folder] = QTreeWidgetItem(self, [folder])
            self._items[path] = item = QTreeWidgetItem(folders[folder], [name])
            item.setData(0, _PATH, path)
            item.setToolTip(0, common.tip(path))
        self.expandAll()

    def mark(self, viewed: set[str]) -> None:
        self.viewed = viewed
        self.viewport().update()

    def follow(self, path: str) -> None:
        if (item := self._items.get(path)) and (not (folder := item.parent()) or folder.isExpanded()):
            self.setCurrentItem(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentItem()
        if event.key() in common.ENTER and before and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._clicked(before)
            if before.data(0, _PATH):
                self.entered_file.emit()
        elif event.text() or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)
            if (item := self.currentItem()) is not before and item and (path := item.data(0, _PATH)):
                self.chosen.emit(path)

    def _clicked(self, item: QTreeWidgetItem) -> None:
        if path := item.data(0, _PATH):
            self.chosen.emit(path)
        else:
            item.setExpanded(not item.isExpanded())


class _Rows(QStyledItemDelegate):
    def __init__(self, tree: FileTree) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: common.Index) -> QSize:
        return QSize(100, 29)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: common.Index) -> None:
        tree, file = self._tree, self._tree.files.get(index.data(_PATH))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            if tree.hasFocus():
                theme.fill(painter, option.rect, "accent", 6)
            theme.fill(painter, option.rect.adjusted(1, 1, -1, -1), "tint", 5)
        box = option.rect.adjusted(20 if index.parent().isValid() else 8, 0, -8, 0)
        for text, colour in reversed(badges(file)) if file else ():
            painter.setFont(theme.font(12))
            painter.setPen(theme.colour(colour))
            painter.drawText(box, _LINE | Qt.AlignmentFlag.AlignRight, text)
            box.setRight(box.right() - painter.fontMetrics().horizontalAdvance(text) - 6)
        if file is None:
            self._name(painter, box, "▾ " if tree.isExpanded(index) else "▸ ", index.data(), "muted")
        elif file.path in tree.viewed:
            self._name(painter, box, "✓ ", index.data(), "muted")
        else:
            self._name(painter, box, "", index.data(), "text")
        painter.restore()

    def _name(self, painter: QPainter, box: QRect, sign: str, name: str, colour: str) -> None:
        painter.setFont(theme.font())
        painter.setPen(theme.colour(colour))
        shown = QFontMetrics(theme.font()).elidedText(sign + name, Qt.TextElideMode.ElideMiddle, box.width())
        painter.drawText(box, _LINE, shown)
