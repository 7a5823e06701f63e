"""Budgets for a card and for the day: how much each allows, sharing it with subagents, and raising it."""

import json
import math
from dataclasses import replace
from typing import NamedTuple

from agent.config import config_file
from agent.config.config_file import Config
from board import cards
from board.cards import CardSummary, Wait, WaitKind, subagents
from board.cards.run_settings import RunSettings
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import Home
from board.runs import spending
from board.runs.spending import amount
from board.translatable import Text

# For a hosted model whose price is unknown, unless the person has set a budget in tokens.
CARD_TOKENS, DAY_TOKENS = 10_000_000, 50_000_000


class RunStopped(Problem):
    """The run ends here, in Needs you."""

    def __init__(self, *templates: str, kind: WaitKind = "failure", **values: object) -> None:
        super().__init__(*templates, **values)
        self.wait = Wait(kind)


class Spent(NamedTuple):
    """A budget that has been used up."""

    limit: float
    used: float
    in_tokens: bool

    def __str__(self) -> str:
        return amount(self.limit, self.in_tokens)

    @property
    def next_limit(self) -> float:
        """Twice the limit; or twice what was used, if one request went far past it."""
        doubled = 2 * (self.limit if self.used < 1.5 * self.limit else self.used)
        return round(doubled) or 1000 if self.in_tokens else math.ceil(round(doubled * 100, 6)) / 100 or 0.01

    def stops(self, cause: Text, remedy: Text, kind: WaitKind) -> RunStopped:
        stopped = RunStopped(cause, remedy)
        stopped.wait = Wait(kind, raise_to=self.next_limit, in_tokens=self.in_tokens)
        return stopped


def of_card(settings: RunSettings, configured: Config) -> tuple[float, int | None]:
    """The most that a card, with its subagents, may spend: in dollars and in tokens."""
    of_profile = configured.values.get(f"profiles.{settings.profile}.budget")
    cost = (of_profile or configured.budget_card) if settings.max_cost is None else settings.max_cost
    return cost, configured.budget_card_tokens if settings.max_tokens is None else settings.max_tokens


def of_day(day: spending.Day, configured: Config) -> tuple[float, int | None]:
    tokens = configured.budget_daily_tokens
    return round(configured.budget_daily * (1 + day.raised), 6), tokens and round(tokens * (1 + day.raised))


def is_set_in_dollars(store: Store, card: CardSummary, configured: Config) -> bool:
    """By the person, and not by default or as a subagent's share."""
    settings = (cards.summary(store, card.root) if card.parent else card).settings
    names = ("budget.card", "budget.daily", f"profiles.{settings.profile}.budget")
    return any(configured.values.get(name) for name in names) or settings.max_cost is not None


def spent(store: Store, card: CardSummary) -> tuple[float, int]:
    return spending.known_cost(store, card.id), card.usage.input_tokens + card.usage.output_tokens


def check_day(store: Store, configured: Config) -> None:
    if found := _spent_today(store, configured):
        cause = Text("Today's budget of {limit} is spent", limit=str(found))
        raise found.stops(cause, Text("raise it, or retry tomorrow"), "daily")


def check_money(store: Store, card: CardSummary, configured: Config) -> None:
    check_day(store, configured)
    for payer in _payers(store, card):
        if found := _spent_by(store, payer, configured):
            owner = Text("The card's") if payer is card else Text("#{id}'s", id=payer.id)
            cause = Text("{owner} budget of {limit} is spent", owner=owner, limit=str(found))
            raise found.stops(cause, Text("raise it to continue"), "budget")


def describe(configured: Config, is_priced: bool = True) -> str:
    """What a person who has not looked at the settings should know."""
    card, day = amount(configured.budget_card), amount(configured.budget_daily)
    if not is_priced:
        card = amount(configured.budget_card_tokens or CARD_TOKENS, True)
        day = amount(configured.budget_daily_tokens or DAY_TOKENS, True)
    return Text(
        "A card asks before it spends more than {card}, and all cards at {day} a day. Settings › Limits changes that.",
        card=card,
        day=day,
    )


