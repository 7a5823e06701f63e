"""Skills, their record and proposals in words, for the window and the command line alike."""

import time
from contextlib import suppress

from board import cards
from board.db import events
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from board.statuses import Status
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, sentence, tr, trn
from skills import memory
from skills.curator import Curation
from skills.library import folders, skill_index
from skills.library.skill_index import Skill
from skills.library.track_record import Record
from skills.proposals.proposals import Proposal

_STATES = {"stale": later("stale"), "archived": later("archived"), "removed": later("removed")}


def marks(skill: Skill) -> list[str]:
    state = tr(_STATES.get(skill.state, skill.state))
    found = {state: skill.state != "active", tr("pinned"): skill.pinned, tr("off"): not skill.enabled}
    return [mark for mark, applies in found.items() if applies]


def facts(skill: Skill) -> str:
    ago = skill.used_at and card_wording.ago(time.time() - skill.used_at)
    used = tr("last used {ago}", ago=ago) if ago else tr("never used")
    return " · ".join([tr("Version {number}", number=skill.version), used, *marks(skill)])


def links(home: Home, skill: Skill) -> list[str]:
    """Where it is linked to, and which of its files the agent does not get."""
    root, lines = skill_index.root(home), []
    if target := folders.linked_to(root, skill.folder):
        lines.append(tr("Linked to {path}", path=target))
    with suppress(BadInput):  # It is too large, which is its `problem`.
        if left_out := folders.left_out(root, skill.folder):
            lines.append(tr("Left out: {paths}", paths=", ".join(map(repr, left_out[:20]))))
    return lines


def track(record: Record | None) -> str:
    if record is None:
        return tr("No card has used it")
    return trn(
        "Used on {count} card: {accepted} accepted, {back} sent back",
        "Used on {count} cards: {accepted} accepted, {back} sent back",
        len(record.cards),
        accepted=len(record.accepted),
        back=len(record.sent_back),
    )


def scope(store: Store, file: str) -> str:
    """Which cards a memory file is given to."""
    if file == memory.USER:
        return tr("About you, for all boards")
    return sentence(memory.files(store).get(file, "")) or tr("For a board that was removed")


def heading(store: Store, proposal: Proposal) -> tuple[str, str]:
    """What kind of change it is, and which file or versions."""
    change, caption = proposal.change, sentence(proposal.caption)
    if change.kind == "memory":
        return caption, scope(store, change.name)
    skill = skill_index.find(store, change.name)
    if skill and skill.state != "removed" and change.paths and not proposal.applied:
        return caption, tr("version {old} to {new}", old=skill.version, new=skill.version + 1)
    return caption, ""


def fate(store: Store, card_id: int) -> tuple[str, bool | None]:
    """What became of the card that a lesson came from, and whether that speaks for the lesson."""
    card, back = cards.summary(store, card_id), events.count_moves(store, card_id, Status.REVIEW, Status.READY)
    if card.accepted:
        phrase = trn("It was sent back once, then accepted", "It was sent back {count} times, then accepted", back)
        return phrase if back else tr("It was accepted"), True
    if card.status is Status.ARCHIVED:
        return tr("It was archived without being accepted"), False
    column = sentence(card.status.column)
    if not back:
        return tr("It awaits your review" if card.status is Status.REVIEW else "It is in {column}", column=column), None
    if card.status is Status.REVIEW:
        once = later("It was sent back once, and awaits your review")
        return trn(once, "It was sent back {count} times, and awaits your review", back), False
    once = later("It was sent back once, and is in {column}")
    return trn(once, "It was sent back {count} times, and is in {column}", back, column=column), False


def curation(done: Curation) -> str:
    stale = len(done.stale)
    if not (stale or done.cards):
        return tr("The curator found nothing to do.")
    if not done.cards:
        return trn("The curator marked {count} skill stale.", "The curator marked {count} skills stale.", stale)
    return trn(
        "The curator marked {count} skill stale, and proposed {cards}.",
        "The curator marked {count} skills stale, and proposed {cards}.",
        stale,
        cards=card_wording.numbers(done.cards),
    )
