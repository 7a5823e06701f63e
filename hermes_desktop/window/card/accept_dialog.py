"""Accepting a card with a message of the person's, without some files, or in spite of its check or unsent comments."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from agent.actions.cards import Actions
from agent.workspace.accepting import commit_messages
from agent.workspace.checkpoints import diffs
from board import cards
from board.cards import boards, copies, line_comments, plans, workflow
from board.cards.merge_queue import Options
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import sentence, tr, trn


class AcceptDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, parent: QWidget, card_id: int, is_override: bool) -> None:
        store = controller.store
        self._card = card = cards.get(store, card_id)
        super().__init__(parent, tr("Accept #{id} anyway" if is_override else "Accept #{id}").format(id=card_id))
        self._controller, self._is_override, self._default = controller, is_override, ""
        self.message, self.files = QPlainTextEdit(), QListWidget()
        self.message.setTabChangesFocus(True)
        self.message.setFixedHeight(96)
        modes = ((mode, sentence(text)) for mode, text in boards.ACCEPTING.items())
        self.mode = common.offer(QComboBox(), modes, boards.settings(store, card.board_id).accepting)
        self._delivers = card.has_copy and not plans.passes_on(store, card)
        parts: list[common.Part] = [self.heading, common.Line(card.title, "muted")]
        if is_override:
            failed = workflow.needs_override(store, card)
            why = f"{sentence(failed.cause)}." if failed else sentence(card.warning or "")
            parts.append(common.paragraph(f"{why} {tr('No check is run, so this may break your work.')}", "bad"))
        if unsent := len(line_comments.drafts(store, card_id)):
            warning = trn(
                "The agent has not seen your {count} comment on a line. To have it addressed, send the card back.",
                "The agent has not seen your {count} comments on lines. To have them addressed, send the card back.",
                unsent,
            )
            parts.append(common.paragraph(warning, "warning"))
        if self._delivers and card.branch:
            parts += [common.titled(tr("Commit message"), self.message), common.titled(tr("How"), self.mode)]
        parts.append(common.titled(tr("Files to include"), self.files) if self._delivers else None)
        self.error = common.Message()
        self.accepter = common.button(tr("Accept anyway") if is_override else tr("Accept"), self._accept, "primary")
        cancel = common.button(tr("Cancel"), self.reject)
        self.lay_out(*parts, self.error, common.row(None, cancel, self.accepter), gap=10)
        (cancel if is_override else self.accepter).setDefault(True)
        cancel.setFocus()
        self.resize(540, 520 if self._delivers else 200)
        if self._delivers:
            self.accepter.setEnabled(False)
            self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)  # Until the reading has come back.
            controller.run(self._read, self._fill, self.error.say, self._has_read, background=True)

    def _read(self, actions: Actions) -> tuple[list[str], str]:
        copy = copies.find(actions.store, self._card.id)
        message = commit_messages.default(actions.store, self._card, copy) if copy and copy.branch else ""
        return list(diffs.of(actions.store, self._card)), message

    def _fill(self, found: tuple[list[str], str]) -> None:
        paths, self._default = found
        self.message.setPlainText(self._default)
        for path in paths:
            QListWidgetItem(path, self.files).setCheckState(Qt.CheckState.Checked)
        self.accepter.setEnabled(True)

    def _has_read(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose) if self.isVisible() else self.deleteLater()

    def _accept(self) -> None:
        items = (self.files.item(row) for row in range(self.files.count()))
        without = [item.text() for item in items if item.checkState() is not Qt.CheckState.Checked]
        typed, has_a_branch = self.message.toPlainText(), self._delivers and self._card.branch
        message = typed if has_a_branch and typed != self._default else None
        options = Options(self.mode.currentData() if has_a_branch else None, self._is_override, message, without)
        self._controller.run(
            lambda actions: actions.accepting.accept(self._card.id, options), lambda _: self.accept(), self.error.say
        )
