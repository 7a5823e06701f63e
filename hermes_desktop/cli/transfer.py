"""The `import` and `export` commands."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from board import cards, text
from board.cards import boards
from board.db.store import Store
from board.errors import BadInput
from hermes_desktop.cli import console
from hermes_desktop.cli.common import require_person
from hermes_desktop.transfer import exporter
from hermes_desktop.transfer.importer import Import
from hermes_desktop.transfer.mapping import TARGETS, Choice, Kind, Match
from hermes_desktop.transfer.summary import KINDS, Summary

_FORMATS = {".json": "json", ".csv": "csv", ".md": "md", ".markdown": "md", ".html": "html", ".htm": "html"}
_NEEDS = {"json": "neither --board nor --card", "csv": "--board NAME", "md": "--card ID", "html": "--card ID"}
_FORMS: dict[Kind, str] = {"column": "HEADING=FIELD", "status": "NAME=STATUS", "priority": "NAME=LEVEL"}
_UNKNOWN: dict[Kind, str] = {
    "column": "Columns, which are kept in the body",
    "status": "Statuses, which are kept as labels or in the body",
    "priority": "Priorities, which are kept in the body",
}
_MOST_NAMED = 30  # In one line of the report. The JSON has them all.


def import_(store: Store, arguments: Namespace) -> int:
    require_person(store, "Only a person can import")
    status, with_keys = console.StatusLine(), arguments.with_keys

    def show(step: str, share: float | None) -> None:
        status.show(f"{step}…" if share is None else f"{step}… {share:.0%}")

    with closing(Import(store)) as work:
        try:
            path = text.user_path(arguments.path)
            reading, choices = partial(show, "Reading"), _choices(arguments)
            work.prepare(path, arguments.board, arguments.dates, reading, arguments.encoding, choices)
            work.mapping.check_all_used()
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
    rest = _lists(({} if is_asked else _understanding(work)) | {"Left out": done.left_out[shown:]})
    if work.mapping.has_choices:
        rest.append("\nYour choices are remembered. Cards that were imported before stay as they are.")
    console.answer(arguments, _json(work, preview=False), "\n".join([heading, *_counts(done), *rest]))
    return 0


def export(store: Store, arguments: Namespace) -> None:
    path = None if arguments.path in (None, "-") else text.user_path(arguments.path)
    form = _format(arguments, path)
    write = _writer(store, arguments, form)
    if path:
        with exporter.saving(store.home, path) as file:
            summary = write(file)
        facts = {"path": str(path.absolute()), "format": form, "counts": +summary.new, "left_out": summary.left_out}
        console.answer(arguments, facts, f"Wrote {path}.")
    elif form != "json" and (arguments.json or sys.stdout.isatty()):
        summary = write(data := io.BytesIO())
        shown = data.getvalue().decode("utf-8-sig")
        console.answer(arguments, {"format": form, "text": shown}, shown)
    else:
        summary = write(sys.stdout.buffer)
    if remarks := _lists({"Notes": summary.notes, "Left out": summary.left_out}):
        console.note("\n".join(remarks).strip())


def _choices(arguments: Namespace) -> list[Choice]:
    found = []
    for kind, form in _FORMS.items():
        for typed in getattr(arguments, kind):
            name, _, target = typed.rpartition("=")
            if not name.strip():
                raise BadInput(
                    "“{typed}” is not a name and a value", "write {form}", typed=typed, form=f"--{kind} {form}"
                )
            found.append(Choice(kind, name.strip(), target.strip().lower()))
    return found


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


def _writer(store: Store, arguments: Namespace, form: str) -> Callable[[BinaryIO], Summary]:
    """An unknown board or card is refused here, before any file is touched."""
    if form == "json":
        return partial(exporter.write, store)
    from hermes_desktop.transfer.writers import html_report, markdown, spreadsheet

    if form == "csv":
        chosen = (boards.every(store)[0] if arguments.board is None else boards.named(store, arguments.board)).id
    else:
        chosen = cards.get(store, arguments.card).id

    def write(out: BinaryIO) -> Summary:
        if form == "csv":
            spreadsheet.write(store, chosen, out)
        else:
            out.write((html_report.card if form == "html" else markdown.card)(store, chosen).encode())
        return Summary()

    return write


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
        "mapping": [
            {"kind": match.kind, "name": match.name, "becomes": match.target, "basis": match.basis, "rows": match.rows}
            for match in work.mapping.matches
        ],
    }


def _preview(work: Import) -> str:
    summary = work.summary
    heading = f"There is nothing new in {summary.source}." if work.is_empty else f"From {summary.source}:"
    lists = {"Settings": work.settings, "Keys, with your consent": work.keys} | _understanding(work)
    return "\n".join([heading, *_counts(summary), *_lists(lists | {"Left out": summary.left_out})])


def _understanding(work: Import) -> dict[str, list[str]]:
    """What became what, and what could not be placed, each with the flag that places it."""
    matches, notes, unknown = work.mapping.matches, list(work.summary.notes), []
    for heading, shown in (
        ("Statuses", [match for match in matches if match.kind == "status"]),
        ("Priorities", [match for match in matches if match.kind == "priority"]),
        ("Remembered from an earlier import", [match for match in matches if match.basis == "remembered"]),
    ):
        notes += [f"{heading}: {_some([_pair(match) for match in shown])}."] if shown else []
    for kind, what in _UNKNOWN.items():
        if names := [f"“{match.name[:60]}”" for match in matches if (match.kind, match.basis) == (kind, "unknown")]:
            targets = "title, status, due, labels or another field" if kind == "column" else ", ".join(TARGETS[kind])
            unknown.append(f'{what}: {_some(names)}.\n  Place one with --{kind} "{_FORMS[kind]}", as {targets}.')
    return {"Notes": notes, "Not recognised": unknown}


def _pair(match: Match) -> str:
    return f"{match.name[:60]} → {'backlog with a label' if match.target == 'label' else match.target}"


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _counts(summary: Summary) -> list[str]:
    return [f"  {name:<14}{new:>8,} new{f', {old:,} already here' if old else ''}" for name, new, old in summary.rows()]


def _lists(lists: dict[str, list[str]]) -> list[str]:
    return ["\n- ".join([f"\n{title}:", *items]) for title, items in lists.items() if items]
