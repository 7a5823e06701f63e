"""A Jupyter notebook as its cells, without the encoded pictures."""

import json
import re
from typing import Any

from agent.system import long_output

LONGEST_OUTPUT = 3_000
_BETWEEN_CELLS = "\n\0\n"


def as_text(data: bytes) -> str | None:
    """None if it is not a notebook."""
    try:
        cells = [_cell(number, cell) for number, cell in enumerate(json.loads(data)["cells"], 1)]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    return "\n\n".join(
        ["[A notebook, shown as its cells. The file itself is JSON; patch edits the cells' source.]", *cells]
    )


def sources(written: str) -> str:
    """Those of all its cells as one text, to be edited."""
    return _BETWEEN_CELLS.join("".join(cell.get("source", "")) for cell in json.loads(written)["cells"])


def with_sources(written: str, edited: str) -> str:
    notebook = json.loads(written)
    for cell, source in zip(notebook["cells"], edited.split(_BETWEEN_CELLS), strict=True):
        if source != "".join(old := cell.get("source", "")):
            cell["source"] = source if isinstance(old, str) else source.splitlines(keepends=True)
    indent = re.match(r"\{\r?\n([ \t]*)", written)
    end = "\n" if written.endswith("\n") else ""
    return json.dumps(notebook, indent=indent[1] if indent else None, ensure_ascii=False) + end


def _cell(number: int, cell: dict[str, Any]) -> str:
    lines = [f"## Cell {number} ({cell['cell_type']})", "".join(cell.get("source", ""))]
    for output in cell.get("outputs", []):
        shown = output.get("data", {})
        printed = "".join(output.get("text") or shown.get("text/plain") or "\n".join(output.get("traceback", [])))
        printed = long_output.readable(printed).rstrip()
        lines += ["Output:", printed[:LONGEST_OUTPUT] + ("\n[Cut here.]" if len(printed) > LONGEST_OUTPUT else "")]
        lines += [f"[{kind}, not shown]" for kind in shown if kind.startswith("image/")]
    return "\n".join(filter(None, lines))
