"""The sections of the Settings page, in order: each one's stable name, and its title for `tr`."""

from agent.config import option_index, options

_ALL = [*(area.section for area in option_index.AREAS), options.AGENTS, options.MCP, options.PROFILES, options.KEYS]
SECTIONS = {section.name: section.title for section in sorted(_ALL, key=lambda section: section.place)}
