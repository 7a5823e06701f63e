"""The `import` and `export` commands."""

import sys
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from board import cards, text
from board.cards import boards
from board.db.store import Store
from board.errors import BadInput
from hermes_desktop.cli import console
from hermes_desktop.cli.common import require_person
from hermes_desktop.transfer import exporter
from hermes_desktop.transfer.importer import Import
from hermes_desktop.transfer.summary import KINDS, Summary

_FORMATS = {".json": "json", ".csv": "csv", ".md": "md", ".markdown": "md", ".html": "html", ".htm": "html"}
_NEEDS = {"json": "neither --board nor --card", "csv": "--board NAME", "md": "--card ID", "html": "--card ID"}


def import_(store: Store, arguments: Namespace) -> int:
    require_person(store, "Only a person can import")
    status, with_keys = console.StatusLine(), arguments.with_keys

    def show(step: str, share: float | None) -> None:
        status.show(f"{step}…" if share is None else f"{step}… {share:.0%}")

    with closing(Import(store)) as work:
        try:
            path = text.user_path(arguments.path)
            work.prepare(path, arguments.board, arguments.dates, partial(show, "Reading"), arguments.encoding)
            status.clear()
            if arguments.preview:
                work.summary.new["keys"] = len(work.keys) if with_keys else 0
                console.answer(arguments, _json(work, preview=True), _preview(work))
                return 0
            if is_asked := console.is_interactive(arguments) and not work.is_empty:
                console.note(_preview(work))
                if not console.confirm("Import this?"):
                    console.note("Nothing was imported.")
                    return 1
                if work.keys and not with_keys:
                    with_keys = console.confirm(f"Also copy the keys {', '.join(work.keys)}?")
            shown = len(work.summary.left_out) if is_asked else 0
            done = work.apply(with_keys, partial(show, "Importing"))
        finally:
            status.clear()
    heading = f"Imported from {done.source}." if done.new.total() else f"There is nothing new in {done.source}."
    rest = _lists({"Notes": [] if is_asked else done.notes, "Left out": done.left_out[shown:]})
    console.answer(arguments, _json(work, preview=False), "\n".join([heading, *_counts(done), *rest]))
    return 0


def export(store: Store, arguments: Namespace) -> None:
    path = None if arguments.path in (None, "-") else text.user_path(arguments.path)
    form = _format(arguments, path)
    data, summary = None if form == "json" else _part(store, arguments, form), Summary()
    if path:
        with exporter.saving(store.home, path) as file:
            if data is None:
                summary = exporter.write(store, file)
            else:
                file.write(data)
        facts = {"path": str(path.absolute()), "format": form, "counts": +summary.new, "left_out": summary.left_out}
        console.answer(arguments, facts, f"Wrote {path}.")
    elif data is None:
        summary = exporter.write(store, sys.stdout.buffer)
    elif arguments.json or sys.stdout.isatty():
        console.answer(arguments, {"format": form, "text": data.decode("utf-8-sig")}, data.decode("utf-8-sig"))
    else:
        sys.stdout.buffer.write(data)
    if remarks := _lists({"Notes": summary.notes, "Left out": summary.left_out}):
        console.note("\n".join(remarks).strip())


def _format(arguments: Namespace, path: Path | None) -> str:
    by_ending = _FORMATS.get(path.suffix.lower()) if path else None
    if arguments.card is not None:
        form: str = arguments.format or (by_ending if by_ending == "html" else "md")
    elif arguments.format:
        raise BadInput("--format is for one card", "name it with --card ID")
    else:
        form = "csv" if arguments.board is not None or by_ending == "csv" else "json"
    if by_ending and by_ending != form and not arguments.format:
        needs = _NEEDS[by_ending]
        raise BadInput("A .{type} file takes {needs}", "change that, or the file's ending", type=by_ending, needs=needs)
    return form


def _part(store: Store, arguments: Namespace, form: str) -> bytes:
    from hermes_desktop.transfer.writers import html_report, markdown, spreadsheet

    if form == "csv":
        board = boards.every(store)[0] if arguments.board is None else boards.named(store, arguments.board)
        return spreadsheet.board(store, board.id)
    return (html_report.card if form == "html" else markdown.card)(store, cards.get(store, arguments.card).id).encode()


def _json(work: Import, preview: bool) -> dict[str, Any]:
    summary = work.summary
    return {
        "source": summary.source,
        "preview": preview,
        "new": {kind: summary.new[kind] for kind in KINDS},
        "already_here": {kind: summary.already_here[kind] for kind in KINDS},
        "settings": work.settings,
        "keys": work.keys,
        "notes": summary.notes,
        "left_out": summary.left_out,
    }


def _preview(work: Import) -> str:
    summary = work.summary
    heading = f"There is nothing new in {summary.source}." if work.is_empty else f"From {summary.source}:"
    lists = {"Settings": work.settings, "Keys, with your consent": work.keys, "Notes": summary.notes}
    return "\n".join([heading, *_counts(summary), *_lists(lists | {"Left out": summary.left_out})])


def _counts(summary: Summary) -> list[str]:
    return [f"  {name:<14}{new:>8,} new{f', {old:,} already here' if old else ''}" for name, new, old in summary.rows()]


def _lists(lists: dict[str, list[str]]) -> list[str]:
    return ["\n- ".join([f"\n{title}:", *items]) for title, items in lists.items() if items]
