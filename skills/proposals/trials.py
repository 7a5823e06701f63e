"""A proposal's trial: replays of other cards without the change and with it, and the verdict that they give."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Literal

from board.cards import CardSummary
from board.db import events
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.errors import Problem
from board.runs import jobs
from board.translatable import Text, restore, restored, with_templates
from skills.library import skill_index
from skills.proposals.replays import Effect, Replay, Role, Run, Side, TriedCard

Verdict = Literal["helps", "harms", "unclear"]
# What has been done about its verdict without the person. After "closed", nothing more is.
FollowUp = Literal["revised", "closed"]
MARGIN = 3  # Cards.
MOST_RUNS = 10  # Of each side, at one request.
STOPPED = Text("The trial was stopped.")


@dataclass(frozen=True)
class Trial:
    id: int  # The proposal's.
    version: int  # Of the skill without the change; 0 if there was none.
    network: bool
    failure: str | None  # Why it ended before it had all its replays.
    follow_up: FollowUp | None
    replays: list[Replay]
    is_open: bool
    is_stale: bool  # The proposal or the skill has changed since.

    @cached_property
    def planned(self) -> dict[int, Role]:
        return {replay.card: replay.role for replay in self.replays if not replay.is_outdated}

    @cached_property
    def pairs(self) -> list[tuple[Replay, Replay]]:
        """Without the change, and with it."""
        found = {(one.card, one.round, one.has_change): one for one in self.replays if not one.is_outdated}
        return [
            (one, found[card, n, True]) for (card, n, has), one in found.items() if not has and (card, n, True) in found
        ]

    @cached_property
    def cards(self) -> list[TriedCard]:
        """A run counts only once the other side has had one too."""
        runs: dict[int, list[tuple[Run, Run]]] = {}
        for before, after in self.pairs:
            if before.run and after.run:
                runs.setdefault(before.card, []).append((before.run, after.run))
        return [
            TriedCard(card, self.planned[card], *(Side(list(side)) for side in zip(*both, strict=True)))
            for card, both in runs.items()
        ]

    @property
    def counted(self) -> list[TriedCard]:
        return [card for card in self.cards if card.role != "source"]

    def count(self, effect: Effect) -> int:
        return sum(card.effect == effect for card in self.counted)

    @property
    def passed(self) -> tuple[int, int]:
        """Of the cards that count: without the change, and with it."""
        return sum(card.before.passed for card in self.counted), sum(card.after.passed for card in self.counted)

    @property
    def is_whole(self) -> bool:
        """Only then is there a verdict, so that stopping at a good moment cannot make one."""
        return not (self.is_open or self.is_stale or any(replay.is_due for replay in self.replays))

    @property
    def verdict(self) -> Verdict:
        lead, (before, after) = self.count("better") - self.count("worse"), self.passed
        if self.is_whole and lead >= MARGIN and after >= before:
            return "helps"
        return "harms" if self.is_whole and lead <= -MARGIN and after <= before else "unclear"

    @property
    def does_as_well(self) -> bool:
        """Enough cards that load the skill as it is pass with the change, and none does worse."""
        passing = sum(card.before.runs[0].loaded and card.after.passed for card in self.counted)
        return self.is_whole and passing >= MARGIN and not self.count("worse")


def find(store: Store, card_id: int) -> Trial | None:
    sql = "SELECT trials.*, proposals.revision AS latest, name, applied FROM trials JOIN proposals USING (id)"
    for row in store.rows(f"{sql} WHERE id = ?", card_id):
        has_moved_on = not row["applied"] and row["version"] != _version(store, row["name"])
        return Trial(
            card_id,
            row["version"],
            bool(row["network"]),
            restore(row["failure"], row["failure_template"]),
            row["follow_up"],
            list(map(_replay, store.rows("SELECT * FROM replays WHERE trial_id = ? ORDER BY id", card_id))),
            jobs.is_open(store, "trial", card_id),
            has_moved_on or row["revision"] != row["latest"],
        )
    return None


def begin(
    store: Store, proposal: CardSummary, chosen: Mapping[int, Role], runs: int, network: bool, automatic: bool = False
) -> None:
    """Earlier replays of just the same thing still count, so that trying again cannot hide an unwelcome result.

    A card that is new to it gets as many runs as the others have. A whole trial with no new card gets `runs` more.
    """
    version = _version(store, store.value("SELECT name FROM proposals WHERE id = ?", proposal.id))
    basis = {"revision": proposal.revision, "version": version, "network": network}
    if (earlier := find(store, proposal.id)) is None:
        store.insert("trials", id=proposal.id, **basis)
    elif earlier.is_stale or earlier.network != network:
        store.execute("DELETE FROM replays WHERE trial_id = ? AND run IS NULL", proposal.id)
        store.execute("UPDATE replays SET is_outdated = 1 WHERE trial_id = ?", proposal.id)
    store.update("trials", proposal.id, failure=None, verdict=None, **basis)
    if earlier and not automatic:
        take_back_in(store, proposal.id, earlier.planned)
    trial = find(store, proposal.id)
    assert trial is not None
    rounds = max((before.round + 1 for before, _ in trial.pairs), default=0)
    has_work = chosen.keys() - trial.planned.keys() or any(replay.is_due for replay in trial.replays)
    known = {(before.card, before.round) for before, _ in trial.pairs}
    for number in range(max(rounds, runs) if has_work else rounds + runs):
        for card, role in {**chosen, **trial.planned}.items():
            for has_change in () if (card, number) in known else (False, True):
                store.insert(
                    "replays", trial_id=proposal.id, card_id=card, role=role, round=number, has_change=has_change
                )
    jobs.cancel(store, "trial", proposal.id)
    if chosen or trial.planned:
        jobs.add(store, "trial", proposal.id, automatic=automatic)
    else:
        announce(store, proposal.id)


def known_run(store: Store, replay: Replay, setup: str) -> Run | None:
    """One that this trial or another has made of the same card, with all the same."""
    sql = "SELECT run FROM replays WHERE card_id = ? AND setup = ? AND round = ? AND run IS NOT NULL"
    stored = store.value(sql, replay.card, setup, replay.round)
    return Run.load(json.loads(stored)) if stored else None


def add_run(store: Store, trial: Trial, replay: Replay, setup: str, run: Run, about: set[str]) -> None:
    """`about` are the skills that the proposal changes."""
    run = replace(run, loaded=not about.isdisjoint(run.skills))
    store.update("replays", replay.id, setup=setup, run=with_templates(asdict(run)))
    announce(store, trial.id)


def skip(store: Store, trial: Trial, card_id: int, why: str) -> None:
    for replay in trial.replays:
        if replay.card == card_id and replay.is_due:
            store.update("replays", replay.id, skipped=why)
    announce(store, trial.id)


def take_back_in(store: Store, trial_id: int, card_ids: Iterable[int]) -> None:
    """Cards that were skipped."""
    sql = "UPDATE replays SET skipped = NULL, skipped_template = NULL WHERE trial_id = ? AND card_id = ?"
    for card_id in card_ids:
        store.execute(sql, trial_id, card_id)


def end(store: Store, card_id: int, actor: Actor, failure: str | None = None) -> None:
    """Whichever process is at work on it then stops."""
    jobs.cancel(store, "trial", card_id)
    trial = find(store, card_id)
    store.update("trials", card_id, failure=failure, verdict=trial and trial.verdict)
    events.note(store, card_id, failure or Text("The trial has finished"), actor)


def abandon(store: Store, card_id: int) -> None:
    """With a revision that is under way, as the proposal leaves Review."""
    jobs.cancel(store, "revise", card_id)
    if jobs.is_open(store, "trial", card_id):
        end(
            store,
            card_id,
            Actor.RULE,
            Text("The trial did not finish. {error}", error=Problem("The proposal left Review")),
        )


def set_follow_up(store: Store, card_id: int, follow_up: FollowUp) -> None:
    store.update("trials", card_id, follow_up=follow_up)


def announce(store: Store, card_id: int) -> None:
    events.append(store, card_id, Actor.AGENT, events.JobUpdated(job="trial"))


def _replay(row: sqlite3.Row) -> Replay:
    values = restored(row)
    run = Run.load(json.loads(row["run"])) if row["run"] else None
    sides = bool(row["has_change"]), bool(row["is_outdated"])
    return Replay(row["id"], row["card_id"], row["role"], row["round"], *sides, row["setup"], run, values["skipped"])


def _version(store: Store, name: str) -> int:
    skill = skill_index.find(store, name)
    return skill.version if skill else 0
