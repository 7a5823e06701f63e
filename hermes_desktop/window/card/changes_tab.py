"""The Changes tab: a card's diff, its files, and the choice of what to compare."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from agent.workspace.checkpoints import diffs
from board.cards import CardSummary, copies
from board.db import key_values
from board.runs import edits, reviews
from hermes_desktop.window.card.card_fields import Picker
from hermes_desktop.window.card.undo_dialog import undo
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.diff import file_tree, loading
from hermes_desktop.window.diff.canvas import Attached
from hermes_desktop.window.diff.comments import Comments
from hermes_desktop.window.diff.file_diff import FileDiff
from hermes_desktop.window.diff.loading import Loaded
from hermes_desktop.window.diff.view import DiffView
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr

TREE_WIDTH = 240
ROOM_FOR_HINT = 640
ROOM_FOR_TREE = 900
ROOM_FOR_SPLIT = 1_080
_VIEW = "window.diff_view"


class _Chooser(Picker):
    """It leaves letters to the comment box."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().strip():
            event.ignore()
        else:
            super().keyPressEvent(event)


class _QuietChooser(_Chooser):
    """Only as wide as what is chosen."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        common.styled(self, role="quiet")
        self.currentIndexChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.currentText()) + 38, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()


class Changes(QWidget):
    drafts_changed = Signal()

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._card: CardSummary | None = None
        self._step: CardSummary | None = None
        self._shown: object = None
        self._is_loading = False
        self._status = ""
        self.files: list[FileDiff] = []

        self.view, self.tree = DiffView(), file_tree.FileTree()
        self.comments = Comments(controller, self.view)
        self.limits = common.paragraph("", "small")
        self.limits.setParent(self.view.viewport())
        self.limits.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.part, self.chooser = _Chooser(tr("Whose changes")), _Chooser(tr("File"))
        self.since, self.mode = _QuietChooser(tr("Which changes")), _QuietChooser(tr("View"))
        common.offer(self.since, [(False, tr("All changes")), (True, tr("Since my last review"))])
        modes = [("split", tr("Split")), ("unified", tr("Unified"))]
        common.offer(self.mode, modes, key_values.get(controller.store, _VIEW))
        self._hint, self.progress = common.Line(role="small"), common.label(role="small")
        self._undo = common.button(tr("Undo all"), self._undo_all, "quiet")
        self._redo = common.button(tr("Redo"), self._redo_last, "quiet")
        self._lay_out()

        self.part.activated.connect(self._choose_diff)
        self.since.activated.connect(self._choose_diff)
        self.mode.activated.connect(self._choose_mode)
        self.chooser.activated.connect(lambda: self.view.go_to(self.chooser.currentData()))
        self.tree.chosen.connect(self.view.go_to)
        self.tree.entered_file.connect(self.view.setFocus)
        self.view.file_reached.connect(self._follow)
        self.view.viewed_toggled.connect(self._toggle_viewed)
        self.comments.rearranged.connect(self._arrange)
        self.comments.drafts_changed.connect(self.drafts_changed)

    def show_for(self, card: CardSummary) -> None:
        store = self._controller.store
        is_same = self._card is not None and self._card.id == card.id
        if not is_same:
            self.comments.open(card.id)
            self.since.setCurrentIndex(0)
        self._card = card
        steps = {step.id: step for step in diffs.parts(store, card)}
        self._step = step = steps.get(self.part.currentData()) if is_same else None
        parts = [(None, tr("The whole plan")), *((each.id, f"#{each.id} {each.title}") for each in steps.values())]
        common.offer(self.part, parts, step and step.id).setVisible(bool(steps))
        if not is_same:
            self._fill(card, Loaded(), tr("Comparing…"))
        if self.comments.refresh():
            self._shown = None  # Their lines have to be found.
            self._arrange()
        self._load()

    def invalidate(self) -> None:
        """The person may have edited a copy's files."""
        if self._card and self._card.has_copy:
            self._shown = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.comments.save()

    def _lay_out(self) -> None:
        self._side = common.frame("diff_side", common.stack(self.tree, margins=(6, 6, 6, 0)))
        self._side.setFixedWidth(TREE_WIDTH)
        controls = self.progress, self._hint, self.since, self.mode, self._redo, self._undo
        bar = common.row(*controls, gap=6, margins=(0, 4, 0, 4), grow=1)
        self._choosers = common.row(self.part, self.chooser, gap=6)
        body = common.frame("diff_body", common.row(self._side, self.view, gap=0, grow=1))
        self.setLayout(common.stack(bar, self._choosers, body, gap=0, grow=2))
        self.setMinimumWidth(10)

    def _fit(self) -> None:
        """Show what there is room for."""
        has_tree, can_split = self.width() >= ROOM_FOR_TREE, self.width() >= ROOM_FOR_SPLIT
        has_hint = self.width() >= ROOM_FOR_HINT
        self._side.setVisible(has_tree and bool(self.files))
        self.chooser.setVisible(not has_tree and len(self.files) > 1)
        self.mode.setVisible(can_split and bool(self.files))
        self._hint.setText(self._status or (f"·  {tr('Click a line number to comment.')}" if has_hint else ""))
        self._choosers.setContentsMargins(0, 0, 0, 0 if self.part.isHidden() and self.chooser.isHidden() else 8)
        if self.view.is_split != (is_split := can_split and self.mode.currentData() == "split"):
            self.view.is_split = is_split
            self.view.arrange()

    def _load(self) -> None:
        """One comparison at a time; what has changed meanwhile is compared next."""
        store, card, step, known = self._controller.store, self._card, self._step, self.files
        if card is None or self._is_loading:
            return
        choice = self._choice()
        state = (
            choice,
            card.status,
            card.delivery,
            card.files,
            edits.last_id(store, card.root),
            copies.find(store, card.root),
        )
        if state == self._shown:
            return
        self._shown, self._is_loading = state, True

        def show(loaded: Loaded, status: str = "") -> None:
            if self._card and choice == self._choice():
                self._fill(self._card, loaded, status)
            else:
                self._shown = None

        def failed(message: str) -> None:
            show(Loaded(footnote=message), tr("Its changes cannot be read."))

        def finished() -> None:
            self._is_loading = False
            self._load()

        self._controller.run(lambda _: loading.load(store, card, step, choice[2], known), show, failed, finished, True)

    def _choice(self) -> tuple[int | None, int | None, bool]:
        return self._card.id if self._card else None, self.part.currentData(), self.since.currentData()

    def _fill(self, card: CardSummary, loaded: Loaded, status: str) -> None:
        store, view, earlier = self._controller.store, self.view, set(self.files)
        if not loaded.has_earlier_review:
            self.since.setCurrentIndex(0)
        self.since.setVisible(loaded.has_earlier_review)
        is_whole = self.part.currentData() in (None, card.id) and not self.since.currentData()
        nothing = tr("Nothing has changed since your last review." if self.since.currentData() else "No changes.")
        self._status = status or ("" if loaded.files else nothing)
        self._undo.setVisible(bool(loaded.files) and is_whole and not (card.has_copy and card.accepted))
        first_undone = edits.last_undo(store, card.root)
        self._redo.setVisible(bool(first_undone and edits.spans(store, card.root, card.workspace or "", first_undone)))
        common.show_text(self.limits, sentence(loaded.footnote))

        self.files, self.comments.moved = loaded.files, dict(loaded.moved)
        view.files, seen = {file.path: file for file in self.files}, reviews.viewed(store, card.id)
        view.viewed = {file.path for file in self.files if seen.get(file.path) == reviews.version(file.span)}
        view.folded = {
            file.path for file in self.files if file.path in (view.folded if file in earlier else view.viewed)
        }
        self.tree.fill(view.files)
        self._show_viewed()
        self._fit()
        self._arrange()

    def _arrange(self) -> None:
        footnote = [Attached(self.limits, None)] if self.limits.text() else []
        self.view.attached = [*self.comments.attached(), *footnote]
        self.view.arrange()

    def _show_viewed(self) -> None:
        viewed = self.view.viewed
        progress = tr("{count} of {total} viewed", count=f"{len(viewed):,}", total=f"{len(self.files):,}")
        common.show_text(self.progress, progress if self.files else "")
        self.tree.mark(viewed)
        names = (
            (file.path, "  ".join(["✓"] * (file.path in viewed) + [file.path, *dict(file_tree.badges(file))]))
            for file in self.files
        )
        common.offer(self.chooser, names, self.chooser.currentData())

    def _follow(self, path: str) -> None:
        self.tree.follow(path)
        if path != self.chooser.currentData():
            self.chooser.setCurrentIndex(self.chooser.findData(path))

    def _toggle_viewed(self, file: FileDiff) -> None:
        """A viewed file folds away, and the next one takes its place."""
        view, card = self.view, self._card
        is_viewed = file.path not in view.viewed
        if card and self._controller.run(lambda act: act.review.mark_viewed(card.id, file.path, file.span, is_viewed)):
            view.viewed ^= {file.path}
            view.folded = view.folded | {file.path} if is_viewed else view.folded - {file.path}
        was_pinned, paths = view.pinned.file is file, list(view.files)
        self._show_viewed()
        view.arrange()
        if was_pinned and file.path in view.viewed and file.path in paths:
            later = (path for path in paths[paths.index(file.path) :] if path not in view.viewed)
            if following := next(later, None):
                view.go_to(following)

    def _choose_diff(self) -> None:
        if self._card:
            self.show_for(self._card)

    def _choose_mode(self) -> None:
        self._controller.run(lambda act: key_values.put(act.store, _VIEW, self.mode.currentData(), durable=False))
        self._fit()

    def _undo_all(self) -> None:
        if self._card:
            undo(self._controller, self, self._card)

    def _redo_last(self) -> None:
        if self._card and (first := edits.last_undo(self._controller.store, self._card.root)):
            undo(self._controller, self, self._card, first)
