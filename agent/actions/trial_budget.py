"""What automatic trials may spend: anything on a local model, and on a paid one only what the person has allowed."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from agent.actions import card_model, trial_cards
from agent.config import config_file
from agent.config.config_file import Config
from board import cards
from board.cards import CardSummary
from board.db.store import Store
from board.errors import Problem
from board.runs import jobs, spending
from board.translatable import Text
from skills.proposals import trials

RETRY_SECONDS = 60  # For a job that waits for the budget.
TOKENS_A_DOLLAR = 1_000_000  # Where the price is unknown; as in the default budgets.


class Offer(NamedTuple):
    """What a trial is likely to cost, and a daily budget that would pay for it."""

    cost: float | None
    tokens: int
    daily_budget: float


def allows(store: Store, configured: Config, card_ids: Iterable[int]) -> bool:
    """Whether these cards may be replayed, or their lessons revised, without being asked for."""
    cost, unpriced = spending.on_jobs_today(store, "trial", "revise")
    has_some_left = cost + unpriced / TOKENS_A_DOLLAR < (configured.learning_daily_budget or 0)
    return configured.learning_trials and (has_some_left or not _is_paid(store, configured, card_ids))


def too_costly(configured: Config) -> Text:
    amount = spending.money(configured.learning_daily_budget or 0)
    return Text("One replay costs more than the daily budget of {amount}", amount=amount)


def left_out_by_another(configured: Config, trial: trials.Trial) -> set[int]:
    """The cards that were too costly for a budget that has since been changed."""
    now = too_costly(configured)
    return {
        replay.card
        for replay in trial.replays
        if isinstance(why := replay.skipped, Text) and why.template == now.template and why != now
        if replay.card in trial.planned
    }


def offer(store: Store, card: CardSummary) -> Offer | None:
    """For a proposal that would be tried by itself, if only there were a budget."""
    with suppress(Problem):
        configured, trial = config_file.load(store.home), trials.find(store, card.id)
        has_a_verdict = trial and trial.verdict != "unclear"
        is_settled = configured.learning_daily_budget or not configured.learning_trials or has_a_verdict
        if is_settled or trial_cards.obstacle(store, card) or jobs.is_open(store, "trial", card.id):
            return None
        origins = trial_cards.sources(store, card)[:1]
        if not _is_paid(store, configured, [card.id, *origins]):  # Choosing cards takes longer than that.
            return None
        like = list(trial_cards.choose(store, card)) or origins * trials.MARGIN
        if trial and trial.cards:
            like = [other for other in like if other not in trial.planned and other not in origins]
        if _is_paid(store, configured, like):
            used = [cards.summary(store, card_id).usage for card_id in like]
            tokens = 2 * sum(usage.input_tokens + usage.output_tokens for usage in used)
            cost = None if any(usage.cost is None for usage in used) else 2 * sum(usage.cost or 0 for usage in used)
            return Offer(cost, tokens, max(1, math.ceil(1.5 * (cost or tokens / TOKENS_A_DOLLAR))))
    return None


def _is_paid(store: Store, configured: Config, card_ids: Iterable[int]) -> bool:
    models = {card_model.first_choice(store, configured, cards.summary(store, card_id)) for card_id in card_ids}
    models |= {other for model in models for other in (configured.for_lessons(model), configured.for_subagents(model))}
    return any(spending.is_paid(store, model) for model in models)
