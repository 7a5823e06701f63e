"""Deleting a profile, and choosing what its boards and cards use instead."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from agent.actions.cards import Actions
from agent.config import config_file, profiles
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import tr, trn


class DeleteProfileDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, name: str, parent: QWidget) -> None:
        others = [other for other in profiles.names(config_file.load(controller.home)) if other != name]
        users = controller.actions.profiles.users_of(name)
        super().__init__(parent, tr("Delete the profile “{name}”?", name=name))
        self._name, self.error = name, common.Message()
        counts = {
            trn("{count} board", "{count} boards", len(users.boards)): users.boards,
            trn("{count} card", "{count} cards", len(users.cards)): users.cards,
            trn("{count} template", "{count} templates", len(users.templates)): users.templates,
        }
        used_by = ", ".join(text for text, found in counts.items() if found)
        about = tr("No board, card or template uses it.")
        if used_by:
            about = tr("It is used by {users}. Its limits and permissions will no longer apply to them.", users=used_by)
        self.about = common.paragraph(about)
        offered = [(None, tr("No profile")), *((other, profiles.title(other)) for other in others)]
        self.replacement = common.offer(QComboBox(), offered)
        instead = common.titled(tr("Use this profile instead"), self.replacement) if used_by else 0
        cancel = common.button(tr("Cancel"), self.reject)
        delete = partial(controller.run, self._delete, lambda _: self.accept(), self.error.say)
        buttons = common.row(cancel, None, common.button(tr("Delete profile"), delete))
        self.lay_out(self.heading, self.about, instead, self.error, None, buttons, gap=12)
        self.setMinimumWidth(480)
        cancel.setFocus()

    def _delete(self, actions: Actions) -> None:
        actions.profiles.delete(self._name, self.replacement.currentData())
