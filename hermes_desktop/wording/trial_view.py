"""A trial and its replays as JSON and as text."""

from dataclasses import asdict
from typing import Any

from board import cards, limits
from board.db.store import Store
from board.errors import BadInput
from board.translatable import Text
from hermes_desktop.wording import trial_wording
from skills.proposals import cautions
from skills.proposals.replays import Run
from skills.proposals.trials import Trial


def of(store: Store, trial: Trial) -> tuple[dict[str, Any], str]:
    (summary, speaks_for), remarks = trial_wording.verdict(store, trial), trial_wording.remarks(trial)
    warnings, source = trial_wording.cautions(trial), cards.summary(store, trial.id).source
    sides = (
        [(card.id, run) for card in trial.cards for run in card.before.runs],
        [(card.id, run) for card in trial.cards for run in card.after.runs],
    )
    value = {
        "state": "open" if trial.is_open else "unfinished" if trial.failure else "finished",
        "verdict": None if trial.is_open else trial.verdict,
        "cards": [card.id for card in trial.counted],
        **{
            str(effect): [card.id for card in trial.counted if card.effect == effect]
            for effect in trial_wording.EFFECTS
        },
        "source": source and cards.summary(store, source).root,
        "stale": trial.is_stale,
        "has_check": bool(trial.cards) and all(run.judge == "check" for side in sides for _, run in side),
        "runs": max((len(card.after.runs) for card in trial.cards), default=0),
        "without": [_run(*pair) for pair in sides[0]],
        "with": [_run(*pair) for pair in sides[1]],
        "summary": summary,
        "helps": speaks_for,
        "warnings": warnings,
        "remarks": remarks,
        "left_out": asdict(trial_wording.left_out(trial)) | {"network": not trial.network},
    }
    state = trial_wording.progress(store, trial) if trial.is_open else trial_wording.rule(trial)
    return value, cautions.revealed("\n".join([summary, state, *_table(store, trial), *warnings, *remarks]))


def of_replays(trial: Trial, card_id: int) -> tuple[list[dict[str, Any]], str]:
    if not (replays := trial_wording.replays_of(trial, card_id)):
        cause = Text("The trial of proposal {id} has no replay of card {card}", id=trial.id, card=card_id)
        raise BadInput(cause, "choose one of the cards in its table")
    values, parts = [], []
    for replay, run in replays:
        values.append(
            _run(card_id, run)
            | {"with_change": replay.has_change, "outdated": replay.is_outdated}
            | {"calls": list(map(asdict, run.calls)), "diff": run.diff}
        )
        steps = [
            line
            for call in run.calls
            for line in (f"  {call.title}", *(f"    {line}" for line in call.output.splitlines()))
        ]
        heading = f"{trial_wording.replay_name(replay)}: {trial_wording.judgement(run)}"
        parts.append("\n".join(filter(None, [heading, *steps, run.result, run.diff])))
    return values, cautions.revealed("\n\n".join(parts))


def _run(card_id: int, run: Run) -> dict[str, Any]:
    names = ("passed", "ending", "steps", "tokens", "cost", "loaded", "asked", "result", "judge", "judgement")
    return {"card": card_id} | {name: getattr(run, name) for name in names}


def _table(store: Store, trial: Trial) -> list[str]:
    cells = [
        (
            limits.shortened(" ".join(row.title.split()), 38),
            *(map(trial_wording.side, row.sides) if row.sides else ("", "")),
            " · ".join(filter(None, [row.effect, row.note])),
        )
        for row in trial_wording.rows(store, trial)
    ]
    return ["  {:<40}{:<20} {:<20} {}".format(*row).rstrip() for row in [("", "Without", "With", ""), *cells] if cells]
