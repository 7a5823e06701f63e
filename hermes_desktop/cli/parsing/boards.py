"""Commands for boards and templates."""

from typing import Any

from board.cards.boards import ACCEPTING
from hermes_desktop.cli.parsing.shared import SWITCH, declare, with_actions


def add_to(commands: Any) -> None:
    actions = with_actions(commands, "board", "boards.list_", "list boards, and set them up")
    declare(actions, "list", "boards.list_", "list boards, with their settings")
    summary = "change a board, or make it; an empty value takes a setting away"
    change = declare(actions, "set NAME", "boards.set_", summary)
    change.add_argument("--rename", metavar="NAME", help="its new name")
    change.add_argument("--dir", dest="folder", metavar="FOLDER", help="for new cards that name none")
    change.add_argument("--max-running", type=int, metavar="N", help="how many of its cards run at once; 0 for any")
    change.add_argument("--max-review", type=int, metavar="N", help="start nothing new while Review holds this many")
    change.add_argument("--accept", dest="accepting", choices=ACCEPTING, help="what accepting does in a repository")
    change.add_argument("--in-place", action=SWITCH, help="its cards get no copies")
    change.add_argument(
        "--copy", dest="copied", metavar="PATH", action="append", help="an ignored file, such as .env; may be repeated"
    )
    change.add_argument(
        "--allow-host",
        dest="allowed_hosts",
        metavar="HOST[:PORT]",
        action="append",
        help="a local or private address that its cards may reach; may be repeated",
    )
    change.add_argument("--check", metavar="CMD", help="for its cards that have none")
    change.add_argument("--base", metavar="BRANCH", help="for its cards that name none")
    change.add_argument("--agent", metavar="NAME", help="for its cards that name none")
    change.add_argument("--set-up", metavar="CMD", help="run in each new copy, such as `npm ci`")
    declare(actions, "remove NAME", "boards.remove", "remove a board that has no cards")

    actions = with_actions(commands, "template", "boards.list_templates", "list and keep templates")
    declare(actions, "list", "boards.list_templates", "list templates")
    declare(actions, "save NAME ID", "boards.save_template", "keep a card's fields as a template")
    declare(actions, "remove NAME", "boards.remove_template", "remove a template")
