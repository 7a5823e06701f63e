"""Budgets for a card and for the day: how much each allows, sharing it with subagents, and raising it."""

import json
from dataclasses import replace

from agent.config import config_file
from agent.config.config_file import Config
from board import cards
from board.cards import CardSummary, WaitKind, subagents
from board.cards.run_settings import RunSettings
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.runs import spending
from board.runs.spending import money
from board.translatable import Text


class RunStopped(Problem):
    """The run ends here, in Needs you."""

    def __init__(self, *templates: str, kind: WaitKind = "failure", **values: object) -> None:
        super().__init__(*templates, **values)
        self.kind: WaitKind = kind


def of_card(settings: RunSettings, configured: Config) -> tuple[float | None, int | None]:
    """The most that a card, with its subagents, may spend: in dollars and in tokens."""
    of_profile = configured.values.get(f"profiles.{settings.profile}.budget")
    cost = (of_profile or configured.budget_card) if settings.max_cost is None else settings.max_cost
    return cost, configured.budget_card_tokens if settings.max_tokens is None else settings.max_tokens


def of_day(day: spending.Day, configured: Config) -> tuple[float | None, int | None]:
    cost, tokens = configured.budget_daily, configured.budget_daily_tokens
    return cost and cost * (1 + day.raised), tokens and tokens * (1 + day.raised)


def spent(store: Store, card: CardSummary) -> tuple[float, int]:
    return spending.known_cost(store, card.id), card.usage.input_tokens + card.usage.output_tokens


def check_day(store: Store, configured: Config) -> None:
    day = spending.today(store)
    if limit := _reached((day.cost, day.tokens), of_day(day, configured)):
        raise RunStopped("Today's budget of {limit} is spent", "raise it, or retry tomorrow", kind="daily", limit=limit)


def check_money(store: Store, card: CardSummary, configured: Config) -> None:
    check_day(store, configured)
    for payer in _payers(store, card):
        if limit := _reached(spent(store, payer), of_card(payer.settings, configured)):
            owner = Text("The card's") if payer is card else Text("#{id}'s", id=payer.id)
            cause = Text("{owner} budget of {limit} is spent", owner=owner, limit=limit)
            raise RunStopped(cause, "raise it to continue", kind="budget")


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
        max_cost=None if cost is None else max(cost - used_cost, 0) / (count + 1),
        max_tokens=None if tokens is None else max(tokens - used_tokens, 0) // (count + 1),
    )


def raise_limit(store: Store, card: CardSummary) -> None:
    """Raise the budget that stopped a card: the day's by as much again, and the card's to twice what it has spent."""
    configured, day = config_file.load(store.home), spending.today(store)
    if card.wait and card.wait.kind == "daily":
        pairs = ((day.cost, configured.budget_daily), (day.tokens, configured.budget_daily_tokens))
        spending.raise_today(store, max((int(used // most) for used, most in pairs if most), default=0))
    elif card.wait and card.wait.kind == "budget":
        for payer in _payers(store, card):
            settings = payer.settings
            (cost, tokens), (used_cost, used_tokens) = of_card(settings, configured), spent(store, payer)
            if cost is not None and used_cost >= cost:
                settings = replace(settings, max_cost=2 * used_cost or 0.01)
            if tokens is not None and used_tokens >= tokens:
                settings = replace(settings, max_tokens=2 * used_tokens or 1000)
            cards.set_settings(store, payer.id, settings)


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


def _reached(used: tuple[float, int], most: tuple[float | None, int | None]) -> str | None:
    if most[0] is not None and used[0] >= most[0]:
        return money(most[0])
    return Text("{count:,} tokens", count=most[1]) if most[1] is not None and used[1] >= most[1] else None
