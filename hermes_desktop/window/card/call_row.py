"""One tool call in a card's activity: a line that opens to show what went in and what came out."""

import json
import time
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from agent.system.long_output import readable
from board.cards import CardSummary, transcripts
from board.cards.messages import Call
from board.runs import edits
from board.statuses import Status
from hermes_desktop.window.card.undo_dialog import undo
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

LIVE_CHARACTERS = 8_000
OPENERS = (*common.ENTER, Qt.Key.Key_Space)
_LINES = {Qt.Key.Key_Up: -3, Qt.Key.Key_Down: 3}


def arguments_of(call: Call) -> str:
    """The arguments that the call's title does not already show."""
    lines = []
    for name, value in json.loads(call.arguments).items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        if name == "command":
            lines.append(f"$ {text}")
        elif not call.title.endswith(text):
            lines.append(f"{name}:\n{text.rstrip()}" if "\n" in text else f"{name}: {text}")
    return "\n".join(lines)


class CallRow(QWidget):
    selected = Signal(bool)  # Whether any of its text is.

    def __init__(self, controller: BoardController, card: CardSummary, call_id: int) -> None:
        super().__init__()
        self._controller, self._store, self._card = controller, controller.store, card
        self._call = transcripts.call(controller.store, call_id)
        self._undo: QWidget | None = None
        self._live, self._running = "", False
        self._chosen: bool | None = None  # Open or closed, once the person has said.
        self._arrow = common.button("▸", self.toggle, "arrow", tr("Show or hide this step's details"))
        self._arrow.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab would stop at every step; arrow keys reach the row.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title = common.Line(role="muted")
        self._time = common.label("", "small")
        self.details: TextView | None = None
        self._box: QWidget | None = None
        self._layout = common.stack(common.row(self._arrow, self.title, self._time, gap=6, grow=1), gap=6)
        self.setLayout(self._layout)
        self.title.setCursor(Qt.CursorShape.PointingHandCursor)
        self._show_call(card.status is Status.RUNNING)

    @property
    def is_finished(self) -> bool:
        return self._call.state == "finished"

    def refresh(self, card_runs: bool) -> None:
        self._call = transcripts.call(self._store, self._call.id)
        self._show_call(card_runs)

    def _show_call(self, card_runs: bool) -> None:
        call = self._call
        self._running = card_runs and call.state == "started"
        self.title.setText(sentence(call.title))
        self.setAccessibleName(self.title.text())
        common.styled(self.title, role="bad" if call.failed else "" if self._running else "muted")
        self.tick()
        self._show()

    def tick(self) -> None:
        call = self._call
        if self._running and call.started_at:
            self._time.setText(card_wording.duration(int(time.time() - call.started_at)))
        elif call.state != "finished":
            self._time.setText(tr("stopped") if call.state == "started" else tr("waits"))
        else:
            took = call.finished_at - call.started_at if call.finished_at and call.started_at else 0
            facts = [tr("failed") if call.failed else "", card_wording.duration(took) if took >= 0.1 else ""]
            self._time.setText(" · ".join(filter(None, facts)))

    def add_output(self, text: str) -> None:
        self._live = (self._live + text)[-LIVE_CHARACTERS:]
        self._show()

    def toggle(self) -> None:
        self._chosen = not self._is_open
        self._show()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.childAt(event.position()) is self.title:
            self.toggle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in OPENERS and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self.toggle()
        elif not self._scroll(_LINES.get(Qt.Key(event.key()), 0)):
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(theme.colour("accent"))
                painter.drawRoundedRect(QRectF(0.5, 0.5, self.width() - 1, self.title.geometry().bottom()), 4, 4)

    def _scroll(self, lines: int) -> bool:
        """Its details, if they have further to go."""
        if not (self._is_open and self.details):
            return False
        bar = self.details.verticalScrollBar()
        before = bar.value()
        bar.setSliderPosition(before + lines * bar.singleStep())
        return bar.value() != before

    @property
    def _is_open(self) -> bool:
        if self._chosen is None and self.details and self.details.textCursor().hasSelection():
            return True
        return bool(self._running and self._live) if self._chosen is None else self._chosen

    def _show(self) -> None:
        self._arrow.setText("▾" if self._is_open else "▸")
        if self._is_open and self.details is None:
            self.details = TextView(role="code", tallest=220, follows=self._running)
            self.details.copyAvailable.connect(self.selected)
            self._box = common.frame("box", common.stack(self.details, margins=(10, 8, 4, 8)))
            self._layout.addWidget(self._box)
        if self._is_open and not self._undo and (first := edits.first_of(self._store, self._card.root, self._call.id)):
            undo_from_here = partial(undo, self._controller, self, self._card, first)
            self._undo = common.button(tr("Undo from here"), undo_from_here, "link")
            self._layout.addWidget(self._undo)
        if self._undo:
            self._undo.setVisible(self._is_open)
        if self._box and self.details:
            self._box.setVisible(self._is_open)
            output = self._call.result if self.is_finished else readable(self._live)
            self.details.set_text("\n".join(filter(None, [arguments_of(self._call), output.rstrip()])))
