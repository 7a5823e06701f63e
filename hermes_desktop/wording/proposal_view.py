"""A proposal as JSON and as text."""

from typing import Any

from board.cards import CardSummary
from board.db.store import Store
from board.statuses import Status
from hermes_desktop.wording import lesson_wording, trial_wording
from skills.proposals import cautions, changes, decisions, proposals, trials
from skills.proposals.trials import Trial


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
    tried, table = of_trial(store, trial) if trial else (None, "")
    value = {
        "action": proposal.action,
        "name": change.name if change.kind == "skill" else None,
        "text": decisions.text_of(change),
        "diff": diff,
        "conflict": change.conflict,
        "warnings": warnings,
        "source": card.source,
        "steps": [{"number": step.number, "title": step.title} for step in proposal.evidence.steps],
        "also_from": [source for source, _ in proposal.seconded],
        "asked": proposal.evidence.asked,
        "trial": tried,
    }
    lines = [" · ".join(filter(None, lesson_wording.heading(store, proposal))), cautions.revealed(diff), ""]
    if card.source:
        lines.append(f"Learned from #{card.source}. {lesson_wording.fate(store, card.source)[0]}.")
    lines += [f"  Step {step.number}: {step.title}" for step in proposal.evidence.steps]
    lines += [f"Also from #{card_id}{f': {why}' if why else ''}" for card_id, why in proposal.seconded[-5:]]
    lines += [f"Warning: {cautions.revealed(warning)}" for warning in warnings]
    lines += ["", table, ""] if table else []
    return value, "\n".join(lines).strip()


def of_trial(store: Store, trial: Trial) -> tuple[dict[str, Any], str]:
    (summary, speaks_for), remarks = trial_wording.verdict(trial), trial_wording.remarks(trial)
    warnings = trial_wording.cautions(trial)
    value = {
        "state": "open" if trial.is_open else "unfinished" if trial.failure else "finished",
        "source": trial.source,
        "stale": trial.is_stale,
        "has_check": trial.has_check,
        "runs": trial.pairs,
        "without": [vars(run) for run in trial.before.runs],
        "with": [vars(run) for run in trial.after.runs],
        "summary": summary,
        "helps": speaks_for,
        "warnings": warnings,
        "remarks": remarks,
        "left_out": vars(trial.differences) | {"network": not trial.network},
    }
    cells = [[row.name, row.check, row.steps, row.tokens] for row in trial_wording.rows(trial)]
    table = ["  {:<14}{:<18}{:>6}{:>9}".format(*row) for row in [trial_wording.headings(trial), *cells] if cells]
    progress = [trial_wording.progress(store, trial)] if trial.is_open else []
    lines = [trial_wording.title(trial), *progress, *table, *warnings, *remarks]
    return value, cautions.revealed("\n".join(lines))
