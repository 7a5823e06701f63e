"""What stops a run before its next step: its budget, its step limit, or a model that goes in circles."""

import re

from agent.config import budget
from agent.config.budget import RunStopped
from agent.tools.context import RunContext
from board.cards.messages import Message

REPEATS = 5
LONGEST_CYCLE = 3
_OWN_FILE = re.compile(r"(output|result)-\d+\.txt")  # Where the whole of a long result is kept.


def check(context: RunContext) -> None:
    """Raise `RunStopped` unless the model may be asked for another step."""
    store, card, configured = context.journal.store, context.journal.summary(), context.configured
    budget.check_money(store, card, configured)
    if card.steps_this_run >= (most := budget.max_steps(context.settings, configured)):
        raise RunStopped(
            "The run reached its limit of {most:,} steps", "let it go on, or stop it", kind="steps", most=most
        )
    if _goes_in_circles(context.journal.messages, card.steps_this_run):
        raise RunStopped(
            "The model did the same thing {repeats} times, with the same result",
            "tell it what to try",
            kind="loop",
            repeats=REPEATS,
        )


def _goes_in_circles(messages: list[Message], steps: int) -> bool:
    """Whether the run's latest steps are one short cycle over and over. Waiting on a process is not that."""
    latest = messages[len(messages) - min(steps, len(messages), REPEATS * LONGEST_CYCLE) :]
    done = [
        [(call.name, call.arguments, _OWN_FILE.sub("", call.result)) for call in message.calls] for message in latest
    ]
    for length in range(1, LONGEST_CYCLE + 1):
        cycle = done[-length:]
        waits = any(name == "process" and '"wait"' in arguments for step in cycle for name, arguments, _ in step)
        if len(cycle) == length and all(cycle) and not waits and done[-length * REPEATS :] == cycle * REPEATS:
            return True
    return False
