"""A proposal as JSON and as text."""

from typing import Any

from agent.actions import trial_budget
from board.cards import CardSummary
from board.db.store import Store
from board.statuses import Status
from hermes_desktop.wording import lesson_wording, trial_view, trial_wording
from skills.proposals import cautions, changes, decisions, proposals, trials


def of(store: Store, card: CardSummary) -> tuple[dict[str, Any], str]:
    value, text = _of(store, card)
    hint = f"`hermes-desktop approve {card.id}`, `reject {card.id} --why TEXT`, or comment and `move {card.id} ready`."
    return value, f"{text}\n{hint}" if card.status is Status.REVIEW else text


def described(store: Store, card: CardSummary) -> str:
    return _of(store, card)[1]


def _of(store: Store, card: CardSummary) -> tuple[dict[str, Any], str]:
    proposal = proposals.get(store, card.id)
    change, warnings = proposals.current(store, proposal), proposals.warnings(store, proposal)
    diff = "\n".join(changes.diff(change))
    trial = trials.find(store, card.id)
    tried, table = trial_view.of(store, trial) if trial else (None, "")
    offer = trial_budget.offer(store, card)
    value = {
        "action": proposal.action,
        "name": change.name if change.kind == "skill" else None,
        "text": decisions.text_of(change),
        "diff": diff,
        "conflict": change.conflict,
        "warnings": warnings,
        "source": card.source,
        "steps": [{"number": step.number, "title": step.title} for step in proposal.evidence.steps],
        "also_from": [*proposal.further_sources, *dict(proposal.seconded)],
        "asked": proposal.evidence.asked,
        "trial": tried,
        "trial_offer": offer and offer._asdict(),
    }
    lines = [" · ".join(filter(None, lesson_wording.heading(store, proposal))), cautions.revealed(diff), ""]
    if card.source:
        lines.append(f"Learned from #{card.source}. {lesson_wording.fate(store, card.source)[0]}.")
    lines += [f"  Step {step.number}: {step.title}" for step in proposal.evidence.steps]
    lines += [f"Also from #{card_id}" for card_id in proposal.further_sources]
    lines += [f"Also from #{card_id}{f': {why}' if why else ''}" for card_id, why in proposal.seconded[-5:]]
    lines += [f"Warning: {cautions.revealed(warning)}" for warning in warnings]
    lines += ["", table, ""] if table else []
    if offer:
        allow = f"`hermes-desktop config set learning.daily_budget {offer.daily_budget:g}` allows that."
        lines.append(f"{trial_wording.offer(offer.cost, offer.tokens)} {allow}")
    return value, "\n".join(lines).strip()
