"""Looking after the skills. The curator only marks and proposes; it changes no file."""

import json
import time
from dataclasses import dataclass, replace

from board import cards
from board.cards import boards, comments, workflow
from board.db.events import Actor
from board.db.store import Store
from board.statuses import Status
from board.translatable import Text
from skills.library import document, history, matching, skill_index, track_record
from skills.library.folders import MAIN
from skills.library.skill_index import Skill
from skills.proposals import changes, decisions, keywords, proposals, queue
from skills.proposals.changes import Change
from skills.proposals.evidence import Evidence

DAY = 86_400
MOST_PROPOSED = 5
ALIKE = 0.5
SENT_BACK = 3
USED_BY = 4  # Cards, before it asks whether they needed a skill.


# Not on a schedule, or a board with a frequent one would never be idle.
_LAST_WORKED = """
SELECT at FROM spending CROSS JOIN cards ON cards.id = card_id
CROSS JOIN cards AS top ON top.id = coalesce(cards.root, cards.id)
WHERE top.run_of IS NULL ORDER BY spending.id DESC LIMIT 1
"""


@dataclass(frozen=True)
class Policy:
    stale_days: int
    archive_days: int
    merges: bool


@dataclass(frozen=True)
class Curation:
    stale: list[str]
    cards: list[int]


def is_due(store: Store, every_hours: int, idle_hours: int) -> bool:
    now = time.time()
    last = store.value("SELECT coalesce((SELECT max(at) FROM curations), (SELECT min(at) FROM skill_versions))")
    if last is None or now - last < every_hours * 3600:
        return False
    worked = store.value(_LAST_WORKED) or 0
    return now - worked >= idle_hours * 3600 and not store.value("SELECT 1 FROM leases")


