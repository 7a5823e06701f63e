"""What stops a run before its next step: its budget, its step limit, or a model that goes in circles."""

import re

from agent.config import budget
from agent.config.budget import RunStopped
from agent.tools.context import RunContext
from board.cards.messages import Message
from board.translatable import Text

REPEATS = 5
LONGEST_CYCLE = 3
_OWN_FILE = re.compile(r"(output|result)-\d+\.txt")  # Where the whole of a long result is kept.


def check(context: RunContext) -> None:
    """Raise `RunStopped` unless the model may be asked for another step."""
    check_totals(context)
    if _goes_in_circles(context.journal.messages, context.card.steps_this_run):
        cause = Text("The model did the same thing {count} times, with the same result", count=REPEATS)
        raise RunStopped(cause, "tell it what to try", kind="loop")


def check_totals(context: RunContext) -> None:
    card, configured = context.card, context.configured
    budget.check_money(context.store, card, configured)
    if card.steps_this_run >= (most := budget.max_steps(context.settings, configured)):
        raise RunStopped("The run reached its limit of {n:,} steps", "let it go on, or stop it", kind="steps", n=most)


def _goes_in_circles(messages: list[Message], steps: int) -> bool:
    """Whether the run's latest steps are one short cycle over and over. Waiting on a process is not that."""
    latest = messages[len(messages) - min(steps, len(messages), REPEATS * LONGEST_CYCLE) :]
    done = [[(call.name, call.arguments, _OWN_FILE.sub("", call.result)) for call in step.calls] for step in latest]
    for length in range(1, LONGEST_CYCLE + 1):
        cycle = done[-length:]
        waits = any(name == "process" and '"wait"' in arguments for step in cycle for name, arguments, _ in step)
        if len(cycle) == length and all(cycle) and not waits and done[-length * REPEATS :] == cycle * REPEATS:
            return True
    return False
