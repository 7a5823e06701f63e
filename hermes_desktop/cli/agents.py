"""`agents`: who can work a card."""

from argparse import Namespace

from agent.backends.local import environment
from agent.config import agents, config_file
from board.cards.run_settings import OUR_AGENT
from board.db.store import Store
from hermes_desktop.cli import console


def list_(store: Store, arguments: Namespace) -> None:
    value = [{"name": OUR_AGENT, "title": agents.title(OUR_AGENT), "installed": True, "path": None, "install": None}]
    lines = [f"{OUR_AGENT:<10} built in; the default"]
    for agent in agents.every(config_file.load(store.home)).values():
        path, install = agent.program(environment.path()), agent.install or None
        value.append(
            {"name": agent.name, "title": agent.title, "installed": bool(path), "path": path, "install": install}
        )
        missing = f"not installed: {install}" if install else f"not found: {agent.command or 'it has no command'}"
        lines.append(f"{agent.name:<10} {path or missing}")
    console.answer(arguments, value, "\n".join(lines))
