"""Commands for bringing data in and taking it out."""

from typing import Any

from hermes_desktop.cli.parsing.shared import card_id, declare


def add_to(commands: Any) -> None:
    summary = "import a Hermes Agent home, a Trello board, a CSV or TSV file, a Markdown checklist or an export"
    load = declare(commands, "import PATH", "transfer.import_", summary)
    load.add_argument("--preview", action="store_true", help="only show what it would bring")
    load.add_argument("--with-keys", action="store_true", help="take the source's API keys too")
    load.add_argument("--board", metavar="NAME", help="put all cards on this board, which is made if it is new")
    load.add_argument("--dates", choices=("dmy", "mdy"), help="in dates such as 03/04/2027: day first, or month first")
    load.add_argument("--encoding", metavar="NAME", help="of a file that is not in UTF-8, such as cp1251 or gbk")
    for flag, form, about in (
        ("--column", "HEADING=FIELD", "what a column becomes, such as title, body, status, due, labels, keep or skip"),
        ("--status", "NAME=STATUS", "what a status or a Trello list becomes: label, backlog, done or archived"),
        ("--priority", "NAME=LEVEL", "what a priority becomes: urgent, high, medium, low, none or keep"),
    ):
        about += ". Repeat it for others. It is remembered, and auto forgets it"
        load.add_argument(flag, metavar=form, action="append", default=[], help=about)

    export = declare(commands, "export", "transfer.export", "export everything as JSON, a board as CSV, or a card")
    export.add_argument("path", metavar="PATH", nargs="?", help="by default, standard output")
    part = export.add_mutually_exclusive_group()
    part.add_argument(
        "--board", metavar="NAME", help="this board, as CSV; a PATH that ends in .csv takes the first board"
    )
    part.add_argument("--card", metavar="ID", type=card_id, help="this card, as Markdown or HTML")
    export.add_argument(
        "--format", choices=("md", "html"), help="of a card; by default, by the ending of PATH, else md"
    )
