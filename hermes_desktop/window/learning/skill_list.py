"""The list on the Skills page: each skill's name, its marks, and its description or what is wrong with it."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording import lesson_wording
from hermes_desktop.wording.language import sentence, tr
from skills.library.skill_index import Skill


class SkillList(QListWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.skills: list[Skill] = []
        self.setAccessibleName(tr("Skills"))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setItemDelegate(_Painter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentTextChanged.connect(self.chosen)

    def show_skills(self, skills: list[Skill], current: str | None) -> None:
        names, scrolled = [skill.name for skill in skills], self.verticalScrollBar().value()
        self.blockSignals(True)
        if names != [skill.name for skill in self.skills]:
            self.clear()
            self.skills = skills
            self.addItems(names)
            self.verticalScrollBar().setValue(scrolled)
        self.skills = skills
        self.setCurrentRow(names.index(current) if current in names else -1)
        self.blockSignals(False)
        self.viewport().update()


class _Painter(QStyledItemDelegate):
    def __init__(self, view: SkillList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: common.Index) -> QSize:
        return QSize(100, 52)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: common.Index) -> None:
        skill, box = self._view.skills[index.row()], option.rect.adjusted(0, 1, -4, -1)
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

        marks = " · ".join(lesson_wording.marks(skill))
        taken = write(marks, 9, "amber" if skill.state == "stale" else "muted", 11, right=True)
        write(skill.name, 7, "muted" if skill.unusable_reason else "text", 13, 500, spare=taken + 6)
        write(sentence(skill.problem or "") or skill.description, 27, "red" if skill.problem else "muted", 12)
        painter.restore()
