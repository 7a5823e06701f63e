"""The comments in a diff: where each is, and the one that is being written, which is stored as it is typed."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QCoreApplication, QObject, Signal
from PySide6.QtGui import QTextCursor

from board.cards import line_comments
from board.cards.line_comments import LineComment
from hermes_desktop.window import drafts
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.diff.canvas import Attached
from hermes_desktop.window.diff.comment_box import CommentBox
from hermes_desktop.window.diff.file_diff import NEW, OLD
from hermes_desktop.window.diff.loading import Place
from hermes_desktop.window.diff.view import DiffView
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import tr


class Comments(QObject):
    drafts_changed = Signal()
    rearranged = Signal()  # `attached` gives something else now.

    def __init__(self, controller: BoardController, view: DiffView) -> None:
        super().__init__(view)
        self._controller, self._view = controller, view
        self._card = 0
        self._is_saving = False
        self.boxes: list[CommentBox] = []
        self.editing: CommentBox | None = None
        self.moved: dict[int, Place] = {}
        self._timer = common.timer(self, drafts.DELAY_MS, self.save, once=True)
        view.comment_requested.connect(self._begin)
        controller.draft_savers.append(lambda card_id: card_id != self._card or self.save())
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.save)

    def open(self, card_id: int) -> None:
        self.save()
        for box in self.boxes:
            common.discard(box)
        self._card, self.boxes, self.editing, self.moved = card_id, [], None, {}

    def refresh(self) -> bool:
        """From the state file. Returns whether anything there has changed."""
        if self._is_saving:
            return False
        stored = {comment.id: comment for comment in line_comments.every(self._controller.store, self._card)}
        if stored == {box.comment.id: box.comment for box in self.boxes if box.comment.id}:
            return False
        for box in list(self.boxes):
            now = stored.get(box.comment.id)
            if box is self.editing and (now is None or now.is_sent):
                if not box.comment.id or box.editor.toPlainText() != box.comment.text:
                    box.comment = replace(box.comment, id=0)  # What has been typed becomes a new draft.
                    continue
                self.editing = None
            if now:
                box.comment = stored.pop(now.id)
            else:
                self._remove(box)
        for comment in stored.values():
            self._add(comment)
        self.drafts_changed.emit()
        return True

    def attached(self) -> list[Attached]:
        """A draft that has no line in this diff comes after it, as it will still be sent."""
        found = []
        for box in self.boxes:
            place, comment = self._place(box.comment), box.comment
            if place is None and comment.is_sent:
                box.hide()
                continue
            code = line_comments.quote(self._view.files[place.path].lines[place.side][place.line]) if place else ""
            box.show_at(place.line + 1 if place else None, code != comment.code, box is self.editing)
            found.append(Attached(box, place))
        return found

    def save(self) -> bool:
        """False if what is typed could not be stored."""
        self._timer.stop()
        box = self.editing
        if (
            box is None
            or not (typed := box.editor.toPlainText()).strip()
            or (box.comment.id and typed == box.comment.text)
        ):
            return True
        card, draft = self._card, replace(box.comment, text=typed)

        def saved(comment: LineComment) -> None:
            box.comment = comment
            if comment.id != draft.id:
                self.drafts_changed.emit()

        self._is_saving, finished = True, partial(setattr, self, "_is_saving", False)
        return self._controller.run(lambda actions: actions.review.save_draft(card, draft), saved, finished=finished)

    def _place(self, comment: LineComment) -> Place | None:
        side, file = OLD if comment.is_old else NEW, self._view.files.get(comment.path)
        is_as_it_was = file is not None and file.version(side) == comment.version
        place = Place(comment.path, side, comment.line - 1) if is_as_it_was else self.moved.get(comment.id)
        file = self._view.files.get(place.path) if place else None
        return place if place and file and 0 <= place.line < len(file.lines[place.side]) else None

    def _add(self, comment: LineComment) -> CommentBox:
        box = CommentBox(self._view.viewport(), comment)
        box.edit_requested.connect(partial(self._edit, box))
        box.delete_requested.connect(partial(self._delete, box))
        box.editor.finished.connect(self._finish)
        box.editor.textChanged.connect(self._typed)
        self.boxes.append(box)
        return box

    def _remove(self, box: CommentBox) -> None:
        if box in self.boxes:
            self.boxes.remove(box)
            self.moved.pop(box.comment.id, None)
            common.discard(box)

    def _typed(self) -> None:
        if not self._timer.isActive():  # Not started again, or steady typing would never be stored.
            self._timer.start()

    def _begin(self, place: Place) -> None:
        """Or go on with the draft that the line has."""
        file = self._view.files[place.path]
        box = next((box for box in self.boxes if not box.comment.is_sent and self._place(box.comment) == place), None)
        if box is None and self._finish():
            code = line_comments.quote(file.lines[place.side][place.line])
            box = self._add(LineComment(place.path, place.line + 1, place.side == OLD, code, file.version(place.side)))
        if box:
            self._edit(box)

    def _edit(self, box: CommentBox) -> None:
        if box is not self.editing:
            if not self._finish():
                return
            box.editor.setPlainText(box.comment.text)
            box.editor.moveCursor(QTextCursor.MoveOperation.End)
            self.editing = box
            self.rearranged.emit()
        box.editor.setFocus()
        self._view.reveal_widget(box)

    def _finish(self) -> bool:
        if (box := self.editing) is None:
            return True
        if not box.editor.toPlainText().strip():
            return self._delete(box)
        if not self.save():
            return False
        self.editing = None
        self._view.setFocus()
        self.rearranged.emit()
        return True

    def _delete(self, box: CommentBox) -> bool:
        if box is self.editing:
            self.save()
            self.editing = None
        card, draft = self._card, box.comment
        self._view.setFocus()
        if draft.id:
            if not self._controller.run(lambda actions: actions.review.delete_draft(card, draft.id)):
                self.rearranged.emit()
                return False
            restore = partial(
                self._controller.run, lambda actions: actions.review.save_draft(card, replace(draft, id=0))
            )
            self._controller.toast(tr("Deleted the draft."), Choice(tr("Undo"), restore))
            self.drafts_changed.emit()
        self._remove(box)
        self.rearranged.emit()
        return True
