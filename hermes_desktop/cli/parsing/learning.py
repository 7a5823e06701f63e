"""Commands for skills and memories."""

from argparse import SUPPRESS
from typing import Any

from hermes_desktop.cli.parsing.shared import card_id, declare, with_actions


def add_to(commands: Any) -> None:
    skills = with_actions(commands, "skills", "skills.list_", "list and manage skills", all=False)
    listing = declare(skills, "list", "skills.list_", "list skills, with the cause for any that cannot be used")
    listing.add_argument("--all", action="store_true", help="archived and removed ones too")
    declare(skills, "search", "skills.search", "search skills").add_argument("query", metavar="QUERY", nargs="+")
    declare(skills, "show NAME", "skills.show", "print a skill")
    declare(skills, "history NAME", "skills.history_", "list a skill's versions, with their changes and track record")
    revert = declare(skills, "revert NAME", "skills.revert", "go back to an earlier version")
    revert.add_argument("version", type=int, metavar="VERSION", nargs="?", help="by default, the one before")
    for name, summary in (("pin", "always offer it, and keep the curator off it"), ("unpin", "take that back")):
        pin = declare(skills, f"{name} NAME", "skills.pin", summary, pinned=name == "pin")
        pin.add_argument("--card", type=card_id, metavar="ID", help="for that card instead")
    declare(skills, "disable NAME", "skills.mark", "turn a skill off", marks={"enabled": False})
    declare(skills, "enable NAME", "skills.mark", "turn it on", marks={"enabled": True})
    declare(skills, "archive NAME", "skills.mark", "put it away", marks={"state": "archived"})
    declare(skills, "restore NAME", "skills.restore", "bring back a skill that was archived or removed")
    install = declare(skills, "install SOURCE", "skills.install", "install from a folder, a zip or a git URL")
    install.add_argument("--replace", action="store_true", help="also over skills of the same name; history keeps them")
    export = declare(skills, "export PATH", "skills.export", "write skills to a folder or a .zip")
    export.add_argument("names", metavar="NAME", nargs="*", help="by default, all")
    trial = declare(skills, "try ID", "trials.try_", "replay other cards without and with a proposal")
    trial.add_argument("--runs", type=int, default=1, metavar="N", help="of each side; by default, one")
    trial.add_argument("--network", action="store_true", help="let its commands use the network")
    ways = trial.add_mutually_exclusive_group()
    ways.add_argument("--no-wait", action="store_true", help="leave it to the window, `serve` or `run`")
    ways.add_argument("--stop", action="store_true", help="stop the trial that is under way")
    replays = declare(skills, "replays ID", "trials.replays", "show a card's replays in a proposal's trial")
    replays.add_argument("card", metavar="CARD", type=card_id)
    curate = declare(skills, "curate", "skills.curate", "mark unused skills, and propose what to archive")
    curate.add_argument("--undo", action="store_true", help="roll back the curator's last run")
    _add_repository_commands(skills)

    memory = with_actions(commands, "memory", "memory.list_", "list and edit memories", forgotten=False)
    listing = declare(memory, "list", "memory.list_", "list memories")
    listing.add_argument("--forgotten", action="store_true", help="list those that were taken out instead")
    add = declare(memory, "add TEXT", "memory.add", "add a memory, by default for all boards")
    scope = add.add_mutually_exclusive_group()
    scope.add_argument("--user", action="store_true", help="it is about you")
    scope.add_argument("--board", help="only for this board")
    declare(memory, "replace OLD TEXT", "memory.replace", "replace the memory that holds a text")
    declare(memory, "remove OLD", "memory.replace", "take out the memory that holds a text", text=None)


def _add_repository_commands(skills: Any) -> None:
    summary = "review the skills in a repository's own .agents/skills and .claude/skills"
    bare = declare(skills, "repo", "repository_skills.list_", summary, dir=None, board=None)
    repo = bare.add_subparsers(metavar="ACTION")
    listing = declare(repo, "list", "repository_skills.list_", "list them, with what you decided")
    show = declare(repo, "show", "repository_skills.show", "print them, with their files and warnings")
    show.add_argument("names", metavar="NAME", nargs="*", help="by default, all")
    allow = declare(repo, "allow", "repository_skills.decide", "offer them to its cards, as shown", allow=True)
    decline = declare(repo, "decline", "repository_skills.decide", "keep them from its cards", allow=False)
    for command in (allow, decline):
        command.add_argument("names", metavar="NAME", nargs="*")
        command.add_argument("--all", action="store_true", help="all that are new or changed")
    for command in (bare, listing, show, allow, decline):
        scope = command.add_mutually_exclusive_group()
        scope.add_argument(
            "--dir", metavar="FOLDER", default=SUPPRESS, help="by default, those of all boards and cards"
        )
        scope.add_argument("--board", default=SUPPRESS, help="only the folders of this board and its cards")
