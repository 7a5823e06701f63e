"""Importing: the source is read and shown first, and nothing changes until the person says so."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QGridLayout,
    QLineEdit,
    QProgressBar,
    QWidget,
)

from board import text
from board.errors import Problem
from hermes_desktop.transfer.importer import Import
from hermes_desktop.transfer.summary import Summary
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr, trn

LISTED = 100  # Lines of one list. The copied report has them all.


def _encodings() -> dict[str, str]:
    return {
        "utf-8": tr("Unicode"), "cp1252": tr("Western European"), "cp1250": tr("Central European"),
        "cp1257": tr("Baltic"), "cp1251": tr("Cyrillic"), "cp1253": tr("Greek"), "cp1254": tr("Turkish"),
        "cp1255": tr("Hebrew"), "cp1256": tr("Arabic"), "cp874": tr("Thai"), "cp1258": tr("Vietnamese"),
        "cp932": tr("Japanese"), "cp949": tr("Korean"), "gb18030": tr("Simplified Chinese"),
        "cp950": tr("Traditional Chinese"), "mac-roman": tr("Western European"),
    }  # fmt: skip


class Stopped(Problem):
    """The person has closed the dialog."""


class ImportDialog(QDialog):
    def __init__(self, controller: BoardController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._work = controller, Import(controller.store)
        self._share: float | None = None
        self._report = ""
        self.is_busy = self._is_closing = False
        self.source = QLineEdit(placeholderText=tr("A file or a folder"))
        self.source.setAccessibleName(tr("Source"))
        self.source.returnPressed.connect(self.look)
        self.source.textEdited.connect(self._forget)
        self.dates = QComboBox()
        self.dates.setAccessibleName(tr("Dates"))
        for label, order in (
            (tr("Dates: as the file suggests"), None),
            (tr("Dates: day first"), "dmy"),
            (tr("Dates: month first"), "mdy"),
        ):
            self.dates.addItem(label, order)
        self.dates.activated.connect(self.look)
        self.encoding = QComboBox()
        self.encoding.setAccessibleName(tr("Encoding"))
        self.encoding.addItem(tr("Encoding: detect automatically"), None)
        for name, script in _encodings().items():
            self.encoding.addItem(tr("Encoding: {script} ({name})", script=script, name=name), name)
        self.encoding.activated.connect(self.look)
        self.source.textChanged.connect(lambda: self.encoding.setCurrentIndex(0))
        self.status, self._list = common.label("", "muted", wrap=True), common.stack(gap=6)
        self.bar, self.consent = QProgressBar(textVisible=False), QCheckBox()
        self.importer = common.button(tr("Import"), self._apply, "primary")
        self.closer = common.button(tr("Cancel"), self.reject)
        self.copier = common.button(tr("Copy the report"), lambda: QApplication.clipboard().setText(self._report))
        self._pickers = common.frame(
            "",
            common.row(
                self.source,
                common.button(tr("Look"), self.look),
                common.button(tr("File…"), partial(self._browse, False)),
                common.button(tr("Folder…"), partial(self._browse, True)),
                gap=6,
            ),
        )
        about = tr(
            "A Hermes Agent home, a Trello board, a CSV or TSV file, a Markdown checklist, or an export of this app."
            " The source is not changed, and nothing is started."
        )
        self.setLayout(
            common.stack(
                common.label(tr("Import"), "heading"),
                common.label(about, "muted", wrap=True),
                self._pickers,
                common.row(self.dates, self.encoding, gap=6),
                self.status,
                self.bar,
                common.Scroller(common.stack(self._list, None, margins=(0, 0, 8, 0))),
                self.consent,
                common.row(self.closer, self.copier, None, self.importer),
                margins=(22,) * 4,
            )
        )
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._show_progress)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Import"))
        self.resize(640, 620)
        self.bar.hide()
        self._forget()
        if (usual := Path.home() / ".hermes").is_dir():
            self.source.setText(str(usual))

    def look(self) -> None:
        if (typed := self.source.text().strip()) and not self.is_busy:
            self._forget()
            path = text.user_path(typed)
            self.dates.setVisible(path.suffix.lower() in (".csv", ".tsv", ".tab", ".txt"))
            self.encoding.setVisible(path.is_file())
            dates, encoding = self.dates.currentData(), self.encoding.currentData()
            prepare = partial(self._work.prepare, path, None, dates, self._advance, encoding)
            self._aside(tr("Reading…"), prepare, self._show_preview)

    def done(self, result: int) -> None:
        """Work that is under way is stopped first. If it is past its commit, its report is shown instead."""
        self._is_closing = True
        if not self.is_busy:
            self._work.close()
            super().done(result)

    def _forget(self) -> None:
        self._work.close()
        self._work = Import(self._controller.store)
        common.clear(self._list)
        self._say("")
        self.consent.setChecked(False)
        self.importer.setEnabled(False)
        self.importer.show()
        self.closer.setText(tr("Cancel"))
        for widget in (self.consent, self.copier, self.dates, self.encoding):
            widget.hide()

    def _apply(self) -> None:
        self._aside(
            tr("Importing…"), partial(self._work.apply, self.consent.isChecked(), self._advance), self._show_report
        )

    def _aside(self, doing: str, work: Callable[[], object], then: Callable[[], None]) -> None:
        def attempt() -> str:
            try:
                work()
            except Problem as problem:
                return str(problem)
            return ""

        def ended(failure: str | None) -> None:
            self._set_busy(False)
            if failure == "":
                then()
            else:
                self._work.close()
                self._say(sentence(failure or ""), "bad")
            if self._is_closing:
                self.reject()

        self._say(doing)
        self._set_busy(True)
        self._controller.aside(attempt, ended)

    def _set_busy(self, is_busy: bool) -> None:
        self.is_busy, self._share = is_busy, None
        self.bar.setVisible(is_busy)
        self.importer.setEnabled(False)
        for widget in (self._pickers, self.dates, self.encoding, self.consent):
            widget.setEnabled(not is_busy)
        self._show_progress()
        if is_busy:
            self._ticker.start()
        else:
            self._ticker.stop()

    def _advance(self, share: float | None) -> None:
        """On the worker's thread."""
        if self._is_closing:
            raise Stopped("Nothing was imported")
        self._share = share

    def _show_progress(self) -> None:
        self.bar.setRange(0, 0 if self._share is None else 100)
        self.bar.setValue(int(100 * (self._share or 0)))

    def _show_preview(self) -> None:
        work, source = self._work, sentence(self._work.summary.source)
        said = (
            tr("There is nothing new in {source}.", source=source)
            if work.is_empty
            else tr("From {source}:", source=source)
        )
        self._show(said, work.summary, {tr("Keys, with your consent"): work.keys, tr("Settings"): work.settings})
        self.consent.setVisible(bool(work.keys))
        self.consent.setText(trn("Also copy {count} key", "Also copy {count} keys", len(work.keys)))
        self.consent.setToolTip(common.tip(", ".join(work.keys)))
        self.importer.setEnabled(not work.is_empty)

    def _show_report(self) -> None:
        self._is_closing = False
        self._work.close()
        self._controller.feed.read()
        if self._work.settings or self._work.summary.new["keys"]:
            self._controller.settings_changed.emit()
        self._show(tr("Imported from {source}.", source=sentence(self._work.summary.source)), self._work.summary, {})
        for widget in (self.consent, self.importer, self.dates, self.encoding):
            widget.hide()
        self.closer.setText(tr("Close"))

    def _show(self, said: str, summary: Summary, more: dict[str, list[str]]) -> None:
        self._say(said, "")
        common.clear(self._list)
        grid, report = QGridLayout(), [said]
        grid.setHorizontalSpacing(28)
        grid.setVerticalSpacing(4)
        rows = [(tr(name), f"{new:,}", f"{old:,}") for name, new, old in summary.rows()]
        for line, cells in enumerate([("", tr("New"), tr("Already here")), *rows] if rows else []):
            report.append("\t".join(cells))
            for column, cell in enumerate(cells):
                label = common.label(cell, "caption" if not line else "muted" if cell == "0" else "")
                grid.addWidget(
                    label, line, column, Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                )
        self._list.addLayout(common.row(grid, None))
        lists = {tr("Left out"): summary.left_out, tr("Notes"): summary.notes} | more
        for title, items in (each for each in lists.items() if each[1]):
            report += ["", title, *items]
            self._list.addSpacing(8)
            self._list.addWidget(common.label(title, "caption"))
            rest = [tr("and {count} more", count=f"{len(items) - LISTED:,}")] * (len(items) > LISTED)
            for item in (*map(sentence, items[:LISTED]), *rest):
                self._list.addWidget(label := common.label(item, wrap=True))
                label.setMinimumWidth(1)  # Or one long path would widen the whole list.
        self._report = "\n".join(report)
        self.copier.show()

    def _say(self, said: str, role: str = "muted") -> None:
        common.styled(self.status, role=role).setText(said)

    def _browse(self, folder: bool) -> None:
        dialog = QFileDialog(self, tr("Import from"), str(Path.home()))
        dialog.setFileMode(QFileDialog.FileMode.Directory if folder else QFileDialog.FileMode.ExistingFile)
        dialog.setFilter(dialog.filter() | QDir.Filter.Hidden)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(self.source.setText)
        dialog.fileSelected.connect(self.look)
        dialog.open()
