"""Declaring a command, and the flags that several commands share."""

import argparse
from typing import Any

MODEL_HELP = 'a model of the chosen server; or of another, as in "ollama qwen3:8b"'
SWITCH = argparse.BooleanOptionalAction  # It also takes --no-NAME.


def card_id(text: str) -> int:
    number = text.removeprefix("#")
    if not (number.isascii() and number.isdigit() and len(number) < 30):
        raise argparse.ArgumentTypeError(f"“{text}” is not a card's number; `hermes-desktop list` shows the cards")
    return int(number)


def declare(commands: Any, usage: str, handler: str, summary: str, /, **defaults: object) -> argparse.ArgumentParser:
    """`usage` is the command and its plain arguments: "save NAME ID" gives `name`, and `id` as a card's number."""
    name, *positionals = usage.split()
    command: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    command.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")
    command.set_defaults(handler=handler, **defaults)
    for word in positionals:
        command.add_argument(word.lower(), type=card_id if word == "ID" else str, metavar=word)
    return command


def with_actions(commands: Any, name: str, handler: str, summary: str, /, **defaults: object) -> Any:
    """Declare a command that has subcommands. Its own handler runs when none is given."""
    return declare(commands, name, handler, summary, **defaults).add_subparsers(metavar="ACTION")


def card_fields(command: argparse.ArgumentParser) -> None:
    body = command.add_mutually_exclusive_group()
    body.add_argument("--body", default="", help="the details, in Markdown")
    body.add_argument("--body-file", metavar="PATH", help="read the details from a file, or - for standard input")
    command.add_argument("--board", help="made if it is new; by default, the first board")
    command.add_argument("--label", action="append", default=[], help="may be repeated")
    command.add_argument("--priority", metavar="LEVEL", help="low, medium, high or urgent")
    command.add_argument("--due", metavar="DATE", help="such as 2027-01-31, friday or `in 3 days`")
    command.add_argument("--template", metavar="NAME", help="take from it whatever is not given")
    command.add_argument("--dir", metavar="FOLDER", help="work there, and not in a folder of the card's own")
    command.add_argument("--in-place", action=SWITCH, help="work in the folder itself, and not on a copy")
    command.add_argument("--base", metavar="BRANCH", help="start from this branch, and return to it")
    command.add_argument("--profile", metavar="NAME", help="by default, its board's")
    model_options(command)
    command.add_argument("--toolsets", metavar="NAMES", help="only these, split by commas")
    after_help = "wait until that card is done; may be repeated"
    command.add_argument("--after", type=card_id, metavar="ID", action="append", default=[], help=after_help)
    command.add_argument("--check", metavar="CMD", help="a command that must pass before the card goes to Review")
    command.add_argument("--attach", metavar="FILE", action="append", default=[], help="may be repeated")
    command.add_argument("--budget", metavar="DOLLARS", help="the most that it may cost, subagents included")
    command.add_argument(
        "--accept-steps", action="store_true", help="its plan passes its steps on; review only its end"
    )
    command.add_argument("--skill", metavar="NAME", action="append", default=[], help="pin a skill; may be repeated")
    command.add_argument("--key", help="make the card only once for this key")


def model_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--agent", metavar="NAME", help="who works it; `hermes-desktop agents` lists them")
    command.add_argument("--model", dest="model_name", metavar="NAME", help=MODEL_HELP)
    command.add_argument("--reasoning-effort", metavar="LEVEL", help="low, medium, high, or what else the model takes")


def schedule_options(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("for a schedule")
    group.add_argument("--tz", metavar="ZONE", help="such as Europe/Berlin; by default, this machine's")
    group.add_argument("--missed", choices=("once", "skip"), help="after missed times: run once (the default), or skip")
    group.add_argument("--overlap", action=SWITCH, help="start a run although the last has not finished")
    group.add_argument("--time-limit", metavar="TIME", help="for each run, such as 30m")
    group.add_argument("--accept-results", dest="accept", action=SWITCH, help="send finished runs to Done")
    group.add_argument("--silent", action=SWITCH, help="put away a run that has nothing to report")
    group.add_argument("--until", metavar="DATE", help="the last day")
    group.add_argument("--times", metavar="N", help="end after this many runs")
    group.add_argument("--first", metavar="CMD", help="call the model only if this fails or prints something")
    group.add_argument("--deliver", metavar="NAMES", help="destinations for each result, split by commas; or none")
    group.add_argument("--allow", metavar="TEXT", action="append", default=[], help="an exact command or path")
