"""The panel's first tab: the card's report, and the files that it made."""

from functools import partial
from pathlib import Path, PurePath

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame

from board.cards import Card
from board.runs import changed_files
from board.statuses import Status
from hermes_desktop.window.card import file_list
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.results import sharing
from hermes_desktop.window.results.card_folder import CardFolder
from hermes_desktop.window.results.document import Document
from hermes_desktop.window.results.file_chips import FileChips
from hermes_desktop.window.results.file_view import FileView, Page
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr, trn
from skills.library import track_record

_FINISHED = (Status.REVIEW, Status.DONE, Status.ARCHIVED)


class ResultTab(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._card: Card | None = None
        self._folder = CardFolder(None, controller.home.root)
        self._version: object = None
        self.name: str | None = None  # The file that is previewed.
        self.findings: list[tuple[str, bool | None]] = []

        self.note, self.document, self._findings = common.Message(), Document(controller), common.stack(gap=4)
        self.page = Page(tr("Result"), self.note, self.document, self._findings, top=14)
        self.file_view, self.files = FileView(controller), FileChips()
        self.count = common.Line(role="small")
        self.open = common.button(tr("Open"), self._open, name=tr("Open in your own program"))
        self.copy, self.save = common.button(tr("Copy"), self._copy), common.button(tr("Save to…"), self._ask_where)
        self._buttons = common.row(self.count, self.open, self.copy, self.save, gap=6, grow=0, margins=(0, 0, 0, 6))
        self._bar = common.row(self.files, self._buttons, gap=0, margins=(0, 10, 8, 0), grow=0)
        layout = common.stack(self.page, self.file_view, common.frame("footer", self._bar), gap=0, grow=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

        for source in (self.document.file_chosen, self.file_view.file_chosen, self.files.chosen):
            source.connect(self.show_file)
        self.files.dragged.connect(self._drag)
        self.file_view.closed.connect(self.show_file)
        self.file_view.changed.connect(self._offer)
        self.show_file()

    def show_for(self, card: Card) -> None:
        """Called while it is the current tab: when it becomes that, and whenever the card changes."""
        store, is_another = self._controller.store, self._card is None or self._card.id != card.id
        self._card, self._folder = card, CardFolder.of(store, card)
        changes = changed_files.of(store, card.id)
        self.files.show_names([name for name, change in changes.items() if change != "deleted"])
        version = card.id, card.result, card.moved_at, self._folder
        if version != self._version:  # Otherwise the reader keeps their place and selection.
            self._version = version
            self.document.show_text(card.result or "", self._folder)
            self.show_file(None if is_another else self.name)
        if is_another:
            self.page.verticalScrollBar().setValue(0)
        unfinished = tr("This is its earlier result.") if card.result else tr("No result yet.")
        self.note.say("" if card.status in _FINISHED else unfinished, "muted")
        self._show_findings(card)
        self.files.mark(self.name)
        self._offer()

    def show_file(self, name: str | None = None) -> None:
        """Preview it; or with no name, go back to the result."""
        focused, shown = self.window().focusWidget(), self.file_view if name else self.page
        hidden = self.page if name else self.file_view
        self.name = name
        shown.show()
        if focused and (focused is hidden or hidden.isAncestorOf(focused)):
            (self.file_view.back if name else self.page).setFocus()
        hidden.hide()
        self.files.mark(name)
        if name:
            self.file_view.show_file(self._folder, name)
        else:
            self.file_view.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.name:
            self.show_file()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer()

    def _show_findings(self, card: Card) -> None:
        findings = card_wording.findings(card) if card.status in _FINISHED else []
        if card.status is Status.REVIEW:  # The banner above has the good news, and why it was refused.
            refusal = sentence(card.warning or "") if card.refusal or card.conflicts else None
            findings = [(line, is_good) for line, is_good in findings if not is_good and line != refusal]
        if used := dict(track_record.used_by(self._controller.store, card.id)):
            findings.append((tr("Skills used: {names}", names=", ".join(used)), None))
        if findings != self.findings:
            self.findings = findings
            common.fill(self._findings, (TextView(line, common.ROLES_BY_VERDICT[good]) for line, good in findings))

    def _offer(self) -> None:
        """The buttons act on what is shown. They stand beside the chips if there is room, and else under them."""
        has_result, names = bool(self.document.text), self.files.names
        self.open.setVisible(bool(self.name))
        self.copy.setEnabled(self.file_view.can_copy() if self.name else has_result)
        self.save.setEnabled(bool(self.name) or has_result)
        self.files.setVisible(bool(names))
        is_list = bool(names) and not self.files.isWrapping()
        self.count.setText(trn("{count} file", "{count} files", len(names)) if is_list else "")
        needed = self.files.width_in_one_row() + sum(
            b.sizeHint().width() + 12 for b in (self.open, self.copy, self.save)
        )
        is_stacked = is_list or needed > self.width()
        self._bar.setDirection(QBoxLayout.Direction.TopToBottom if is_stacked else QBoxLayout.Direction.LeftToRight)

    def _open(self) -> None:
        if self._card and self.name:
            file_list.open_path(self._controller, self._card, self.name)

    def _copy(self) -> None:
        if mime := self.file_view.for_clipboard() if self.name else sharing.rich_text(self.document.text):
            QApplication.clipboard().setMimeData(mime)
            self._controller.toast(tr("Copied {name}.", name=self.name) if self.name else tr("Copied the result."))

    def _ask_where(self) -> None:
        if self._card:
            downloads = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DownloadLocation)
            start = Path(downloads, PurePath(self.name or f"result-{self._card.id}.md").name)
            save = partial(self._save, self._folder, self.name, self.document.text)
            dialogs.file_dialog(self, tr("Save to…"), dialogs.NEW_FILE, save, str(start)).open()

    def _save(self, folder: CardFolder, name: str | None, result: str, target: str) -> None:
        self._controller.run(
            lambda _: (
                sharing.save_file(folder, name, Path(target)) if name else sharing.save_text(result, Path(target))
            ),
            lambda _: self._controller.toast(tr("Saved to {path}.", path=target)),
            background=True,
        )

    def _drag(self, name: str) -> None:
        self.files.mark(self.name)
        self._controller.run(lambda _: self._folder.path(name), partial(sharing.drag_out, self.files))
