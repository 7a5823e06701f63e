"""The sections of the Settings page, in order: each one's stable name, and its title for `tr`."""

from agent.config import option_index
from agent.config import options as config_options

_ALL = [
    *(area.section for area in option_index.AREAS),
    config_options.MCP,
    config_options.PROFILES,
    config_options.KEYS,
]
SECTIONS: dict[str, str] = {each.name: each.title for each in sorted(_ALL, key=lambda each: each.place)}
