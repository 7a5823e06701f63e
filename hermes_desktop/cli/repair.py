"""The commands for backups, checks, space and removal."""

import os
from argparse import Namespace
from dataclasses import asdict

from board import cards, text
from board.cards import running_commands
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from board.repair import backups, disk_usage, recovery
from hermes_desktop.cli import console, views
from hermes_desktop.cli.common import actions
from hermes_desktop.wording import card_wording


def back_up(store: Store, arguments: Namespace) -> None:
    if arguments.list:
        found = backups.every(store.home)
        value = [{"path": str(backup.path), "at": views.iso(backup.at), "size": backup.size} for backup in found]
        lines = [f"{backup.path.name:<44} {card_wording.size(backup.size)}" for backup in found]
        console.answer(arguments, value, "\n".join(lines) or "There is no backup yet.")
        return
    target = None if arguments.path is None else text.user_path(arguments.path).absolute()
    made = backups.make(store, "manual", target)
    console.answer(arguments, {"path": str(made)}, str(made))


def restore(home: Home, arguments: Namespace) -> None:
    if os.environ.get(running_commands.MARK_VARIABLE):
        raise BadInput("Only a person can restore a backup", "ask them to")
    path = text.user_path(arguments.path)
    own = home.root / "backups" / path
    kept = recovery.restore(home, own if own.is_file() and not path.exists() else path)
    message = f"Restored. Nothing is running, and schedules are paused. The state as it was is kept in {kept}."
    console.answer(arguments, {"kept": str(kept)}, message)


def check(home: Home, arguments: Namespace) -> int:
    from hermes_desktop import doctor

    found = doctor.examine(home, arguments.repair)
    value = {"ok": all(finding.state != "failed" for finding in found), "checks": list(map(asdict, found))}
    lines = (f"{doctor.MARKS[finding.state]} {finding.name:<9} {finding.text}" for finding in found)
    console.answer(arguments, value, "\n".join(line.replace("\n", "\n" + " " * 12) for line in lines))
    return 0 if value["ok"] else 1


def show_space(store: Store, arguments: Namespace) -> None:
    found = disk_usage.measure(store)
    lines = [f"{card_wording.size(size):>10}  {name}" for name, size in found.parts.items()]
    lines += ["", "The largest cards; `hermes-desktop delete ID` removes one for good:"] if found.cards else []
    lines += [f"{card_wording.size(row.stored + row.files):>10}  #{row.card} {row.title[:80]}" for row in found.cards]
    console.answer(arguments, asdict(found), "\n".join(lines))


def delete(store: Store, arguments: Namespace) -> None:
    card = cards.get(store, arguments.id)
    what = f"{'the conversation of ' if arguments.conversation else ''}#{card.id} “{card.title[:80]}”"
    if not (arguments.yes or console.is_interactive(arguments)):
        raise BadInput("That removes {what} for good", "add --yes if you are sure", what=what)
    if arguments.yes or console.confirm(f"Remove {what} for good?"):
        actions(store).remove(card.id, arguments.conversation)
        message = f"Removed {what}. Backups that were made earlier still hold it."
        console.answer(arguments, {"id": card.id, "conversation": arguments.conversation}, message)