def share(store: Store, card: CardSummary, settings: RunSettings, configured: Config, count: int) -> RunSettings:
    """Settings for each of that many new subagents. They and their parent get equal shares of what is left."""
    (cost, tokens), (used_cost, used_tokens) = of_card(settings, configured), spent(store, card)
    for child in (child for child in cards.children(store, card.id) if child.outcome is None):
        promised, so_far = child.settings, spent(store, child)
        used_cost += max((promised.max_cost or 0) - so_far[0], 0)
        used_tokens += max((promised.max_tokens or 0) - so_far[1], 0)
    if _reached((used_cost, used_tokens), (cost, tokens)):
        raise Problem("Nothing is left of the card's budget to give to subagents")
    return settings.narrowed(
        max_steps=min(max_steps(settings, configured), configured.delegation_max_iterations),
        max_cost=max(cost - used_cost, 0) / (count + 1),
        max_tokens=None if tokens is None else max(tokens - used_tokens, 0) // (count + 1),
    )


def raise_limit(store: Store, card: CardSummary, to: float | None = None) -> None:
    """Raise the budget that stopped a card, to the amount that it named or to another."""
    configured, kind = config_file.load(store.home), card.wait and card.wait.kind
    if kind == "daily" and (found := _spent_today(store, configured)):
        usual = (configured.budget_daily_tokens or DAY_TOKENS) if found.in_tokens else configured.budget_daily
        spending.raise_today(store, _checked(found, to) / usual - 1)
    for payer in _payers(store, card) if kind == "budget" else ():
        while found := _spent_by(store, payer := cards.summary(store, payer.id), configured):
            limit, settings, to = _checked(found, to), payer.settings, None
            raised = replace(settings, max_tokens=int(limit)) if found.in_tokens else replace(settings, max_cost=limit)
            cards.set_settings(store, payer.id, raised)


def divide(store: Store, card: CardSummary, steps: list[CardSummary]) -> None:
    """A card with a budget of its own shares what is left of it with the steps that it was broken into."""
    if (whole := card.settings.max_cost) is not None:
        used = spending.known_cost(store, card.id)
        part = max(whole - used, 0) / (len(steps) + 1)
        for member in (card, *steps):
            settings = replace(member.settings, max_cost=part + (used if member is card else 0))
            cards.set_settings(store, member.id, settings)


def settings_version(home: Home) -> str:
    """Changes when a held queue is worth another try: with the day, the settings or the keys."""
    modified = [path.exists() and path.stat().st_mtime_ns for path in (home.config, home.secrets)]
    return json.dumps([spending.date(), *modified])


def _payers(store: Store, card: CardSummary) -> list[CardSummary]:
    ancestors = subagents.ancestry(store, card.parent) if card.parent else []
    return [card, *(cards.summary(store, card_id) for card_id in ancestors)]


def max_steps(settings: RunSettings, configured: Config) -> int:
    return int(settings.max_steps or configured.agent_max_turns)


def _spent_today(store: Store, configured: Config) -> Spent | None:
    day = spending.today(store)
    found, limit = (
        _reached((day.cost, day.tokens), limits := of_day(day, configured)),
        round(DAY_TOKENS * (1 + day.raised)),
    )
    if found or limits[1] or day.tokens < limit:
        return found
    return Spent(limit, used, True) if (used := spending.unpriced_tokens(store, spending.midnight())) >= limit else None


def _spent_by(store: Store, card: CardSummary, configured: Config) -> Spent | None:
    found = _reached(total := spent(store, card), limits := of_card(card.settings, configured))
    if found or limits[1] is not None or total[1] < CARD_TOKENS:
        return found
    is_over = spending.unpriced_tokens(store, card.created_at, card.id) >= CARD_TOKENS
    return Spent(CARD_TOKENS, total[1], True) if is_over else None


def _reached(used: tuple[float, int], most: tuple[float, int | None]) -> Spent | None:
    if used[0] >= most[0]:
        return Spent(most[0], used[0], False)
    return Spent(most[1], used[1], True) if most[1] is not None and used[1] >= most[1] else None


def _checked(found: Spent, asked: float | None) -> float:
    if asked is not None and (int(asked) if found.in_tokens else asked) <= found.used:
        raise BadInput("{used} is spent already", "give more than that", used=amount(found.used, found.in_tokens))
    return asked or found.next_limit