def curate(store: Store, policy: Policy) -> Curation:
    queue.tidy(store)
    recurring = "kind = 'recurring' AND status != 'archived'"
    spared = set(store.column(f"SELECT value FROM cards, json_each(settings, '$.skills') WHERE {recurring}"))
    tended = [skill for skill in skill_index.usable(store) if not skill.pinned and skill.name not in spared]
    idle = {skill: int((time.time() - max(skill.used_at or 0, skill.touched_at)) // DAY) for skill in tended}
    stale = [skill for skill in tended if skill.state == "active" and idle[skill] >= policy.stale_days]
    for skill in stale:
        skill_index.mark(store, Actor.RULE, skill, state="stale")
    made: list[int] = []

    def has_room(*skills: Skill) -> bool:
        is_free = not any(proposals.open_ones(store, skill.name) for skill in skills)
        return is_free and len(made) < MOST_PROPOSED and len(proposals.open_ones(store)) < queue.MOST_OPEN

    for skill in sorted(
        (skill for skill in tended if idle[skill] >= policy.archive_days), key=lambda skill: -idle[skill]
    ):
        if has_room(skill):
            why = f"No card has used it for {idle[skill]} days. An archived skill keeps its files, and can be restored."
            made += _propose(store, Change("skill", skill.name, archives=[skill.name]), "archive", why)
    in_use = [skill for skill in tended if idle[skill] < policy.archive_days]
    for kept, absorbed in _pairs(store, in_use) if policy.merges else []:
        if has_room(kept, absorbed):
            made += _propose_merge(store, kept, absorbed)
    _question_one(store, [skill for skill in in_use if has_room(skill)])
    done = Curation([skill.name for skill in stale], made)
    store.insert("curations", at=time.time(), stale=done.stale, cards=done.cards)
    return done


def roll_back(store: Store, actor: Actor) -> Curation | None:
    """Take back the latest curation that did anything: its marks, its open proposals, and those that were approved."""
    sql = "SELECT * FROM curations WHERE NOT undone AND (stale != '[]' OR cards != '[]') ORDER BY id DESC LIMIT 1"
    for row in store.rows(sql):
        done = Curation(json.loads(row["stale"]), json.loads(row["cards"]))
        for name in done.stale:
            if (skill := skill_index.find(store, name)) and skill.state == "stale":
                skill_index.mark(store, actor, skill, state="active")
        for card in (cards.summary(store, card_id) for card_id in done.cards):
            decisions.withdraw(store, actor, card, Text("The curator's run was rolled back"))
        store.update("curations", row["id"], undone=True)
        return done
    return None


def review_skills_of(store: Store, card_id: int) -> None:
    """After a card was sent back: put to the person each of its skills whose cards keep coming back."""
    for name, number in track_record.used_by(store, card_id):
        skill = skill_index.named(store, name)
        records = track_record.of(store, skill)
        back, accepted = records[number].sent_back, records[number].accepted
        if number != skill.version or skill.is_put_away or len(back) < max(SENT_BACK, len(accepted)):
            continue
        sql = "UPDATE skill_versions SET questioned = 1 WHERE skill_id = ? AND number = ? AND NOT questioned"
        if not store.execute(sql, skill.id, number):
            continue
        why = f"Of the cards that used version {number}, {len(accepted)} were accepted and {len(back)} sent back: "
        why += ", ".join(f"#{card}" for card in back[-10:]) + "."
        better = [other for other, it in records.items() if other != number and len(it.accepted) > len(it.sent_back)]
        if better:
            old = history.files(store, history.tree_of(store, skill.id, max(better)))
            change = changes.between(name, skill_index.files(store, skill), old)
            _propose(store, change, "revert", f"{why} Version {max(better)} did better.")
        else:
            _propose(store, Change("skill", name, archives=[name]), "doubt", f"{why} Archive it, or edit it.")


def _question_one(store: Store, skills: list[Skill]) -> None:
    """Have the most used skill tried for dropping, once for each of its versions."""
    asked = "SELECT 1 FROM proposals JOIN cards USING (id) WHERE action = 'drop' AND name = ? AND created_at > ?"
    uses = {
        skill: len(track_record.of(store, skill).get(skill.version, track_record.Record()).accepted)
        for skill in skills
        if skill.used_at and not store.value(asked, skill.name, skill.touched_at)
    }
    skill = max(uses, key=lambda skill: uses[skill], default=None)
    if skill and uses[skill] >= USED_BY and not proposals.waiting_for_evidence(store):
        why = "Cards that used it were replayed without it. An archived skill keeps its files, and can be restored."
        change, board = Change("skill", skill.name, archives=[skill.name]), boards.every(store)[0].id
        card = proposals.create(store, change, "drop", why, Evidence(), board, None)
        workflow.move(store, card, Status.ARCHIVED, Actor.RULE, reason=Text("Waits for a trial without the skill"))


def _propose(store: Store, change: Change, action: proposals.Action, why: str) -> list[int]:
    placed = queue.submit(store, change, action, why, Evidence(), None)
    return [placed.card] if placed.how == "opened" else []


def _pairs(store: Store, skills: list[Skill]) -> list[tuple[Skill, Skill]]:
    """Skills for the same occasion, the one that was used last first. One with further files is never absorbed."""
    about = {skill: matching.terms(f"{skill.name} {skill.description}") for skill in skills}
    free = sorted(skills, key=lambda skill: -(skill.used_at or 0))
    found: list[tuple[Skill, Skill]] = []
    while free and len(found) < 4 * MOST_PROPOSED:
        kept = free.pop(0)
        for other in (skill for skill in free if keywords.overlap(about[kept], about[skill]) >= ALIKE):
            if list(history.tree_of(store, other.id, other.version)) == [MAIN]:
                found.append((kept, other))
                free.remove(other)
                break
    return found


def _propose_merge(store: Store, kept: Skill, absorbed: Skill) -> list[int]:
    """One text after the other, which the agent is then asked to make into one."""
    before = skill_index.files(store, kept, [MAIN])
    body = document.read(skill_index.files(store, absorbed)[MAIN]).body.strip()
    joined = document.saved_like(before[MAIN], f"{skill_index.text(store, kept).rstrip()}\n\n{body}\n")
    change = replace(changes.between(kept.name, before, {MAIN: joined}), archives=[absorbed.name])
    made = _propose(store, change, "merge", f"{kept.name} and {absorbed.name} are for the same occasion.")
    for card_id in made:
        comments.notify(store, card_id, "These were two skills. Make them one, without repetition, losing no rule.")
        decisions.ask_for_changes(store, Actor.RULE, cards.summary(store, card_id))
    return made
