"""The Data section: backups, space, checks, and the ways in and out."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QLayout

from agent.config import config_file
from agent.config.config_file import Config
from agent.tools import registry
from board import cards
from board.repair import backups, disk_usage
from board.repair.backups import Backup
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.data import data_dialogs, import_export
from hermes_desktop.window.settings.parts import Part
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

LISTED = 8


class Transfers(Part):
    def __init__(self, controller: BoardController) -> None:
        about = tr("From Hermes Agent, Trello, a spreadsheet, a checklist or an export.")
        super().__init__(about, tr("Import…"), tr("Export everything…"))
        importer = common.button(tr("Import…"), lambda: import_export.start_import(controller, self.window()))
        exporter = common.button(
            tr("Export everything…"), lambda: import_export.export_everything(controller, self.window())
        )
        self.setLayout(_beside(about, importer, exporter))


class Checks(Part):
    def __init__(self, controller: BoardController) -> None:
        about = tr("The state file, settings, model, sandbox, tray and tools.")
        super().__init__(about, "doctor")
        self._controller, self.button = controller, common.button(tr("Check everything"), self._check)
        self._doubts = common.label("", "warning", wrap=True)
        self.setLayout(common.stack(_beside(about, self.button), self._doubts))

    def show_config(self, configured: Config) -> None:
        self._doubts.setText(
            "\n".join(map(sentence, config_file.warnings(self._controller.store.home, registry.toolsets())))
        )
        self._doubts.setVisible(bool(self._doubts.text()))

    def _check(self) -> None:
        def examine() -> str:
            from hermes_desktop import doctor

            found = doctor.examine(self._controller.store.home, repair=True, is_in_use=True)
            return "\n".join(f"{doctor.MARKS[each.state]} {tr(each.name)}: {each.text}" for each in found)

        def show(text: str | None) -> None:
            self.button.setEnabled(True)
            if text:
                data_dialogs.Notice(self, tr("Checks"), text).open()

        self.button.setEnabled(False)
        self._controller.aside(examine, show)


class Backups(Part):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(tr("Back up now"), tr("Restore…"))
        self._controller = controller
        self._shown: list[Backup] | None = None
        self._list = common.stack(gap=2)
        buttons = (
            common.button(tr("Back up now"), self._back_up),
            common.button(tr("Restore from a file…"), self._pick),
        )
        self.setLayout(common.stack(self._list, common.row(*buttons, None)))

    def show_config(self, configured: Config) -> None:
        if (found := backups.every(self._controller.store.home)[:LISTED]) != self._shown:
            self._shown = found
            common.clear(self._list)
            for each in found:
                when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.at))
                restorer = common.button(tr("Restore…"), partial(self._ask, each.path), "quiet")
                restorer.setAccessibleName(f"{tr('Restore…')} {when}")
                self._list.addLayout(_sized(when, each.size, restorer))

    def _back_up(self) -> None:
        self._controller.aside(partial(backups.make, self._controller.store, "manual"), lambda _: self.changed.emit())

    def _pick(self) -> None:
        dialog = QFileDialog(self, tr("Restore from a file…"))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda path: self._ask(Path(path)))
        dialog.open()

    def _ask(self, path: Path) -> None:
        about = tr(
            "The board goes back to {name}. Running cards stop, and schedules are paused."
            " The present state is set aside, and can be restored in turn.",
            name=path.name,
        )
        restore = Choice(tr("Restore"), partial(self._controller.restore_requested.emit, path))
        data_dialogs.Notice(self, tr("Restore this backup?"), about, restore).open()


class Space(Part):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(tr("Remove for good…"), tr("The largest cards"))
        self._controller, self._list = controller, common.stack(gap=2)
        self.setLayout(common.stack(common.Line(str(controller.store.home.root), "small"), self._list))
        controller.feed.removed.connect(self._measure)

    def showEvent(self, event: QShowEvent) -> None:
        self._measure()

    def _measure(self) -> None:
        if self.isVisible():
            self._controller.aside(partial(disk_usage.measure, self._controller.store, LISTED), self._show)

    def _show(self, found: disk_usage.Space | None) -> None:
        common.clear(self._list)
        if found is None:
            return
        for name, size in list(found.parts.items())[:LISTED]:
            self._list.addLayout(_sized(name, size))
        if found.cards:
            self._list.addLayout(common.stack(8, common.label(tr("The largest cards"), "caption")))
        for each in found.cards:
            remover = common.button(tr("Remove for good…"), partial(self._remove, each.card), "quiet")
            remover.setAccessibleName(f"{tr('Remove for good…')} #{each.card}")
            self._list.addLayout(_sized(f"#{each.card} {each.title}", each.stored + each.files, remover))

    def _remove(self, card_id: int) -> None:
        self._controller.act(
            lambda actions: data_dialogs.remove(self._controller, self, cards.get(actions.store, card_id))
        )


def _beside(about: str, *buttons: common.Part) -> QLayout:
    line = common.row(common.label(about, "small", wrap=True), *buttons)
    line.setStretch(0, 1)
    return line


def _sized(name: str, size: int, *buttons: common.Part) -> QLayout:
    line = common.row(common.Line(name), common.label(card_wording.size(size), "muted"), *buttons)
    line.setStretch(0, 1)
    return line
