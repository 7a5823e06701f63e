"""The Data section: backups, space, checks, and the ways in and out."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout

from agent.actions.cards import Actions
from agent.config import config_file
from agent.config.config_file import Config
from agent.tools import registry
from board import cards
from board.repair import backups, disk_usage
from board.repair.backups import Backup
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.data import data_dialogs, import_export
from hermes_desktop.window.settings.layout import ListPart, Part, described, item_button
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

LISTED = 8


class Transfers(Part):
    def __init__(self, controller: BoardController) -> None:
        about = tr("From Hermes Agent, Trello, a spreadsheet, a checklist or an export.")
        super().__init__(about, tr("Import…"), tr("Export everything…"))
        importer = common.button(tr("Import…"), lambda: import_export.start_import(controller, self.window()))
        export = partial(import_export.export_everything, controller)
        exporter = common.button(tr("Export everything…"), lambda: export(self.window()))
        self.setLayout(described(about, importer, exporter))


class Checks(Part):
    def __init__(self, controller: BoardController) -> None:
        about = tr("The state file, settings, model, sandbox, tray and tools.")
        super().__init__(about, "doctor")
        self._controller, self.button = controller, common.button(tr("Check everything"), self._check)
        self._doubts = common.paragraph("", "warning")
        self.setLayout(common.stack(described(about, self.button), self._doubts))

    def show_config(self, configured: Config) -> None:
        warnings = config_file.warnings(self._controller.home, registry.toolsets())
        common.show_text(self._doubts, "\n".join(map(sentence, warnings)))

    def _check(self) -> None:
        def examine(_: Actions) -> str:
            from hermes_desktop import doctor

            found = doctor.examine(self._controller.home, repair=True, is_in_use=True)
            return "\n".join(f"{doctor.MARKS[check.state]} {tr(check.name)}: {check.text}" for check in found)

        def show(report: str) -> None:
            data_dialogs.Notice(self, tr("Checks"), report).open()

        self.button.setEnabled(False)
        self._controller.run(examine, show, finished=lambda: self.button.setEnabled(True), background=True)


class Backups(ListPart):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller, tr("Back up now"), tr("Restore…"), gap=2)
        maker = common.button(tr("Back up now"), self._back_up)
        picker = common.button(tr("Restore from a file…"), self._pick)
        self.setLayout(common.stack(self._list, common.row(maker, picker, None)))

    def show_config(self, configured: Config) -> None:
        self._show_list([(backup,) for backup in backups.every(self._home)[:LISTED]], self._line)

    def _line(self, backup: Backup) -> QLayout:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.at))
        return _sized(when, backup.size, item_button(tr("Restore…"), when, partial(self._ask, backup.path)))

    def _back_up(self) -> None:
        self._change(lambda actions: backups.make(actions.store, "manual"), background=True)

    def _pick(self) -> None:
        dialogs.file_dialog(self, tr("Restore from a file…"), dialogs.FILE, lambda path: self._ask(Path(path))).open()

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
        super().__init__(tr("Delete permanently…"), tr("The largest cards"))
        self._controller, self._list = controller, common.stack(gap=2)
        self.setLayout(common.stack(common.Line(str(controller.home.root), "small"), self._list))
        controller.feed.removed.connect(self._measure)

    def showEvent(self, event: QShowEvent) -> None:
        self._measure()

    def _measure(self) -> None:
        if self.isVisible():
            self._controller.run(lambda actions: disk_usage.measure(actions.store, LISTED), self._show, background=True)

    def _show(self, found: disk_usage.Space) -> None:
        common.fill(self._list, (_sized(name, size) for name, size in list(found.parts.items())[:LISTED]))
        if found.cards:
            self._list.addLayout(common.stack(8, common.label(tr("The largest cards"), "caption")))
        for usage in found.cards:
            remover = item_button(tr("Delete permanently…"), f"#{usage.card}", partial(self._remove, usage.card))
            self._list.addLayout(_sized(f"#{usage.card} {usage.title}", usage.stored + usage.files, remover))

    def _remove(self, card_id: int) -> None:
        ask = partial(data_dialogs.remove, self._controller, self)
        self._controller.run(lambda actions: cards.get(actions.store, card_id), ask)


def _sized(name: str, size: int, *buttons: common.Part) -> QLayout:
    return common.row(common.Line(name), common.label(card_wording.size(size), "muted"), *buttons, grow=0)
