"""Commands for cards."""

from typing import Any

from board.cards import KINDS
from board.cards.boards import ACCEPTING
from hermes_desktop.cli.parsing import shared
from hermes_desktop.cli.parsing.shared import SWITCH, card_id, declare


def add_to(commands: Any) -> None:
    add = declare(commands, "add TITLE", "cards.add", "add a card")
    add.add_argument("--ready", action="store_true", help="put it in Ready, not Backlog")
    shared.card_fields(add)
    add.add_argument("--every", metavar="SCHEDULE", help='cron, or words such as "weekdays at 9am" or "in 2 hours"')
    shared.schedule_options(add)

    listing = declare(commands, "list", "cards.list_", "list cards")
    listing.add_argument("--status", help="archived cards are listed only when asked for")
    listing.add_argument("--kind", choices=KINDS, help="only cards of this kind")
    listing.add_argument("--board", help="only this board's")
    listing.add_argument("--label", help="only those with this label")

    declare(commands, "inbox", "inbox.show", "list all that needs you, on every board, the most pressing first")

    edit = declare(commands, "edit ID", "cards.edit", "change a card; an empty value takes a field away")
    fields = {
        "title": "what the card is called",
        "body": "the details, in Markdown",
        "priority": "low, medium, high or urgent",
        "due": "such as 2027-01-31, friday or `in 3 days`",
        "check": "a command that must pass before the card goes to Review",
        "base": "the branch that it starts from, and returns to",
        "board": "move it to this board",
        "profile": "by default, its board's",
        "budget": "the most that it may cost, in dollars",
    }
    for name, summary in fields.items():
        edit.add_argument(f"--{name}", help=summary)
    shared.model_options(edit)
    edit.add_argument("--dir", dest="folder", metavar="FOLDER", help="the folder that it works on")
    edit.add_argument("--label", action="append", help="in place of those that it has; may be repeated")
    edit.add_argument(
        "--real-secrets", action=shared.SWITCH, help="give its commands the real values in .env and its kin"
    )
    declare(commands, "duplicate ID", "cards.duplicate", "copy a card into Backlog")
    declare(commands, "show ID", "cards.show", "show a card and what happened to it")

    move = declare(commands, "move ID", "cards.move", "move a card, as a drag does")
    move.add_argument("status", metavar="STATUS", help="backlog, ready, running, done or archived")
    move.add_argument("--model", metavar="NAME", help=shared.MODEL_HELP)
    move.add_argument("--plan", action="store_true", help="with ready: also start all that it comes after")

    link = declare(commands, "link ID", "cards.link", "change what a card comes after")
    link.add_argument("--after", type=card_id, metavar="ID", action="append", default=[], help="add a prerequisite")
    link.add_argument("--not-after", type=card_id, metavar="ID", action="append", default=[], help="remove one")
    link.add_argument("--accept-steps", action=SWITCH, help="whether its plan accepts its own passing steps")

    attach = declare(commands, "attach ID", "cards.attach", "attach files to a card")
    attach.add_argument("files", metavar="FILE", nargs="+")
    declare(commands, "breakdown ID", "cards.break_down", "have the agent turn a card into linked cards")

    comment = declare(commands, "comment ID", "cards.comment", "tell the agent something, or answer it")
    comment.add_argument("text", metavar="TEXT", help="- reads it from standard input")
    comment.add_argument(
        "--line", metavar="PATH:N", help="keep it as a draft on that line, until the card is sent back"
    )

    approve = declare(commands, "approve ID", "cards.approve", "accept a result or a lesson, or let a card go on")
    approve.add_argument("--edited", metavar="PATH", help="for a proposal: use this text, or - for standard input")
    approve.add_argument(
        "--replace", metavar="TEXT", action="append", default=[], help="give up the memory that holds it"
    )
    approve.add_argument("--always", action="store_true", help="allow this from now on, for its board or its schedule")
    approve.add_argument(
        "--budget", metavar="AMOUNT", help="raise the budget that stopped it to this, and not to double"
    )
    approve.add_argument("--as", dest="accepting", choices=ACCEPTING, help="in a repository: how to deliver it")
    approve.add_argument("--force", action="store_true", help="accept it though its check fails, or it gave up")
    approve.add_argument("--message", metavar="TEXT", help="for its commit")
    approve.add_argument("--without", metavar="PATH", action="append", default=[], help="leave out; may be repeated")
    approve.add_argument("--raise-cap", action="store_true", help="make a full memory larger")
    reject = declare(commands, "reject ID", "cards.reject", "undo and archive a card, or deny an action")
    reject.add_argument("--why", default="", metavar="TEXT", help="your reason, which the agent is told")

    attempt = declare(commands, "try ID", "attempts.try_", "run a card again on another agent or model")
    attempt.add_argument("--agent", metavar="NAME", help="by default, the card's own")
    attempt.add_argument("--model", dest="model_name", metavar="NAME", help="by default, the agent's usual one")
    declare(commands, "compare ID", "attempts.compare", "show a card and its alternatives side by side")

    declare(commands, "revert ID", "changes.revert", "take back what a card has delivered")
    diff = declare(commands, "diff ID", "changes.show", "show what a card has changed")
    diff.add_argument("--step", type=card_id, metavar="ID", help="at a plan's end: only that step's part")
    declare(commands, "update ID", "changes.update", "bring your newer work into a card's copy")
    undo = declare(commands, "undo ID", "changes.undo", "put back the files that a card edited")
    since = undo.add_mutually_exclusive_group()
    since.add_argument("--from", dest="call", type=card_id, metavar="CALL", help="only from this call on")
    since.add_argument("--redo", action="store_true", help="take the undoing back")
    for command in (reject, undo):
        command.add_argument(
            "--contested", choices=("keep", "overwrite"), help="for files that someone else edited too"
        )

    refine = declare(commands, "refine ID", "cards.refine", "have the agent look for lessons in a card")
    refine.add_argument("focus", metavar="TEXT", nargs="?", default="", help="what to look at")

    search = declare(commands, "search", "search.search", "search all cards and conversations")
    search.add_argument("query", metavar="QUERY", nargs="+")
    search.add_argument("--limit", type=int, default=20, metavar="N", help="the most hits to list; 20 by default")
