"""Commands that look after the home."""

from typing import Any

from hermes_desktop.cli.parsing.shared import declare


def add_to(commands: Any) -> None:
    backup = declare(commands, "backup", "repair.back_up", "copy the state file, safely, while it is in use")
    place = backup.add_mutually_exclusive_group()
    place.add_argument("path", metavar="PATH", nargs="?", help="a file or folder; by default, the home's backups")
    place.add_argument("--list", action="store_true", help="list the home's backups instead")

    summary = "go back to a backup; the present state is set aside"
    restore = declare(commands, "restore", "repair.restore", summary, takes_home=True)
    restore.add_argument("path", metavar="PATH", help="a file, or a name that `backup --list` gives")

    summary = "check the state file, settings, model, sandbox, tray and tools"
    doctor = declare(commands, "doctor", "repair.check", summary, takes_home=True)
    doctor.add_argument("--repair", action="store_true", help="repair what can be repaired")

    declare(commands, "space", "repair.show_space", "show what takes space")

    delete = declare(commands, "delete ID", "repair.delete", "remove a card for good")
    delete.add_argument("--conversation", action="store_true", help="only its conversation; the card stays")
    delete.add_argument("--yes", action="store_true", help="do not ask")
