"""A card's diff, file by file. A click on a line begins a comment about it."""

from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QTextBlock, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame

from agent.workspace.checkpoints import diffs
from board.cards import CardSummary, copies
from board.runs import edits
from board.runs.edits import Span
from hermes_desktop.window.card.card_fields import Picker
from hermes_desktop.window.card.undo_dialog import undo
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.window.widgets.change_views import Lines
from hermes_desktop.wording.language import sentence, tr

PAGE = 40
OPEN_AT_FIRST = 6
OPEN_BYTES = 40_000
_COLOURS = {
    "Keyword": "purple",
    "Literal.String": "amber",
    "Literal.Number": "accent",
    "Comment": "muted",
    "Name.Function": "accent",
    "Name.Class": "accent",
}


class _Code(Lines):
    clicked = Signal(int)

    def __init__(self, path: str) -> None:
        self._path = path
        super().__init__(role="code")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        is_plain_click = not (self.textCursor().hasSelection() or self.anchorAt(at))
        super().mouseReleaseEvent(event)
        if is_plain_click and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.cursorForPosition(at).blockNumber())

    def _fill(self, shown: str) -> None:
        from pygments.lexers import get_lexer_for_filename  # It takes a tenth of a second, which a start need not.

        super()._fill(shown)
        with suppress(ValueError):  # No language is known by that name.
            lexer = get_lexer_for_filename(self._path)
            cursor, block = QTextCursor(self.document()), self.document().begin()
            cursor.beginEditBlock()
            while block.isValid() and block.blockNumber() < 1000:
                for at, kind, piece in lexer.get_tokens_unprocessed(f"{block.text()[2:300]}\n"):
                    colours = (colour for name, colour in _COLOURS.items() if str(kind).startswith(f"Token.{name}"))
                    if colour := next(colours, None):
                        style = QTextCharFormat()
                        style.setForeground(theme.colour(colour))
                        cursor.setPosition(_position(block, at))
                        cursor.setPosition(_position(block, at + len(piece)), QTextCursor.MoveMode.KeepAnchor)
                        cursor.mergeCharFormat(style)
                block = block.next()
            cursor.endEditBlock()


