"""Filling a box with the agents that can work a card."""

from PySide6.QtWidgets import QComboBox

from agent.config import agents, config_file
from board.cards.run_settings import OUR_AGENT
from board.errors import Problem
from board.home import Home
from hermes_desktop.window.widgets import common


def offer_agents(box: QComboBox, home: Home, none: str, current: str | None) -> None:
    """Also those that are not installed: a card then says how to install its own."""
    try:
        known = list(agents.every(config_file.load(home)))
    except Problem:
        known = list(agents.KNOWN)
    offered = dict.fromkeys([OUR_AGENT, *known, *filter(None, [current])])
    common.offer(box, [(None, none), *((name, agents.title(name)) for name in offered)], current)
