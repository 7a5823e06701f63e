"""A trial in words, for the window and the command line alike."""

from typing import NamedTuple

from board import cards
from board.cards import holds
from board.db.store import Store
from board.runs import jobs, queue
from board.runs.spending import money
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, sentence, tr, trn
from skills.proposals import proposals
from skills.proposals.replays import Differences, Effect, Replay, Role, Run, Side
from skills.proposals.trials import MARGIN, Trial

PATHS_NAMED = 6
EFFECTS: dict[Effect, str] = {"better": later("better"), "worse": later("worse"), "same": later("same")}
_ROLES: dict[Role, str] = {
    "related": "",
    "unrelated": later("Unrelated; it should not change"),
    "source": later("Its own card, which does not count"),
}
_ENDINGS = {
    "check": later("Its check kept failing."),
    "steps": later("It reached the step limit."),
    "loop": later("It got stuck in a loop."),
    "budget": later("It spent the card's budget."),
    "timeout": later("It ran out of time."),
}
_JUDGES = {
    "check": later("Judged by the card's check."),
    "same": "",
    "model": later("Judged by a model, beside what you accepted."),
    None: "",
}


class Row(NamedTuple):
    card: int
    title: str
    note: str
    sides: tuple[Side, Side] | None  # None until both have run.
    effect: Effect | None


def verdict(store: Store, trial: Trial) -> tuple[str, bool | None]:
    """One line, and whether it speaks for the change."""
    if trial.is_open:
        return tr("Trial under way" if trial.cards or jobs.is_taken(store, "trial", trial.id) else "Trial queued"), None
    if trial.is_stale:
        return tr("Trial out of date"), None
    if not trial.is_whole:
        return tr("Trial did not finish"), None
    if not trial.counted:
        return tr("Unclear: there is no other card to try it on yet"), None
    counts = _counts(trial)
    if trial.verdict == "helps":
        return tr("Helps: {counts}", counts=counts), True
    if trial.verdict == "harms":
        return tr("Harms: {counts}", counts=counts), False
    if trial.does_as_well and proposals.get(store, trial.id).action in ("drop", "archive", "doubt"):
        return tr("Cards do as well without it: {counts}", counts=counts), True
    if len(trial.counted) < MARGIN:
        return tr("Unclear, with too few cards: {counts}", counts=counts), None
    return tr("Unclear: {counts}", counts=counts), None


def rule(trial: Trial) -> str:
    if not trial.counted:
        return tr("A verdict needs {margin} past cards that the skill is for, other than its own.", margin=MARGIN)
    return tr(
        "{better} better, {worse} worse, {same} the same. A verdict needs a lead of {margin} cards.",
        margin=MARGIN,
        **{effect: trial.count(effect) for effect in EFFECTS},
    )


def rows(store: Store, trial: Trial) -> list[Row]:
    """Those that did worse come first."""
    tried = {card.id: card for card in trial.cards}
    skipped = {replay.card: replay.skipped for replay in trial.replays if replay.skipped and not replay.is_outdated}
    found = []
    for card_id, role in trial.planned.items():
        card, why = tried.get(card_id), skipped.get(card_id)
        note = (
            tr("Left out: {things}.", things=sentence(why)) if why and not card else _ROLES[role] and tr(_ROLES[role])
        )
        title = f"#{card_id} {cards.summary(store, card_id).title}"
        sides, effect = ((card.before, card.after), card.effect) if card else (None, None)
        found.append(Row(card_id, title, note, sides, effect))
    return sorted(found, key=lambda row: row.effect != "worse")


def side(runs: Side) -> str:
    """Such as “passed, 4 steps”."""
    outcome = tr("passed") if runs.passed else tr("failed")
    if len(runs.runs) > 1:
        outcome = tr("{count} of {runs} passed", count=sum(run.passed for run in runs.runs), runs=len(runs.runs))
    steps = later("{outcome}, {steps} step") if runs.steps == 1 else later("{outcome}, {steps} steps")
    return tr(steps, outcome=outcome, steps=f"{runs.steps:g}")


def progress(store: Store, trial: Trial) -> str:
    """Of one that is open."""
    held, is_taken = holds.every(store), jobs.is_taken(store, "trial", trial.id)
    if "paused" in held or (held and not is_taken):
        return tr("The trial waits. {reason}.", reason=sentence(next(iter(held.values()))))
    if jobs.is_automatic(store, "trial", trial.id) and not (is_taken and queue.is_idle(store)):
        return tr("The trial goes on when the board is idle, within its daily budget.")
    replays = [replay for pair in trial.pairs for replay in pair]
    if not is_taken or (at := next((at for at, replay in enumerate(replays) if replay.is_due), None)) is None:
        return tr("The trial waits for its turn.")
    phrase = later("Replay {run} of {runs}: #{card}, without the change…")
    phrase = later("Replay {run} of {runs}: #{card}, with the change…") if replays[at].has_change else phrase
    return tr(phrase, run=at + 1, runs=len(replays), card=replays[at].card)


