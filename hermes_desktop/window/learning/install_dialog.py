"""Installing skills: the source is fetched and shown first, and nothing is installed unseen."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QLineEdit, QWidget

from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import sentence, tr
from skills.library import document, skill_index, sources
from skills.library.folders import MAIN, Files
from skills.proposals import cautions, changes

Fetched = tuple[dict[str, Files], dict[str, list[str]], list[str]]  # Skills, the cautions on each, and remarks.


class InstallDialog(QDialog):
    installed = Signal(object)  # A list of names.

    def __init__(self, controller: BoardController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._from = controller, ""
        self._found: dict[str, Files] = {}
        self.boxes: dict[str, QCheckBox] = {}
        self.source = QLineEdit(placeholderText=tr("A git URL, a folder or a zip"))
        self.source.setAccessibleName(tr("Source"))
        self.source.returnPressed.connect(self.look)
        self.looker = common.button(tr("Look"), self.look)
        self.installer = common.button(tr("Install"), self._install, "primary")
        self.installer.setEnabled(False)
        self.status, self._list = common.label("", "muted", wrap=True), common.stack(gap=10)
        pickers = (
            common.button(tr("Folder…"), lambda: self._browse(True)),
            common.button(tr("Zip…"), lambda: self._browse(False)),
        )
        about = common.label(
            tr("A skill tells the agent what to do. Install only those that you trust."), "muted", wrap=True
        )
        self.setLayout(
            common.stack(
                common.label(tr("Install skills"), "heading"),
                about,
                common.row(self.source, self.looker, *pickers, gap=6),
                self.status,
                common.Scroller(common.stack(self._list, None)),
                common.row(common.button(tr("Cancel"), self.reject), None, self.installer),
                margins=(22,) * 4,
            )
        )
        self.setWindowTitle(tr("Install skills"))
        self.resize(600, 520)

    def look(self) -> None:
        if (source := self.source.text().strip()) and self.looker.isEnabled():
            self._from = source
            self._show(({}, {}, []), tr("Looking…"))
            self.looker.setEnabled(False)
            self._controller.aside(lambda: _fetch(source), self._fetched)

    def _fetched(self, fetched: Fetched | str | None) -> None:
        self.looker.setEnabled(True)
        if isinstance(fetched, tuple):
            self._show(fetched, "\n".join(map(sentence, fetched[2][:8])))
        else:
            self._show(({}, {}, []), fetched or "")
            common.styled(self.status, role="bad")

    def _show(self, fetched: Fetched, status: str) -> None:
        self._found, warnings, _ = fetched
        common.styled(self.status, role="muted").setText(status)
        common.clear(self._list)
        self.boxes = {}
        for name, files in self._found.items():
            is_taken = (own := skill_index.find(self._controller.store, name)) is not None and own.state != "removed"
            box = self.boxes[name] = QCheckBox(
                common.literal(tr("{name} (replaces yours)", name=name) if is_taken else name)
            )
            box.setChecked(not is_taken)
            lines = [
                common.Line(document.read(files[MAIN]).description, "muted"),
                *(TextView(sentence(each), "warning") for each in warnings[name]),
            ]
            self._list.addLayout(common.stack(box, common.stack(*lines, gap=2, margins=(24, 0, 0, 0)), gap=2))
        self.installer.setEnabled(bool(self._found))

    def _install(self) -> None:
        chosen = {name: files for name, files in self._found.items() if self.boxes[name].isChecked()}
        try:
            self._controller.actions.skills.install(chosen, self._from, replace=True)
        except Problem as problem:
            common.styled(self.status, role="bad").setText(sentence(str(problem)))
            return
        self._show(({}, {}, []), "")
        self.accept()
        self.installed.emit(list(chosen))

    def _browse(self, folder: bool) -> None:
        dialog = QFileDialog(self, tr("Install skills from"), "", "" if folder else tr("Skills (*.zip SKILL.md)"))
        dialog.setFileMode(QFileDialog.FileMode.Directory if folder else QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(self.source.setText)
        dialog.fileSelected.connect(self.look)
        dialog.open()


def _fetch(source: str) -> Fetched | str:
    try:
        found, remarks = sources.fetch(source)
    except Problem as problem:
        return sentence(str(problem))
    return found, {name: cautions.of(changes.between(name, {}, files), []) for name, files in found.items()}, remarks
