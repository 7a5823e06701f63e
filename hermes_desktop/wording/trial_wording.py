"""A trial in words, for the window and the command line alike."""

from dataclasses import dataclass
from functools import reduce

from board.cards import holds
from board.db.store import Store
from board.runs import jobs
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, sentence, tr, trn
from skills.proposals.trials import Side, Trial

PATHS_NAMED = 6
_ENDINGS = {
    "steps": later("reached the step limit"),
    "loop": later("got stuck in a loop"),
    "budget": later("spent the card's budget"),
    "timeout": later("ran out of time"),
}


@dataclass(frozen=True)
class Row:
    name: str
    check: str
    is_good: bool | None
    steps: str
    tokens: str


def title(trial: Trial) -> str:
    return tr("Trial: card #{card} again, on a copy of its folder", card=trial.source)


def headings(trial: Trial) -> list[str]:
    return ["", tr("Check") if trial.has_check else tr("Result"), tr("Steps"), tr("Tokens")]


def rows(trial: Trial) -> list[Row]:
    names = (tr("Version {number}", number=trial.version) if trial.version else tr("Without it"), tr("This change"))
    return [_row(name, trial, side) for name, side in zip(names, (trial.before, trial.after), strict=True) if side.runs]


def progress(store: Store, trial: Trial) -> str:
    """Of one that is open."""
    held, is_taken = holds.every(store), jobs.is_taken(store, "trial", trial.id)
    if "paused" in held or (held and not is_taken):
        return tr("The trial waits. {reason}.", reason=sentence(next(iter(held.values()))))
    if not is_taken:
        return tr("The trial waits for its turn.")
    done = min(len(trial.runs), 2 * trial.wanted - 1)
    phrase = later("Run {run} of {runs}, with the change…" if done % 2 else "Run {run} of {runs}, without the change…")
    return tr(phrase, run=done + 1, runs=2 * trial.wanted)


def verdict(trial: Trial) -> tuple[str, bool | None]:
    """One line, and whether it speaks for the change."""
    before, after = trial.before, trial.after
    if trial.is_open:
        return tr("Trial under way"), None
    if not trial.pairs:
        return tr("Trial did not finish"), None
    if trial.is_stale:
        return tr("Trial out of date"), None
    if not (before.loaded or after.loaded):
        return tr("Trial: the skill was not loaded"), None
    outcome, helps = _check(trial, after), after.passed > before.passed
    if before.passed != after.passed and trial.pairs > 1:
        was = before.passed
        return tr("Trial: {outcome}, was {before} of {runs}", outcome=outcome, before=was, runs=trial.pairs), helps
    if before.passed != after.passed:
        return tr("Trial: {outcome}, but {before} without it", outcome=outcome, before=_check(trial, before)), helps
    if not after.passed:
        return tr("Trial: {outcome} either way", outcome=outcome), None
    phrase = later("Trial: {steps} step, was {before}" if after.steps == 1 else "Trial: {steps} steps, was {before}")
    steps = tr(phrase, steps=f"{after.steps:g}", before=f"{before.steps:g}")
    if not trial.has_check:
        return tr("{verdict}, unchecked", verdict=steps), None
    return steps, None if after.steps == before.steps else after.steps < before.steps


def cautions(trial: Trial) -> list[str]:
    """What keeps the table from meaning what it seems to."""
    found = [sentence(trial.failure)] if trial.failure else []
    if not trial.pairs:
        return found
    if trial.is_stale:
        found.append(tr("The proposal or its skill has changed since this trial; run it again."))
    if not (trial.before.loaded or trial.after.loaded):
        found.append(tr("No run loaded the skill, so it did not cause any difference."))
    if not trial.has_check:
        found.append(tr("#{card} has no check, so nothing shows that either result was right.", card=trial.source))
    return found


def remarks(trial: Trial) -> list[str]:
    """How many runs there were, what happened in them, and how they differed from the card's own."""
    if not trial.pairs:
        return []
    found = [tr("One run each, so a difference may be chance.")]
    if trial.pairs > 1:
        phrase = later("{runs} runs each, averaged. Steps were {before} without the change and {after} with it.")
        found = [tr(phrase, runs=trial.pairs, before=_range(trial.before), after=_range(trial.after))]
    for is_changed, side, other in ((False, trial.before, trial.after), (True, trial.after, trial.before)):
        facts = [tr(_ENDINGS[end]) for end in dict.fromkeys(run.ending for run in side.runs) if end in _ENDINGS]
        if 0 < side.loaded < trial.pairs or (other.loaded and not side.loaded and is_changed):
            one = later("loaded the skill in {loaded} of {count} run")
            facts.append(trn(one, "loaded the skill in {loaded} of {count} runs", trial.pairs, loaded=side.loaded))
        if asked := sum(run.asked for run in side.runs):
            one = later("asked for you {count} time, and got no answer or permission")
            facts.append(trn(one, "asked for you {count} times, and got no answer or permission", asked))
        if facts:
            did = reduce(lambda first, second: tr("{first}; it {second}", first=first, second=second), facts)
            found.append(tr("With the change it {did}." if is_changed else "Without the change it {did}.", did=did))
    return [*found, *_left_out(trial)]


def _left_out(trial: Trial) -> list[str]:
    missing = trial.differences
    paths = ", ".join(missing.paths[:PATHS_NAMED])
    if len(missing.paths) > PATHS_NAMED:
        paths = tr("{paths} and {count} more paths", paths=paths, count=f"{len(missing.paths) - PATHS_NAMED:,}")
    parts = [
        "" if trial.network else tr("the network"),
        missing.toolsets and tr("the tools {names}", names=", ".join(missing.toolsets)),
        missing.comments and trn("your {count} later comment", "your {count} later comments", missing.comments),
        missing.grants and tr("the profile's grants"),
        missing.backend and tr("the programs of its {backend} image", backend=missing.backend),
        paths,
    ]
    listed = "; ".join(str(part) for part in parts if part)
    return [tr("Left out: {things}.", things=listed)] if listed else []


def _row(name: str, trial: Trial, side: Side) -> Row:
    is_good = {0: False, trial.pairs: trial.has_check or None}.get(side.passed)
    return Row(name, _check(trial, side), is_good, f"{side.steps:g}", card_wording.rounded(side.tokens))


def _check(trial: Trial, side: Side) -> str:
    good, bad = (tr("passed"), tr("failed")) if trial.has_check else (tr("finished"), tr("unfinished"))
    if trial.pairs > 1:
        return tr("{outcome} {count} of {runs}", outcome=good, count=side.passed, runs=trial.pairs)
    return good if side.passed else bad


def _range(side: Side) -> str:
    steps = sorted(run.steps for run in side.runs)
    return tr("always {least}" if steps[0] == steps[-1] else "{least} to {most}", least=steps[0], most=steps[-1])
