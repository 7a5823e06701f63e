"""A list of skills: each one's name, its marks, and its description or what is wrong with it."""

from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording import lesson_wording
from hermes_desktop.wording.language import sentence, tr
from skills.library.skill_index import Skill


class Row(NamedTuple):
    name: str
    marks: str
    marks_colour: str
    about: str
    is_broken: bool
    is_off: bool


class SkillList(QListWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.setAccessibleName(tr("Skills"))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setItemDelegate(_Painter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentTextChanged.connect(self.chosen)

    def show_skills(self, skills: list[Skill], current: str | None) -> None:
        at = next((at for at, skill in enumerate(skills) if skill.name == current), -1)
        self.show_rows(list(map(_row, skills)), at)

    def show_rows(self, rows: list[Row], current: int) -> None:
        names, scrolled = [row.name for row in rows], self.verticalScrollBar().value()
        self.blockSignals(True)
        if names != [row.name for row in self.rows]:
            self.clear()
            self.rows = rows
            self.addItems(names)
            self.verticalScrollBar().setValue(scrolled)
        self.rows = rows
        self.setCurrentRow(current)
        self.blockSignals(False)
        self.viewport().update()


def _row(skill: Skill) -> Row:
    marks, colour = " · ".join(lesson_wording.marks(skill)), "amber" if skill.state == "stale" else "muted"
    about = sentence(skill.problem or "") or skill.description
    return Row(skill.name, marks, colour, about, bool(skill.problem), bool(skill.unusable_reason))


class _Painter(QStyledItemDelegate):
    def __init__(self, view: SkillList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: common.Index) -> QSize:
        return QSize(100, 52)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: common.Index) -> None:
        row, box = self._view.rows[index.row()], option.rect.adjusted(0, 1, -4, -1)
        is_current = index.row() == self._view.currentRow()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_current or option.state & QStyle.StateFlag.State_MouseOver:
            theme.fill(painter, box, "tint" if is_current else "subtle", 6)

        def write(
            words: str, top: int, colour: str, size: int, weight: int = 400, spare: int = 0, right: bool = False
        ) -> int:
            painter.setFont(theme.font(size, weight))
            painter.setPen(theme.colour(colour))
            area, metrics = box.adjusted(10, top, -10 - spare, 0), painter.fontMetrics()
            shown = metrics.elidedText(words, Qt.TextElideMode.ElideRight, area.width())
            side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
            painter.drawText(area, side | Qt.TextFlag.TextSingleLine, shown)
            return metrics.horizontalAdvance(shown)

        taken = write(row.marks, 9, row.marks_colour, 11, right=True)
        write(row.name, 7, "muted" if row.is_off else "text", 13, 500, spare=taken + 6)
        write(row.about, 27, "red" if row.is_broken else "muted", 12)
        painter.restore()