def cautions(trial: Trial) -> list[str]:
    """What keeps the table from meaning what it seems to."""
    found, runs = [sentence(trial.failure)] if trial.failure else [], _runs(trial)
    if runs and trial.is_stale:
        found.append(tr("The proposal or its skill has changed since this trial; run it again."))
    if runs and not trial.is_open and not any(run.loaded for run in runs):
        found.append(tr("No replay loaded the skill, so only its description can have made a difference."))
    return found


def remarks(trial: Trial) -> list[str]:
    """How the replays were judged, what happened in them, and how they differed from the cards' own runs."""
    if not (runs := _runs(trial)):
        return []
    found = []
    if compared := sum(
        any(run.judge == "model" for run in (*card.before.runs, *card.after.runs)) for card in trial.cards
    ):
        one = later("A model judged {count} card, beside what you accepted. That is weaker evidence than a check.")
        many = later("A model judged {count} cards, beside what you accepted. That is weaker evidence than a check.")
        found.append(trn(one, many, compared))
    if ran := sum(any(run.scripts and run.loaded for run in card.after.runs) for card in trial.cards):
        found.append(trn("Its script ran on {count} card.", "Its script ran on {count} cards.", ran))
    if asked := sum(run.asked for run in runs):
        one = later("Replays asked for you {count} time, and got no answer or permission.")
        found.append(trn(one, "Replays asked for you {count} times, and got no answer or permission.", asked))
    return [*found, *_left_out(trial)]


def left_out(trial: Trial) -> Differences:
    """Of all its cards together."""
    every = [card.before.runs[0].left_out for card in trial.cards]
    return Differences(
        sorted({path for one in every for path in one.paths}),
        sorted({name for one in every for name in one.toolsets}),
        sum(one.comments for one in every),
        any(one.grants for one in every),
        next(filter(None, (one.backend for one in every)), None),
    )


def replay_name(replay: Replay) -> str:
    name = tr("With the change") if replay.has_change else tr("Without it")
    name = tr("With an earlier text") if replay.is_outdated else name
    return f"{name} ({replay.round + 1})" if replay.round else name


def replays_of(trial: Trial, card_id: int) -> list[tuple[Replay, Run]]:
    """Also those with an earlier text of the proposal."""
    shown = (one for one in trial.replays if one.card == card_id and (one.has_change or not one.is_outdated))
    return [(one, one.run) for one in sorted(shown, key=lambda one: one.is_outdated) if one.run]


def judgement(run: Run) -> str:
    outcome = side(Side([run]))
    parts = [_ENDINGS.get(run.ending or "", ""), "" if run.ending else _JUDGES[run.judge]]
    said = [f"{outcome[0].upper()}{outcome[1:]}, {card_wording.tokens(run.tokens)}.", *map(tr, filter(None, parts))]
    return " ".join([*said, sentence(run.judgement)]).strip()


def offer(cost: float | None, tokens: int) -> str:
    amount = card_wording.tokens(tokens) if cost is None else money(cost)
    return tr(
        "A trial on other cards would cost about {amount}. With a daily budget, trials run while the board is idle.",
        amount=amount,
    )


def _runs(trial: Trial) -> list[Run]:
    return [run for card in trial.cards for run in (*card.before.runs, *card.after.runs)]


def _counts(trial: Trial) -> str:
    (before, after), counted = trial.passed, trial.counted
    passing = trn(
        "{passed} of {count} other card passes", "{passed} of {count} other cards pass", len(counted), passed=after
    )
    phrase = later("{passing}, up from {before}") if after > before else later("{passing}, down from {before}")
    words = tr(later("{passing}, as before") if after == before else phrase, passing=passing, before=before)
    old, new = sum(card.before.steps for card in counted), sum(card.after.steps for card in counted)
    if not old or abs(new - old) < 0.1 * old or not after:
        return words
    phrase = later("{counts}, with {share} fewer steps") if new < old else later("{counts}, with {share} more steps")
    return tr(phrase, counts=words, share=f"{abs(new - old) / old:.0%}")


def _left_out(trial: Trial) -> list[str]:
    missing = left_out(trial)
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
    return [tr("The replays ran without {things}.", things=listed)] if listed else []
