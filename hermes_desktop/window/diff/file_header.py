"""The bar above a file's lines, with its name and its “Viewed” mark."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from agent.workspace.checkpoints import diffs
from hermes_desktop.window.diff.file_diff import FileDiff
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr


class _Path(common.Line):
    """With no room, it keeps the file's name rather than its folders."""

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideLeft, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class FileHeader(QFrame):
    fold_toggled = Signal(object)  # Each with its file.
    viewed_toggled = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.file: FileDiff | None = None
        self._shown: object = None
        self.arrow = common.button("", lambda: self.fold_toggled.emit(self.file), "arrow")
        self.name, self._remark = _Path(role="strong"), common.Line(role="small")
        self.viewed = common.styled(common.check_box(tr("Viewed"), False), role="muted")
        self.viewed.clicked.connect(lambda: self.viewed_toggled.emit(self.file))
        self.viewed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        parts = self.arrow, self.name, 4, self._remark, self.viewed
        self.setLayout(common.row(*parts, gap=6, margins=(8, 0, 12, 0), grow=3))
        self.setCursor(Qt.CursorShape.ArrowCursor)
        common.styled(self, role="diff_header")

    def show_for(self, file: FileDiff, is_folded: bool, is_viewed: bool) -> None:
        self.viewed.setChecked(is_viewed)
        if self._shown == (file, is_folded):
            return
        self.file, self._shown = file, (file, is_folded)
        remark = diffs.remark(file.span, file.change.renamed_from)
        self._remark.setText({"changed": "", "made": tr("new")}.get(remark, sentence(remark)))
        self.name.setText(file.path)
        self.name.setToolTip(common.tip(file.path))
        self.arrow.setText("▸" if is_folded else "▾")
        self.arrow.setAccessibleName(tr("Show or hide {path}", path=file.path))
        self.viewed.setAccessibleName(tr("Viewed {path}", path=file.path))
