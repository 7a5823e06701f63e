"""Backups."""

from agent.config.options import DATA, Area, later, parsers


class DataOptions:
    _backups = Area(DATA, later("Backups"))
    backups_keep = _backups.add(
        "backups.keep", later("Daily backups to keep"), later("One for each day of use."), parsers.count, 7
    )
