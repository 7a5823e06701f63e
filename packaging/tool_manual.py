"""Writes the table of `docs/tools.md` from the registry: `python packaging/tool_manual.py`."""

import re
from pathlib import Path

from agent.tools import registry

PAGE = Path(__file__).parents[1] / "docs" / "tools.md"
_TABLE = re.compile(r"(?ms)^\| Toolset \|.*?\n\n")


def table() -> str:
    rows = ["| Toolset | On | Does | Tools | Has run against |", "|---|---|---|---|---|"]
    for name in sorted(registry.toolsets(), key=lambda each: registry.toolset_info(each).on != "default"):
        facts, by_trial = registry.toolset_info(name), dict[str, list[str]]()
        for tool in (each for each in registry.every().values() if each.toolset == name):
            by_trial.setdefault(tool.tried or facts.tried or "Needs no service", []).append(f"`{tool.name}`")
        head = f"`{name}` | {'✓' if facts.on == 'default' else ''} | {facts.about}"
        for at, (tried, tools) in enumerate(by_trial.items()):
            rows.append(f"| {'| |' if at else head} | {', '.join(tools)} | {tried} |")
    return "\n".join(rows) + "\n\n"


def page() -> str:
    return _TABLE.sub(lambda _: table(), PAGE.read_text(encoding="utf-8"), count=1)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
