"""Backups."""

from agent.config.options import DATA, Area, Option, later, parsers

AREAS = [
    Area(
        DATA,
        later("Backups"),
        {"backups.keep": Option(later("Daily backups to keep"), later("One for each day of use."), parsers.count, 7)},
    )
]
