"""How a run goes on after its model has failed: on another model, or at a later time."""

from collections.abc import Callable
from dataclasses import dataclass, field

from agent.providers import http
from agent.providers.base import ModelError, Unreachable, UsageLimit
from agent.run import usage_limits
from board.cards.holds import TimedHold
from board.cards.run_settings import ModelChoice
from board.db.store import Store
from board.runs import spending


@dataclass
class Fallbacks:
    store: Store
    models: list[ModelChoice]
    first_choice: Callable[[], ModelChoice]
    _limits: list[TimedHold] = field(default_factory=list)  # The usage limits that this run has met.
    _failed: set[tuple[str, str]] = field(default_factory=set)

    def after(self, model: ModelChoice) -> ModelChoice | None:
        distinct = {_identity(fallback): fallback for fallback in self.models}
        order, own = list(distinct), _identity(model)
        return next((distinct[key] for key in order[order.index(own) + 1 if own in distinct else 0 :]), None)

    def remedy(self, failed: ModelChoice, error: ModelError, cause: str) -> ModelChoice | TimedHold | None:
        """The next model to try, else the usage limit that resets first. With neither, the card needs the person."""
        self._failed.add(_identity(failed))
        if isinstance(error, UsageLimit) and usage_limits.is_worth_waiting_for(error):
            self._limits.append(usage_limits.hold(self.store, failed, error, cause))
        if following := self.after(failed):
            return following
        if self._limits:  # A card that fell back in an earlier run may find its first choice free again.
            first = self.first_choice()
            return min(self._limits, key=lambda hold: hold.until) if _identity(first) in self._failed else first
        if self.models and isinstance(error, Unreachable):
            first = self.first_choice()
            if not http.is_local(first.base_url) and spending.has_answered(self.store, first.base_url):
                self.models = []  # This machine is offline, so the card waits for the connection.
                return first
        return None


def _identity(model: ModelChoice) -> tuple[str, str]:
    return model.base_url, model.name
