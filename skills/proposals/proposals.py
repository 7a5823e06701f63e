"""A proposal is a card that holds a change. This is how one is stored and read."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Literal

from board import cards, limits
from board.cards import CardSummary
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.translatable import Text, restored
from skills.proposals import cautions, changes, keywords
from skills.proposals.changes import Change
from skills.proposals.evidence import Evidence, Step

Action = Literal["create", "change", "archive", "drop", "doubt", "revert", "merge", "add", "replace", "remove"]
CAPTIONS: dict[Action, str] = {
    "create": Text("New skill"),
    "change": Text("Skill change"),
    "archive": Text("Archive a skill"),
    "drop": Text("Drop a skill"),
    "doubt": Text("Skill in doubt"),
    "revert": Text("Revert a skill"),
    "merge": Text("Merge skills"),
    "add": Text("New memory"),
    "replace": Text("Memory change"),
    "remove": Text("Forget a memory"),
}
ALIKE = 0.5
OPEN = "kind != 'task' AND kind IN ('skill', 'memory') AND status IN ('review', 'ready')"


@dataclass(frozen=True)
class Proposal:
    id: int
    action: Action
    change: Change  # As it was written.
    applied: Change | None  # As it was made.
    evidence: Evidence
    seconded: list[tuple[int, str]]  # Other cards that came to the same lesson, each with its own wording.
    further_sources: list[int]  # Cards that it was written from, beside its source.
    rejected: bool
    behind: int | None  # The open proposal for the same skill that this one waits for.

    @property
    def caption(self) -> str:
        return CAPTIONS[self.action]


def get(store: Store, card_id: int) -> Proposal:
    [row] = store.rows("SELECT * FROM proposals WHERE id = ?", card_id)
    steps = [Step(**restored(step)) for step in json.loads(row["steps"])]
    return Proposal(
        card_id,
        row["action"],
        Change.load(store, row["change"]),
        Change.load(store, row["applied"]) if row["applied"] else None,
        Evidence(steps, list(map(tuple, json.loads(row["unproven"]))), bool(row["asked"])),
        list(map(tuple, json.loads(row["seconded"]))),
        json.loads(row["further_sources"]),
        bool(row["rejected"]),
        row["behind"],
    )


def current(store: Store, proposal: Proposal) -> Change:
    """What approving it would do now; or what it did."""
    try:
        return proposal.applied or changes.rebased(store, proposal.change)
    except Problem as problem:
        return replace(proposal.change, conflict=str(problem))


def warnings(store: Store, proposal: Proposal) -> list[str]:
    change = current(store, proposal)
    found = cautions.of(proposal.change if change.conflict else change, proposal.evidence.unproven)
    lesson, rejected = keywords.of(proposal.change), comparable(store, proposal.change, "rejected", in_any_file=True)
    like = [card for card, other in rejected.items() if card != proposal.id and lesson.likeness(other) >= ALIKE]
    if like and not proposal.applied:
        found.append(Text("It is much like #{id}, which you rejected.", id=like[-1]))
    return found


def comparable(store: Store, change: Change, condition: str, in_any_file: bool = False) -> dict[int, keywords.Keywords]:
    """The lessons for the same skill or memory file; for a new skill, those of all new skills too."""
    sql = f"SELECT id, name, action, gist FROM proposals JOIN cards USING (id) WHERE kind = ? AND {condition}"
    is_new, any_file = change.is_new_skill, in_any_file and change.kind == "memory"
    return {
        card_id: keywords.Keywords(**json.loads(lesson))
        for card_id, name, action, lesson in store.rows(f"{sql} ORDER BY id", change.kind)
        if name == change.name or any_file or (is_new and action == "create")
    }


def open_ones(store: Store, skill: str | None = None) -> list[int]:
    """Oldest first: all, or the one for a skill."""
    wanted = f"{OPEN} AND (?1 IS NULL OR (kind = 'skill' AND name = ?1))"
    return store.column(f"SELECT id FROM cards JOIN proposals USING (id) WHERE {wanted} ORDER BY id", skill)


def waiting_behind(store: Store, card_id: int) -> list[int]:
    return store.column("SELECT id FROM proposals WHERE behind = ? ORDER BY id", card_id)


def reasons_for_rejecting(store: Store, most: int) -> list[str]:
    """The person's own words, the latest first."""
    sql = "SELECT reason FROM proposals JOIN cards USING (id) WHERE rejected AND reason IS NOT NULL"
    return store.column(f"{sql} ORDER BY moved_at DESC LIMIT ?", most)


def from_card(store: Store, source: int) -> list[int]:
    return store.column("SELECT id FROM cards JOIN proposals USING (id) WHERE source = ?", source)


def create(
    store: Store, change: Change, action: Action, why: str, evidence: Evidence, board: int, source: int | None
) -> CardSummary:
    """It starts in Backlog, and is moved on in the same transaction."""
    actor = Actor.AGENT if source else Actor.RULE
    card_id = cards.create(store, actor, _title(change), board=board, body=why, source=source, kind=change.kind)
    store.insert("proposals", id=card_id, name=change.name, action=action, gist=[], steps=[], unproven=[], change="")
    _store(store, card_id, change, evidence)
    return cards.summary(store, card_id)


def set_action(store: Store, card_id: int, action: Action) -> None:
    store.update("proposals", card_id, action=action)


def set_further_sources(store: Store, card_id: int, sources: list[int]) -> None:
    store.update("proposals", card_id, further_sources=sources)


def waiting_for_evidence(store: Store) -> list[int]:
    """The curator's questions whether a skill is needed. They stay in the archive until a trial has an answer."""
    unanswered = "id NOT IN (SELECT id FROM trials WHERE follow_up IS NOT NULL)"
    sql = "SELECT id FROM proposals JOIN cards USING (id) WHERE action = 'drop' AND status = 'archived'"
    return store.column(f"{sql} AND NOT rejected AND applied IS NULL AND {unanswered} ORDER BY id")


def revise(store: Store, actor: Actor, card_id: int, change: Change, evidence: Evidence | None = None) -> None:
    _store(store, card_id, change, evidence or get(store, card_id).evidence)
    store.execute("UPDATE proposals SET revision = revision + 1 WHERE id = ?", card_id)
    events.append(store, card_id, actor, events.Revised())


def _store(store: Store, card_id: int, change: Change, evidence: Evidence) -> None:
    facts = {"steps": [asdict(step) for step in evidence.steps], "unproven": evidence.unproven, "asked": evidence.asked}
    store.update("proposals", card_id, change=change.dump(store), gist=asdict(keywords.of(change)), **facts)
    cards.set_proposal_texts(store, card_id, _title(change), "\n".join(changes.diff(change))[:200_000])


def _title(change: Change) -> str:
    title = " ".join([*change.added, *change.dropped][0].split()) if change.kind == "memory" else change.name
    return cautions.revealed(limits.shortened(title, 300))[:1000]
