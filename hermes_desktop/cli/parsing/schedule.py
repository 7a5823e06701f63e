"""Commands for recurring cards."""

from typing import Any

from hermes_desktop.cli.parsing.shared import declare, model_options, schedule_options, with_actions


def add_to(commands: Any) -> None:
    actions = with_actions(commands, "schedule", "schedule.list_", "list and manage recurring cards", all=False)
    listing = declare(actions, "list", "schedule.list_", "list schedules, with their next times and cost")
    listing.add_argument("--all", action="store_true", help="archived and ended ones too")
    preview = declare(actions, "preview SCHEDULE", "schedule.preview", "say what a schedule means, and its next times")
    preview.add_argument("--tz", metavar="ZONE", help="such as Europe/Berlin; by default, this machine's")
    preview.add_argument("--from", dest="start", metavar="ISO", help="by default, now")
    preview.add_argument("--count", type=int, default=3, metavar="N", help="how many times to list; 3 by default")
    change = declare(actions, "set ID", "schedule.set_", "give a card a schedule, or change it")
    change.add_argument("schedule", metavar="SCHEDULE", nargs="?")
    schedule_options(change)
    model_options(change)
    change.add_argument("--disallow", metavar="TEXT", action="append", default=[], help="take back an --allow")
    declare(actions, "pause ID", "schedule.act", "stop it firing", action="pause")
    declare(actions, "resume ID", "schedule.act", "let it fire again, from now on", action="resume")
    declare(actions, "run ID", "schedule.act", "put a run of it in Ready now", action="run_now")
    declare(actions, "remove ID", "schedule.act", "make it an ordinary card again", action="remove")
    history = declare(actions, "history ID", "schedule.history", "list its runs and skips")
    history.add_argument("--limit", type=int, default=50, metavar="N", help="the most runs to list; 50 by default")
