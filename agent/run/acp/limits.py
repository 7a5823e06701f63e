"""What stops another agent: the card's budgets and steps, and time, for as long as it reports no cost."""

import time
from dataclasses import dataclass, field

from agent.config.budget import RunStopped
from agent.run import step_limits
from agent.tools.context import RunContext
from board.translatable import Text

MINUTE = 60


@dataclass
class Limits:
    context: RunContext
    agent: str  # Its title.
    priced_at: float = field(default_factory=time.monotonic)

    def reached(self) -> RunStopped | None:
        try:
            step_limits.check_totals(self.context)
        except RunStopped as stopped:
            return stopped
        if not self.is_out_of_time():
            return None
        names = {"agent": self.agent, "minutes": self.context.configured.agent_max_minutes}
        cause = Text("{agent} has worked for {minutes:,} min without reporting its cost", **names)
        return RunStopped(cause, "let it go on, or stop it", kind="timeout")

    def is_out_of_time(self) -> bool:
        return time.monotonic() > self.priced_at + MINUTE * self.context.configured.agent_max_minutes
