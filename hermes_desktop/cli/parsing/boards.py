"""Commands for boards and templates."""

import argparse
from typing import Any

from board.cards.boards import ACCEPTING
from hermes_desktop.cli.parsing.shared import card_id, declare


def add_to(commands: Any) -> None:
    actions = declare(commands, "board", "boards.list_", "list boards, and set them up").add_subparsers(
        metavar="ACTION"
    )
    declare(actions, "list", "boards.list_", "list boards, with their settings")
    change = declare(actions, "set", "boards.set_", "change a board, or make it; an empty value takes a setting away")
    change.add_argument("name", metavar="NAME")
    change.add_argument("--rename", metavar="NAME")
    change.add_argument("--dir", dest="folder", metavar="FOLDER", help="for new cards that name none")
    change.add_argument("--max-running", type=int, metavar="N", help="how many of its cards run at once; 0 for any")
    change.add_argument("--max-review", type=int, metavar="N", help="start nothing new while Review holds this many")
    change.add_argument("--accept", dest="accepting", choices=ACCEPTING, help="what accepting does with a clone")
    change.add_argument("--in-place", action=argparse.BooleanOptionalAction, help="its cards get no clones")
    change.add_argument(
        "--copy", dest="copied", metavar="PATH", action="append", help="an ignored file, such as .env; may be repeated"
    )
    change.add_argument("--set-up", metavar="CMD", help="run in each new clone, such as `npm ci`")
    declare(actions, "remove", "boards.remove", "remove a board that has no cards").add_argument("name", metavar="NAME")

    actions = declare(commands, "template", "templates.list_", "list and keep templates").add_subparsers(
        metavar="ACTION"
    )
    declare(actions, "list", "templates.list_", "list templates")
    save = declare(actions, "save", "templates.save", "keep a card's fields as a template")
    save.add_argument("name", metavar="NAME")
    save.add_argument("id", type=card_id, metavar="ID")
    declare(actions, "remove", "templates.remove", "remove a template").add_argument("name", metavar="NAME")
