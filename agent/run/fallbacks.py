"""How a run goes on after its model has failed: on another model, or at a later time."""

from dataclasses import dataclass, field

from agent.actions import card_model
from agent.config.config_file import Config
from agent.providers import http
from agent.providers.base import ModelError, Unreachable, UsageLimit
from agent.run import usage_limits
from board import cards
from board.cards.holds import TimedHold
from board.cards.run_settings import ModelChoice
from board.db.store import Store
from board.runs import spending


@dataclass
class Fallbacks:
    store: Store
    configured: Config
    card_id: int
    models: list[ModelChoice]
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
        if not (self._limits or (self.models and isinstance(error, Unreachable))):
            return None
        first = card_model.first_choice(self.store, self.configured, cards.summary(self.store, self.card_id))
        if self._limits:  # A card that fell back in an earlier run may find its first choice free again.
            return min(self._limits, key=lambda hold: hold.until) if _identity(first) in self._failed else first
        if http.is_local(first.base_url) or not spending.has_answered(self.store, first.base_url):
            return None
        self.models = []  # This machine is offline, so the card waits for the connection.
        return first


def _identity(model: ModelChoice) -> tuple[str, str]:
    return model.base_url, model.name