def _position(block: QTextBlock, at: int) -> int:
    """Of a character of the code after a line's sign, in Qt's units."""
    return block.position() + min(2 + len(block.text()[2:300][:at].encode("utf-16-le")) // 2, block.length() - 1)


class FileDiff(QFrame):
    line_chosen = Signal(str)

    def __init__(self, controller: BoardController, path: str, span: Span) -> None:
        super().__init__()
        self._controller, self.path, self.span = controller, path, span
        self._lines: list[diffs.Line] = []
        self.code = _Code(path)
        self.code.hide()
        self.code.clicked.connect(self._clicked)
        self._arrow = common.button("▸", self.toggle, "arrow", tr("Show or hide {path}", path=path))
        name, self.remark = common.Line(path, "strong"), common.Line(sentence(diffs.remark(span)), "small")
        head = common.row(self._arrow, common.stack(name, self.remark, gap=1), gap=6, margins=(8, 0, 8, 0), grow=1)
        self.setLayout(common.stack(head, self.code, gap=6, margins=(1, 7, 1, 7)))
        common.styled(self, role="box")

    def toggle(self) -> None:
        if opening := self.code.isHidden():
            found = diffs.lines(self._controller.home, self.span)
            self._lines = found or []
            shown = "\n".join(line.sign + line.text.replace("\u2029", " ") for line in self._lines)
            unreadable = tr("Binary, or too large to compare")
            self.code.set_text(unreadable if found is None else shown or tr("Its lines are the same"))
            added, removed = (sum(line.sign == sign for line in self._lines) for sign in "+-")
            counts = f" · +{added} −{removed}" if self._lines else ""
            self.remark.setText(sentence(diffs.remark(self.span)) + counts)
        self.code.setVisible(opening)
        self._arrow.setText("▾" if opening else "▸")

    def _clicked(self, at: int) -> None:
        if at < len(self._lines) and (line := self._lines[at]).number:
            template = tr("{path}, old line {number}" if line.sign == "-" else "{path}, line {number}")
            where = template.format(path=self.path, number=line.number)
            self.line_chosen.emit(f"{where} (`{line.text.strip()[:80]}`): ")


class Changes(common.Scroller):
    line_chosen = Signal(str)

    def __init__(self, controller: BoardController) -> None:
        self._list, self.limits = common.stack(), common.paragraph("", "small")
        self._hint, self._more = common.Line(role="small"), common.button(tr("Show more"), self._show_more, "link")
        self._undo = common.button(tr("Undo all"), self._undo_all)
        self._redo = common.button(tr("Redo"), self._redo_last)
        head = common.row(self._hint, self._redo, self._undo, gap=6, grow=0)
        self.part = common.named(Picker(), tr("Whose changes"))
        self.part.activated.connect(self._choose_part)
        super().__init__(
            common.stack(self.part, head, self._list, self._more, self.limits, None, margins=(0, 12, 8, 8))
        )
        self._controller, self._wanted = controller, PAGE
        self._card: CardSummary | None = None
        self._shown: object = None
        self._filled = 0
        self.files: list[FileDiff] = []

    def show_for(self, card: CardSummary) -> None:
        store = self._controller.store
        is_same = self._card is not None and self._card.id == card.id
        self._card, self._wanted = card, self._wanted if is_same else PAGE
        steps = {step.id: step for step in diffs.parts(store, card)}
        step = steps.get(self.part.currentData()) if is_same else None
        parts = [(None, tr("The whole plan")), *((each.id, f"#{each.id} {each.title}") for each in steps.values())]
        common.offer(self.part, parts, step and step.id).setVisible(bool(steps))
        last_edit = edits.last_id(store, card.root), card.files, copies.find(store, card.root)
        if self._shown == (shown := (card.id, card.status, card.delivery, last_edit, self._wanted, step and step.id)):
            return
        self._shown = shown

        def compare(_: object = None) -> tuple[dict[str, Span], str]:
            return diffs.of(store, step or card, only_its_own=bool(step)), sentence(diffs.footnote(store, card))

        def show(found: tuple[dict[str, Span], str]) -> None:
            if self._shown == shown:
                self._fill(card, *found)

        def failed(message: str) -> None:
            self._controller.toast(message)
            show(({}, tr("Its copy cannot be read.")))

        if not card.has_copy:
            show(compare())
            return
        if self._filled != card.id:
            self._fill(card, {}, "")
            self._hint.setText(tr("Comparing…"))
        self._controller.run(compare, show, failed, background=True)

    def invalidate(self) -> None:
        """The person may have edited a copy's files."""
        if self._card and self._card.has_copy:
            self._shown = None

    def _fill(self, card: CardSummary, spans: dict[str, Span], footnote: str) -> None:
        store, workspace = self._controller.store, card.workspace or ""
        is_delivered, self._filled = bool(card.has_copy and card.accepted), card.id
        self._hint.setText(tr("Click a line to comment on it.") if spans else tr("No changes."))
        self._undo.setVisible(bool(spans) and not is_delivered and self.part.currentData() in (None, card.id))
        undone = edits.spans(store, card.root, workspace, edits.last_undo(store, card.root) or 2**62)
        self._redo.setVisible(bool(undone))
        self._more.setVisible(len(spans) > self._wanted)
        self.limits.setText(footnote)
        common.clear(self._list)
        self.files = [FileDiff(self._controller, path, span) for path, span in list(spans.items())[: self._wanted]]
        for at, file in enumerate(self.files):
            self._list.addWidget(file)
            file.line_chosen.connect(self.line_chosen)
            is_small = all(side.size < OPEN_BYTES for side in (file.span.before, file.span.after) if side)
            if at < OPEN_AT_FIRST and is_small:
                file.toggle()

    def _choose_part(self) -> None:
        if self._card:
            self.show_for(self._card)

    def _show_more(self) -> None:
        self._wanted += PAGE
        if self._card:
            self.show_for(self._card)

    def _undo_all(self) -> None:
        if self._card:
            undo(self._controller, self, self._card)

    def _redo_last(self) -> None:
        if self._card and (first := edits.last_undo(self._controller.store, self._card.root)):
            undo(self._controller, self, self._card, first)
