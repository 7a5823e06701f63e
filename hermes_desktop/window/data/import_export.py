"""Importing and exporting from the window. What does the work is loaded only when it is asked for."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO

from PySide6.QtWidgets import QWidget

from board.cards import CardSummary
from board.cards.boards import Board
from hermes_desktop.window import operations
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import sentence, tr, trn

Writer = Callable[[Path], list[str]]  # It runs in the background, and returns what it left out.


def start_import(controller: BoardController, parent: QWidget) -> None:
    from hermes_desktop.window.data.import_dialog import ImportDialog

    ImportDialog(controller, parent).open()


def export_everything(controller: BoardController, parent: QWidget) -> None:
    def write(path: Path) -> list[str]:
        from hermes_desktop.transfer import exporter

        with exporter.saving(controller.home, path) as file:
            summary = exporter.write(controller.store, file)
        return summary.notes + summary.left_out

    name = f"hermes-desktop-{time.strftime('%Y-%m-%d')}"
    _save(controller, parent, tr("Export everything"), name, {tr("JSON (*.json)"): "json"}, write)


def export_board(controller: BoardController, parent: QWidget, board: Board) -> None:
    def write(path: Path) -> list[str]:
        from hermes_desktop.transfer.writers import spreadsheet

        return _put(controller, path, partial(spreadsheet.write, controller.store, board.id))

    _save(controller, parent, tr("Export this board"), board.name, {tr("CSV (*.csv)"): "csv"}, write)


def export_card(controller: BoardController, parent: QWidget, card: CardSummary) -> None:
    def write(path: Path) -> list[str]:
        from hermes_desktop.transfer.writers import html_report, markdown

        writer = html_report.card if path.suffix.lower() in (".html", ".htm") else markdown.card
        return _put(controller, path, lambda file: file.write(writer(controller.store, card.id).encode()))

    if operations.save_drafts(controller, card.id):
        kinds = {tr("HTML report (*.html)"): "html", tr("Markdown (*.md)"): "md"}
        _save(controller, parent, tr("Export this card"), f"{card.id} {card.title}", kinds, write)


def _put(controller: BoardController, path: Path, write: Callable[[BinaryIO], object]) -> list[str]:
    from hermes_desktop.transfer import exporter

    with exporter.saving(controller.home, path) as file:
        write(file)
    return []


def _save(
    controller: BoardController, parent: QWidget, title: str, name: str, kinds: dict[str, str], write: Writer
) -> None:
    """`kinds` has each filter's ending."""

    def chosen(file: str) -> None:
        controller.toast(tr("Exporting…"))
        controller.run(lambda _: write(Path(file)), partial(written, Path(file)), background=True)

    def written(path: Path, remarks: list[str]) -> None:
        parts = [tr("Exported to {name}.", name=path.name)]
        if remarks:
            parts += [trn("{count} thing was left out.", "{count} things were left out.", len(remarks))]
        show = Choice(tr("Open the folder"), partial(common.open_file, path.parent))
        controller.toast(" ".join([*parts, *map(sentence, remarks[:3])]), show)

    dialog = dialogs.file_dialog(parent, title, dialogs.NEW_FILE, chosen, str(Path.home()), ";;".join(kinds))
    dialog.setDefaultSuffix(ending := next(iter(kinds.values())))
    plain = "-".join("".join(letter if letter.isalnum() else " " for letter in name[:60]).split()) or "export"
    dialog.selectFile(f"{plain}.{ending}")
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kinds.get(kind, ending)))
    dialog.open()
