"""A Jupyter notebook as its cells, without the encoded pictures."""

import json
from typing import Any

from agent.tools import long_output

LONGEST_OUTPUT = 3_000


def as_text(data: bytes) -> str | None:
    """None if it is not a notebook."""
    try:
        cells = [_cell(number, cell) for number, cell in enumerate(json.loads(data)["cells"], 1)]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    return "\n\n".join(["[A notebook, shown as its cells. The file itself is JSON.]", *cells])


def _cell(number: int, cell: dict[str, Any]) -> str:
    lines = [f"## Cell {number} ({cell['cell_type']})", "".join(cell.get("source", ""))]
    for output in cell.get("outputs", []):
        shown = output.get("data", {})
        printed = "".join(output.get("text") or shown.get("text/plain") or "\n".join(output.get("traceback", [])))
        printed = long_output.readable(printed).rstrip()
        lines += ["Output:", printed[:LONGEST_OUTPUT] + ("\n[Cut here.]" if len(printed) > LONGEST_OUTPUT else "")]
        lines += [f"[{kind}, not shown]" for kind in shown if kind.startswith("image/")]
    return "\n".join(filter(None, lines))
