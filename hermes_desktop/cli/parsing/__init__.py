"""The commands and their flags. A handler is named as "module.function" in the package above."""

import argparse
from importlib import import_module

AREAS = "cards work boards schedule learning tools integrations transfer settings repair"


def build(wanted: str | None = "") -> argparse.ArgumentParser:
    """With all commands; or, which is quicker, with as few as it takes to have the one that is `wanted`, if any."""
    parser = argparse.ArgumentParser(
        "hermes-desktop", description="A Kanban board whose cards an agent works. With no command, opens the window."
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--hidden", action="store_true", help="start in the tray, without showing the window")
    parser.set_defaults(handler=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for area in AREAS.split():
        if wanted is not None and wanted not in commands.choices:
            import_module(f"{__name__}.{area}").add_to(commands)
    return parser
