"""Importing: the source is read and shown first, and nothing changes until the person says so."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir, Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QGridLayout, QProgressBar, QWidget

from board import text
from board.errors import Problem
from hermes_desktop.transfer.importer import Import
from hermes_desktop.transfer.mapping import Choice, Kind, Match
from hermes_desktop.transfer.summary import Summary
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.data.mapping_page import MappingPage
from hermes_desktop.window.widgets import common, dialogs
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


class ImportDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, parent: QWidget) -> None:
        super().__init__(parent, tr("Import"))
        self._controller, self._work = controller, Import(controller.store)
        self._share: float | None = None
        self._report = ""
        self._choices: list[Choice] = []  # For this source, with the latest last.
        self._is_stale = False  # A choice was made while the source was being read.
        self.is_busy = self._is_closing = False
        self.source = common.field(tr("A file or a folder"), tr("Source"))
        self.source.returnPressed.connect(self.look)
        self.source.textChanged.connect(self._start_over)
        self.dates, self.encoding = common.named(QComboBox(), tr("Dates")), common.named(QComboBox(), tr("Encoding"))
        orders = {
            None: tr("Dates: as the file suggests"),
            "dmy": tr("Dates: day first"),
            "mdy": tr("Dates: month first"),
        }
        common.offer(self.dates, orders.items()).activated.connect(self.look)
        self.encoding.addItem(tr("Encoding: detect automatically"), None)
        for name, script in _encodings().items():
            self.encoding.addItem(tr("Encoding: {script} ({name})", script=script, name=name), name)
        self.encoding.activated.connect(self.look)
        self.status, self._list = common.paragraph("", "muted"), common.stack(gap=6)
        self.bar, self.consent = QProgressBar(textVisible=False), QCheckBox()
        self.importer = common.button(tr("Import"), self._apply, "primary")
        self.closer = common.button(tr("Cancel"), self.reject)
        self.copier = common.button(tr("Copy the report"), lambda: QApplication.clipboard().setText(self._report))
        file = common.button(tr("File…"), partial(self._browse, dialogs.FILE))
        folder = common.button(tr("Folder…"), partial(self._browse, dialogs.FOLDER))
        pickers = common.row(self.source, common.button(tr("Preview"), self.look), file, folder, gap=6)
        self._pickers = common.frame("", pickers)
        about = tr(
            "A Hermes Agent home, a Trello board, a CSV or TSV file, a Markdown checklist, or an export of this app."
            " The source is not changed, and nothing is started."
        )
        head = (
            self.heading,
            common.paragraph(about, "muted"),
            self._pickers,
            common.row(self.dates, self.encoding, gap=6),
        )
        listed = common.Scroller(common.stack(self._list, None, margins=(0, 10, 8, 0)))
        titles: dict[Kind, str] = {"column": tr("Columns"), "status": tr("Statuses"), "priority": tr("Priorities")}
        self._titles, self.pages = titles, {kind: MappingPage(kind) for kind in titles}
        self.tabs = common.Tabs({tr("Summary"): listed} | {titles[kind]: page for kind, page in self.pages.items()})
        for page in self.pages.values():
            page.chosen.connect(self._choose)
        buttons = common.row(self.closer, self.copier, None, self.importer)
        self.lay_out(*head, self.status, self.bar, self.tabs, self.consent, buttons)
        self._ticker = common.timer(self, 100, self._show_progress)
        self.resize(640, 620)
        self.bar.hide()
        self._start_over()
        if (usual := Path.home() / ".hermes").is_dir():
            self.source.setText(str(usual))

    def look(self) -> None:
        if (typed := self.source.text().strip()) and not self.is_busy:
            self._forget()
            path = text.user_path(typed)
            self.dates.setVisible(path.suffix.lower() in (".csv", ".tsv", ".tab", ".txt"))
            self.encoding.setVisible(path.is_file())
            dates, encoding = self.dates.currentData(), self.encoding.currentData()
            prepare = partial(self._work.prepare, path, None, dates, self._advance, encoding, [*self._choices])
            self._start(tr("Reading…"), prepare, self._show_preview)

    def done(self, result: int) -> None:
        """Work that is under way is stopped first. If it is past its commit, its report is shown instead."""
        self._is_closing = True
        if not self.is_busy:
            self._work.close()
            super().done(result)

    def _start_over(self) -> None:
        self._choices.clear()
        self.encoding.setCurrentIndex(0)
        if not self.is_busy:
            self._forget()
            self._show_mapping(())

    def _choose(self, choice: Choice) -> None:
        """The pages stay enabled while the source is read again, or they would lose the keyboard."""
        self._choices = [*(old for old in self._choices if (old.kind, old.name) != (choice.kind, choice.name)), choice]
        self._is_stale = self.is_busy
        self.look()

    def _show_mapping(self, matches: Sequence[Match]) -> None:
        if not matches:
            self.tabs.setCurrentIndex(0)
        for kind, page in self.pages.items():
            page.show_matches(own := [match for match in matches if match.kind == kind])
            title, unknown = self._titles[kind], sum(match.basis == "unknown" for match in own)
            if unknown and kind != "column":
                title = tr("{title} ({count} not recognised)", title=title, count=f"{unknown:,}")
            self.tabs.setTabText(self.tabs.indexOf(page), title)
            self.tabs.setTabVisible(self.tabs.indexOf(page), bool(own))
        self.tabs.tabBar().setVisible(bool(matches))

    def _forget(self) -> None:
        self._work.close()
        self._work = Import(self._controller.store)
        common.clear(self._list)
        self._say("")
        self.consent.setChecked(False)
        self.importer.setEnabled(False)
        self.importer.setText(tr("Import"))
        self.importer.show()
        self.closer.setText(tr("Cancel"))
        for widget in (self.consent, self.copier, self.dates, self.encoding):
            widget.hide()

    def _apply(self) -> None:
        apply = partial(self._work.apply, self.consent.isChecked(), self._advance)
        self._show_mapping(())
        self._start(tr("Importing…"), apply, self._show_report)

    def _start(self, doing: str, work: Callable[[], object], then: Callable[[], None]) -> None:
        def failed(message: str) -> None:
            self._work.close()
            self._say(message, "bad")
            self._show_mapping(matches := self._work.mapping.matches)  # Another choice may mend it.
            if matches:
                self.tabs.setCurrentWidget(self.pages[matches[0].kind])

        def finished() -> None:
            self._set_busy(False)
            if self._is_closing:
                self.reject()
            elif self._is_stale:
                self._is_stale = False
                self.look()

        self._say(doing)
        self._set_busy(True)
        self.importer.setEnabled(False)
        self._controller.run(lambda _: work(), lambda _: then(), failed, finished, background=True)

    def _set_busy(self, is_busy: bool) -> None:
        self.is_busy, self._share = is_busy, None
        self.bar.setVisible(is_busy)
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
        status = tr("There is nothing new in {source}." if work.is_empty else "From {source}:", source=source)
        self._show_mapping(work.mapping.matches)
        self._show(status, work.summary, {tr("Keys, if you allow it"): work.keys, tr("Settings"): work.settings})
        self.consent.setVisible(bool(work.keys))
        self.consent.setText(trn("Also copy {count} key", "Also copy {count} keys", len(work.keys)))
        self.consent.setToolTip(common.tip(", ".join(work.keys)))
        self.importer.setEnabled(not work.is_empty or work.mapping.has_choices)
        if work.is_empty and work.mapping.has_choices:
            self.importer.setText(tr("Remember my choices"))

    def _show_report(self) -> None:
        self._is_closing = False
        self._work.close()
        if self._work.settings or self._work.summary.new["keys"]:
            self._controller.settings_changed.emit()
        self._choices.clear()
        status = tr("Imported from {source}.", source=sentence(self._work.summary.source))
        if self._work.is_empty:
            status = tr("Your choices are remembered. Cards that were imported before stay as they are.")
        self._show(status, self._work.summary, {})
        for widget in (self.consent, self.importer, self.dates, self.encoding):
            widget.hide()
        self.closer.setText(tr("Close"))

    def _show(self, status: str, summary: Summary, more: dict[str, list[str]]) -> None:
        self._say(status, "")
        common.clear(self._list)
        grid, report = QGridLayout(), [status]
        grid.setHorizontalSpacing(28)
        grid.setVerticalSpacing(4)
        rows = [(tr(name), f"{new:,}", f"{old:,}") for name, new, old in summary.rows()]
        for line, cells in enumerate([("", tr("New"), tr("Already here")), *rows] if rows else []):
            report.append("\t".join(cells))
            for column, cell in enumerate(cells):
                label = common.label(cell, "caption" if not line else "muted" if cell == "0" else "")
                side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                grid.addWidget(label, line, column, side)
        self._list.addLayout(common.row(grid, None))
        lists = {tr("Left out"): summary.left_out, tr("Notes"): summary.notes} | more
        for title, items in ((title, items) for title, items in lists.items() if items):
            report += ["", title, *items]
            self._list.addSpacing(8)
            self._list.addWidget(common.label(title, "caption"))
            rest = [tr("and {count} more", count=f"{len(items) - LISTED:,}")] if len(items) > LISTED else []
            for item in (*map(sentence, items[:LISTED]), *rest):
                self._list.addWidget(label := common.paragraph(item))
                label.setMinimumWidth(1)  # Or one long path would widen the whole list.
        self._report = "\n".join(report)
        self.copier.show()

    def _say(self, status: str, role: str = "muted") -> None:
        common.styled(self.status, role=role).setText(status)

    def _browse(self, mode: dialogs.Mode) -> None:
        dialog = dialogs.file_dialog(self, tr("Import from"), mode, self.source.setText, str(Path.home()))
        dialog.setFilter(dialog.filter() | QDir.Filter.Hidden)
        dialog.fileSelected.connect(self.look)
        dialog.open()
