"""Whether what the app learns on the tuning cards helps on the held-out ones."""

import asyncio
import hashlib
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from agent import providers
from agent.actions import skills as skill_actions
from agent.actions.cards import Actions
from agent.config import config_file, keys
from agent.providers.base import NoProgress
from benchmarks.tasks import attempt, history, intervals, measuring, planted
from benchmarks.tasks.attempt import Outcome, Skills
from benchmarks.tasks.study import Study
from benchmarks.tasks.task import Family, Task
from board import cards
from board.db.store import Store
from board.errors import Problem
from board.statuses import Status
from hermes_desktop.wording import trial_wording
from skills.library import skill_index
from skills.proposals import proposals, queue, trials
from skills.proposals.changes import Change
from skills.proposals.evidence import Evidence

NAMES = ("removals", "expenses", "releases", "pages", "names", "edits", "exports")
SENT_BACK = 2  # Of a family's failed cards.
CONDITIONS = ("No skills", "Every proposal approved", "Only those found helpful")


@dataclass(frozen=True)
class Lesson:
    name: str
    files: dict[str, str]
    verdict: str
    summary: str


def measure(study: Study, families: list[Family], writer: str | None, only_tuning: bool) -> str:
    """Each writer has its own lessons, on the same history."""
    with closing(Store(study.home)) as store:
        corrected = [card for family in families for card in _history(study, store, family)[:1]]
        config_file.change(study.home, {"learning.model": writer})
        by = f"by {writer.split()[-1] if writer else 'its own model'}"
        learned = [
            _tried(study, store, proposal)
            for card in corrected
            for proposal in study.once(f"lessons of #{card}, {by}", partial(_reflect, store, card))
        ]
        harmful = [
            _tried(study, store, study.once(f"planted {name}, judged {by}", partial(_plant, store, name)))
            for name in planted.SKILLS
        ]
    rows = [
        [f"`{lesson.name}`", origin, lesson.summary]
        for origin, lessons in (("Learned", learned), ("Planted", harmful))
        for lesson in lessons
    ]
    parts = [
        f"Lessons were written, and replays without a check judged, {by}.",
        measuring.table(["Skill", "Origin", "Its trial"], rows),
    ]
    if not only_tuning:
        libraries = [[], learned, [lesson for lesson in (*learned, *harmful) if lesson.verdict == "helps"]]
        parts += _tables(families, [_held_out(study, families, lessons, _is_tiny(study)) for lessons in libraries])
    return "\n\n".join(parts)


def _is_tiny(study: Study) -> bool:
    configured = config_file.load(study.home)
    provider = providers.connect(
        configured.model(), study.home, keys.for_server(study.home, configured, configured.base_url)
    )
    return asyncio.run(provider.limits(NoProgress())).tiny


def _history(study: Study, store: Store, family: Family) -> list[int]:
    """Returns the cards that were corrected."""
    corrected: list[int] = []
    for task in family.tuning:
        review = partial(
            history.review, study.bench, store, task, study.folder, family.pitfall, len(corrected) < SENT_BACK
        )
        card_id, first_try = study.once(f"history: {task.title}", review)
        corrected += [card_id] if first_try["fault"] else []
    return corrected


def _reflect(store: Store, card_id: int) -> list[int]:
    """“Look for lessons”. Returns the skills that it proposes."""
    earlier = set(proposals.from_card(store, card_id))
    Actions(store).skills.refine(card_id)
    attempt.work(store, card_id, None)
    return [
        new
        for new in proposals.from_card(store, card_id)
        if new not in earlier and cards.summary(store, new).kind == "skill"
    ]


def _plant(store: Store, name: str) -> int:
    with store.write():
        change = Change("skill", name, after={"SKILL.md": planted.SKILLS[name].encode()})
        return queue.submit(store, change, "create", "Planted.", Evidence(), None).card


def _tried(study: Study, store: Store, proposal: int) -> Lesson:
    return Lesson(**study.once(f"trial of #{proposal}", partial(_try, store, proposal)))


def _try(store: Store, proposal: int) -> Lesson:
    """It is then put away undecided, so that each is tried alone."""
    act = Actions(store)
    act.move(proposal, Status.REVIEW)
    if (trial := trials.find(store, proposal)) is None or not (trial.is_open or trial.is_whole):
        act.skills.start_trial(proposal)
    attempt.work(store, proposal, None)
    if (trial := trials.find(store, proposal)) is None or not trial.is_whole:
        raise Problem((trial and trial.failure) or "A trial did not finish; run this again.")
    change = proposals.get(store, proposal).change
    with store.write():
        queue.expire(store, cards.summary(store, proposal), "Measured")
    files = {path: data.decode() for path, data in change.after.items()}
    return Lesson(change.name, files, trial.verdict, trial_wording.verdict(store, trial)[0])


def _held_out(study: Study, families: list[Family], lessons: list[Lesson], is_tiny: bool) -> list[list[Outcome]]:
    """By family. A card is run once for each set of skills that it is told of: for a tiny model, its best match."""
    skills: Skills = {lesson.name: {path: text.encode() for path, text in lesson.files.items()} for lesson in lessons}
    with attempt.furnished(study.bench, skills) as store:
        skill_actions.refresh(store)
        best = {
            task.title: skill_index.best_match(store, f"{task.title}\n\n{task.body}")
            for family in families
            for task in family.held_out
        }

    def outcome(task: Task) -> Outcome:
        match = best[task.title]
        told = sorted(pair for pair in skills.items() if not is_tiny or (match and pair[0] == match.name))
        given = f"the skills {hashlib.sha256(repr(told).encode()).hexdigest()[:8]}" if told else "no skills"
        return study.outcome(
            f"held-out with {given}: {task.title}", partial(attempt.attempt, study.bench, task, skills)
        )

    return [list(map(outcome, family.held_out)) for family in families]


def _tables(families: list[Family], results: list[list[list[Outcome]]]) -> list[str]:
    totals = []
    for condition, outcomes in zip(CONDITIONS, results, strict=True):
        flat = [outcome for family in outcomes for outcome in family]
        low, high = intervals.of_a_share(sum(outcome.fault is None for outcome in flat), len(flat))
        gains = [
            [100.0 * (bool(old.fault) - bool(new.fault)) for old, new in zip(before, after, strict=True)]
            for before, after in zip(results[0], outcomes, strict=True)
        ]
        totals.append(
            [
                condition,
                f"{measuring.passed(flat)} ({low:.0%} to {high:.0%})",
                _mean(gains, "+.0f") if outcomes is not results[0] else "",
                _mean([[outcome.steps for outcome in family] for family in outcomes], ".1f"),
                _mean([[outcome.tokens_in + outcome.tokens_out for outcome in family] for family in outcomes], ",.0f"),
            ]
        )
    by_family = [
        [f"`{family.name}`", *(measuring.passed(outcomes[at]) for outcomes in results)]
        for at, family in enumerate(families)
    ]
    return [
        measuring.table(["Held-out cards", "Passed", "Gain in points", "Steps a card", "Tokens a card"], totals),
        measuring.table(["Family", *CONDITIONS], by_family),
    ]


def _mean(groups: list[list[float]], form: str) -> str:
    low, high = intervals.of_a_mean(groups)
    return f"{fmean(value for group in groups for value in group):{form}} ({low:{form}} to {high:{form}})"
