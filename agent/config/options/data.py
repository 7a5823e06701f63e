"""Backups."""

from agent.config.options import DATA, Area, later, parsers


class DataOptions:
    _backups = Area(DATA, later("Backups"))
    backups_keep = _backups.option(
        "backups.keep", "Daily backups to keep", "One for each day of use.", parsers.count, 7
    )
