"""What a comparison says of each attempt at a task, in the window and on the command line."""

from typing import Literal

from agent.config import agents
from board.cards import CardSummary, run_state
from board.cards.run_settings import OUR_AGENT
from board.db import events
from board.db.store import Store
from board.runs.spending import money
from board.statuses import Status
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, sentence, tr

CheckResult = Literal["passed", "failed"] | None
_CHECKS = {"passed": later("✓ Passed"), "failed": later("✗ Failed")}


def worker(card: CardSummary) -> str:
    return card_wording.model_of(card) or agents.title(card.settings.agent or OUR_AGENT)


def state(card: CardSummary) -> str:
    """Its column, with why it is there or what it is doing."""
    detail = card.reason or (card_wording.delivery(card) if card.accepted else card.step)
    return " · ".join(filter(None, [sentence(card.status.column), " ".join(sentence(detail or "").split())]))


def check_result(store: Store, card: CardSummary) -> CheckResult:
    """None if it has no check, or its present work has not been checked."""
    if card.status in (Status.READY, Status.RUNNING):
        return None
    if card.refusal == "check" or run_state.get(store, card.id, "failed") == "check":
        return "failed"
    return "passed" if card.verdict and card.verdict.check and not card.wait else None


def figures(store: Store, card: CardSummary) -> dict[str, str]:
    """By their names, which are the same for every card."""
    usage, result = card.usage, check_result(store, card)
    return {
        tr("Check"): tr(_CHECKS[result]) if result else tr("Not run") if card.check_to_run else tr("None"),
        tr("Cost"): tr("Unknown") if usage.cost is None else money(usage.cost),
        tr("Tokens"): card_wording.rounded(usage.input_tokens + usage.output_tokens),
        tr("Steps"): f"{usage.steps:,}",
        tr("Time"): card_wording.duration(round(events.seconds_in(store, card.id, Status.RUNNING))),
        tr("Files"): f"{card.files:,}",
    }
