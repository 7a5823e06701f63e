"""Installing skills: the source is fetched and shown first, and nothing is installed unseen."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import sentence, tr
from skills.library import document, skill_index, sources
from skills.library.folders import MAIN, Files
from skills.proposals import cautions, changes

Fetched = tuple[dict[str, Files], dict[str, list[str]], list[str]]  # Skills, the cautions on each, and remarks.


class InstallDialog(dialogs.Dialog):
    installed = Signal(object)  # A list of names.

    def __init__(self, controller: BoardController, parent: QWidget) -> None:
        super().__init__(parent, tr("Install skills"), is_reused=True)
        self._controller, self._from = controller, ""
        self._found: dict[str, Files] = {}
        self.boxes: dict[str, QCheckBox] = {}
        self.source = common.field(tr("A git URL, a folder or a zip"), tr("Source"))
        self.source.returnPressed.connect(self.look)
        self.looker = common.button(tr("Preview"), self.look)
        self.installer = common.button(tr("Install"), self._install, "primary")
        self.installer.setEnabled(False)
        self.status, self._list = common.paragraph("", "muted"), common.stack(gap=10)
        folder = common.button(tr("Folder…"), partial(self._browse, dialogs.FOLDER))
        archive = common.button(tr("Zip…"), partial(self._browse, dialogs.FILE, tr("Skills (*.zip SKILL.md)")))
        about = common.paragraph(tr("A skill tells the agent what to do. Install only those that you trust."), "muted")
        source = common.row(self.source, self.looker, folder, archive, gap=6)
        buttons = common.row(common.button(tr("Cancel"), self.reject), None, self.installer)
        self.lay_out(self.heading, about, source, self.status, common.Scroller(common.stack(self._list, None)), buttons)
        self.resize(600, 520)

    def look(self) -> None:
        if (source := self.source.text().strip()) and self.looker.isEnabled():
            self._from = source
            self._show(({}, {}, []), tr("Looking…"))
            self.looker.setEnabled(False)
            finished = partial(self.looker.setEnabled, True)
            self._controller.run(lambda _: _fetch(source), self._show, self._refuse, finished, background=True)

    def _refuse(self, message: str) -> None:
        common.styled(self.status, role="bad").setText(message)

    def _show(self, fetched: Fetched, status: str = "") -> None:
        self._found, warnings, remarks = fetched
        common.styled(self.status, role="muted").setText(status)
        common.clear(self._list)
        self.boxes = {}
        if remarks:
            self._list.addWidget(TextView("\n".join(map(sentence, remarks)), "muted", tallest=160))
        for name, files in self._found.items():
            is_taken = (own := skill_index.find(self._controller.store, name)) is not None and own.state != "removed"
            title = tr("{name} (replaces yours)", name=name) if is_taken else name
            box = self.boxes[name] = common.check_box(common.literal(title), not is_taken)
            about = common.Line(document.read(files[MAIN]).description, "muted")
            notes = (TextView(sentence(warning), "warning") for warning in warnings[name])
            self._list.addLayout(common.stack(box, common.stack(about, *notes, gap=2, margins=(24, 0, 0, 0)), gap=2))
        self.installer.setEnabled(bool(self._found))

    def _install(self) -> None:
        chosen = {name: files for name, files in self._found.items() if self.boxes[name].isChecked()}
        run = partial(self._controller.run, failure=self._refuse)
        if run(lambda actions: actions.skills.install(chosen, self._from, replace=True)):
            self._show(({}, {}, []))
            self.accept()
            self.installed.emit(list(chosen))

    def _browse(self, mode: dialogs.Mode, kinds: str = "") -> None:
        dialog = dialogs.file_dialog(self, tr("Install skills from"), mode, self.source.setText, kinds=kinds)
        dialog.fileSelected.connect(self.look)
        dialog.open()


def _fetch(source: str) -> Fetched:
    found, remarks = sources.fetch(source)
    warnings = {name: cautions.of(changes.between(name, {}, files), []) for name, files in found.items()}
    return found, warnings, remarks
