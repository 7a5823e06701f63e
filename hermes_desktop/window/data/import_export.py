"""Importing and exporting from the window. What does the work is loaded only when it is asked for."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from board.cards import CardSummary
from board.cards.boards import Board
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import sentence, tr, trn


def start_import(controller: BoardController, parent: QWidget) -> None:
    from hermes_desktop.window.data.import_dialog import ImportDialog

    ImportDialog(controller, parent).open()


def export_everything(controller: BoardController, parent: QWidget) -> None:
    def write(path: Path) -> list[str]:
        from hermes_desktop.transfer import exporter

        with exporter.saving(controller.store.home, path) as file:
            summary = exporter.write(controller.store, file)
        return summary.notes + summary.left_out

    name = f"hermes-desktop-{time.strftime('%Y-%m-%d')}"
    _save(controller, parent, tr("Export everything"), name, {tr("JSON (*.json)"): "json"}, write)


def export_board(controller: BoardController, parent: QWidget, board: Board) -> None:
    def write(path: Path) -> list[str]:
        from hermes_desktop.transfer.writers import spreadsheet

        return _put(controller, path, spreadsheet.board(controller.store, board.id))

    _save(controller, parent, tr("Export this board"), board.name, {tr("CSV (*.csv)"): "csv"}, write)


def export_card(controller: BoardController, parent: QWidget, card: CardSummary) -> None:
    def write(path: Path) -> list[str]:
        from hermes_desktop.transfer.writers import html_report, markdown

        writer = html_report.card if path.suffix.lower() in (".html", ".htm") else markdown.card
        return _put(controller, path, writer(controller.store, card.id).encode())

    if controller.hand_in(card.id):
        kinds = {tr("HTML report (*.html)"): "html", tr("Markdown (*.md)"): "md"}
        _save(controller, parent, tr("Export this card"), f"{card.id} {card.title}", kinds, write)


def _put(controller: BoardController, path: Path, data: bytes) -> list[str]:
    from hermes_desktop.transfer import exporter

    with exporter.saving(controller.store.home, path) as file:
        file.write(data)
    return []


def _save(
    controller: BoardController,
    parent: QWidget,
    title: str,
    name: str,
    kinds: dict[str, str],
    write: Callable[[Path], list[str]],
) -> None:
    """`kinds` has each filter's ending. `write` runs off the window's thread, and returns what it left out."""

    def chosen(file: str) -> None:
        controller.told.emit(tr("Exporting…"), None)
        controller.aside(partial(write, Path(file)), partial(written, Path(file)))

    def written(path: Path, remarks: list[str] | None) -> None:
        if remarks is not None:
            said = [tr("Exported to {name}.", name=path.name)]
            if remarks:
                said += [trn("{count} thing was left out.", "{count} things were left out.", len(remarks))]
            show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(path.parent)))
            controller.told.emit(" ".join([*said, *map(sentence, remarks[:3])]), Choice(tr("Open the folder"), show))

    dialog = QFileDialog(parent, title, str(Path.home()), ";;".join(kinds))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(ending := next(iter(kinds.values())))
    plain = "-".join("".join(each if each.isalnum() else " " for each in name[:60]).split()) or "export"
    dialog.selectFile(f"{plain}.{ending}")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kinds.get(kind, ending)))
    dialog.fileSelected.connect(chosen)
    dialog.open()
