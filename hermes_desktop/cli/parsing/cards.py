"""Commands for cards."""

import argparse
from typing import Any

from board.cards import KINDS
from board.cards.boards import ACCEPTING
from hermes_desktop.cli.parsing.shared import MODEL_HELP, card_fields, card_id, declare, model_options, schedule_options


def add_to(commands: Any) -> None:
    add = declare(commands, "add", "cards.add", "add a card")
    add.add_argument("title", metavar="TITLE")
    add.add_argument("--ready", action="store_true", help="put it in Ready, not Backlog")
    card_fields(add)
    add.add_argument("--every", metavar="SCHEDULE", help='cron, or words such as "weekdays at 9am" or "in 2 hours"')
    schedule_options(add)

    listing = declare(commands, "list", "cards.list_", "list cards")
    listing.add_argument("--status", help="archived cards are listed only when asked for")
    listing.add_argument("--kind", choices=KINDS)
    listing.add_argument("--board")
    listing.add_argument("--label")

    edit = declare(commands, "edit", "cards.edit", "change a card; an empty value takes a field away", takes_id=True)
    for name in ("title", "body", "priority", "due", "check", "board", "profile", "budget"):
        edit.add_argument(f"--{name}")
    model_options(edit)
    edit.add_argument("--dir", dest="folder", metavar="FOLDER")
    edit.add_argument("--label", action="append", help="in place of those that it has; may be repeated")
    declare(commands, "duplicate", "cards.duplicate", "copy a card into Backlog", takes_id=True)

    declare(commands, "show", "cards.show", "show a card and what happened to it", takes_id=True)

    move = declare(commands, "move", "cards.move", "move a card, as a drag does", takes_id=True)
    move.add_argument("status", metavar="STATUS", help="backlog, ready, running, done or archived")
    move.add_argument("--model", metavar="NAME", help=MODEL_HELP)

    move.add_argument("--plan", action="store_true", help="with ready: also start all that it comes after")

    link = declare(commands, "link", "cards.link", "change what a card comes after", takes_id=True)
    link.add_argument("--after", type=card_id, metavar="ID", action="append", default=[], help="add a prerequisite")
    link.add_argument("--not-after", type=card_id, metavar="ID", action="append", default=[], help="remove one")
    link.add_argument(
        "--accept-steps", action=argparse.BooleanOptionalAction, help="whether its plan accepts its own passing steps"
    )

    attach = declare(commands, "attach", "cards.attach", "attach files to a card", takes_id=True)
    attach.add_argument("files", metavar="FILE", nargs="+")
    declare(commands, "breakdown", "cards.break_down", "have the agent turn a card into linked cards", takes_id=True)

    comment = declare(commands, "comment", "cards.comment", "tell the agent something, or answer it", takes_id=True)
    comment.add_argument("text", metavar="TEXT", help="- reads it from standard input")

    approve = declare(
        commands, "approve", "cards.approve", "accept a result or a lesson, or let a card go on", takes_id=True
    )
    approve.add_argument("--edited", metavar="PATH", help="for a proposal: use this text, or - for standard input")
    approve.add_argument(
        "--replace", metavar="TEXT", action="append", default=[], help="give up the memory that holds it"
    )
    approve.add_argument("--always", action="store_true", help="allow this from now on, for its board or its schedule")
    approve.add_argument("--as", dest="accepting", choices=ACCEPTING, help="for a card with a clone: how to deliver it")
    approve.add_argument("--raise-cap", action="store_true", help="make a full memory larger")
    reject = declare(commands, "reject", "cards.reject", "undo and archive a card, or deny an action", takes_id=True)
    reject.add_argument("--why", default="")

    declare(commands, "diff", "changes.show", "show what a card has changed", takes_id=True)
    declare(commands, "update", "changes.update", "bring your newer work into a card's clone", takes_id=True)
    undo = declare(commands, "undo", "changes.undo", "put back the files that a card edited", takes_id=True)
    since = undo.add_mutually_exclusive_group()
    since.add_argument("--from", dest="call", type=card_id, metavar="CALL", help="only from this call on")
    since.add_argument("--redo", action="store_true", help="take the undoing back")
    for each in (reject, undo):
        each.add_argument("--contested", choices=("keep", "overwrite"), help="for files that someone else edited too")

    refine = declare(commands, "refine", "cards.refine", "have the agent look for lessons in a card", takes_id=True)
    refine.add_argument("focus", metavar="TEXT", nargs="?", default="", help="what to look at")

    search = declare(commands, "search", "search.search", "search all cards and conversations")
    search.add_argument("query", metavar="QUERY", nargs="+")
    search.add_argument("--limit", type=int, default=20, metavar="N")
