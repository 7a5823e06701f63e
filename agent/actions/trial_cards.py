"""Which past cards a proposal is tried on."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from agent.actions import card_model
from agent.config import config_file
from agent.workspace.checkpoints import baseline
from agent.workspace.checkpoints.snapshot import ON_THIS_MACHINE
from agent.workspace.copies import starts
from board import cards, remedies
from board.cards import Card, CardSummary, comments, copies, run_state
from board.db import events
from board.db.store import Store
from board.errors import BadInput
from board.runs import edits
from board.schedules import schedules
from board.statuses import Status
from skills.library import document, matching, skill_index, track_record
from skills.library.folders import MAIN
from skills.proposals import proposals, trials
from skills.proposals.proposals import Proposal
from skills.proposals.replays import Role

MOST = {"related": 6, "unrelated": 2}
_FILE_NAME = re.compile(r"\S*\.\w+")
_MOVES = "FROM events WHERE card_id = ?1 AND kind = 'moved' AND json_extract(data, '$.to') ="
_RAN_AFTER_DONE = f"SELECT (SELECT max(id) {_MOVES} 'running') > (SELECT min(id) {_MOVES} 'done')"


def choose(store: Store, card: CardSummary, may_add: Callable[[int], bool] = lambda _: True) -> dict[int, Role]:
    """Those that its trial has, topped up: the nearest to the skill, and the shortest of those that it is not for.

    Each stands for another task than its sources and the rest do, as a repeat is no further evidence.
    """
    proposal, trial = proposals.get(store, card.id), trials.find(store, card.id)
    planned = trial.planned if trial and not trial.is_stale else {}
    chosen: dict[int, Role] = {card_id: role for card_id, role in planned.items() if role != "source"}
    left_out = {replay.card for replay in trial.replays if replay.skipped} if trial else set()
    origins = sources(store, card)
    past = [cards.get(store, card_id) for card_id in starts.latest_cards(store) if card_id not in {*origins, *chosen}]
    about, known = _about(store, proposal), _known_to_need_it(store, proposal)
    titles = _FILE_NAME.sub("", " ".join(cards.summary(store, source).title for source in origins))

    def nearness_of(other: Card) -> int:
        """Mostly by what the skill says that it is for. One word in common with a source means little."""
        text = " ".join([other.title, *other.labels, other.body[:2000]])
        described, alike = matching.shared(about, text), matching.shared(titles, text)
        return 1000 * (other.id in known) + 10 * described + (alike if described or alike > 1 else 0)

    nearness = {other.id: nearness_of(other) for other in past if _can_be_tried(store, other) and may_add(other.id)}
    tasks = {_task_of(store, other) for other in (*origins, *chosen)}

    def add(role: Role, card_ids: Iterable[int]) -> None:
        room = MOST[role] - sum(its == role and other not in left_out for other, its in chosen.items())
        for other in card_ids:
            if room > 0 and (task := _task_of(store, other)) not in tasks:
                chosen[other], room = role, room - 1
                tasks.add(task)

    add("related", sorted((other for other in nearness if nearness[other]), key=lambda other: -nearness[other]))
    if chosen and not proposal.change.archives:
        went_well = (other for other in past if nearness.get(other.id) == 0 and not was_corrected(store, other))
        add(
            "unrelated", [other.id for other in sorted(went_well, key=lambda other: other.usage.steps) if other.verdict]
        )
    return chosen


def on_request(store: Store, card: CardSummary) -> dict[int, Role]:
    """With no other card to try, the one that it came from still shows whether the skill can be followed."""
    own = [source for source in sources(store, card)[:1] if has_its_start(store, cards.summary(store, source))]
    return choose(store, card) or dict.fromkeys(own, "source")


def sources(store: Store, card: CardSummary) -> list[int]:
    """The cards that it was written from. For what a subagent learned, that is the card that it worked for."""
    written_from = filter(None, [card.source, *proposals.get(store, card.id).further_sources])
    return list(dict.fromkeys(cards.summary(store, source).root for source in written_from))


def obstacle(store: Store, card: CardSummary) -> BadInput | None:
    """Why it cannot be tried; None if it can."""
    if card.kind != "skill":
        return BadInput("Card {id} is not a skill proposal, so it cannot be tried", remedies.SEE_PROPOSALS, id=card.id)
    if card.status is not Status.REVIEW and card.id not in proposals.waiting_for_evidence(store):
        return BadInput("Proposal {id} is not in Review, so it cannot be tried", "move it back there first", id=card.id)
    if proposals.current(store, proposals.get(store, card.id)).conflict:
        return BadInput("A proposal in conflict cannot be tried", "settle the conflict first")
    return None


def was_sent_back(store: Store, card: CardSummary) -> bool:
    return bool(events.count_moves(store, card.id, Status.REVIEW, Status.READY))


def was_corrected(store: Store, card: CardSummary) -> bool:
    return was_sent_back(store, card) or bool(comments.around_the_start(store, card.id)[1])


def can_be_judged(store: Store, card: Card) -> bool:
    """By what the person accepted; or by its check, unless they have turned down a result that passed it."""
    is_checked = bool(card.check_to_run) and not was_sent_back(store, card)
    if not card.accepted:
        return is_checked and card.status is not Status.ARCHIVED and not run_state.get(store, card.id, "reverted")
    return is_checked or card.has_copy or bool(card.result and not edits.is_pruned(store, card.id))


def has_its_start(store: Store, card: CardSummary) -> bool:
    """One that ran again after it was accepted has since started from a folder that holds its own result."""
    if card.settings.backend not in ON_THIS_MACHINE:
        return False
    if copy := copies.find(store, card.id):
        if store.value(_RAN_AFTER_DONE, card.id):
            return False
        if starts.is_known(store.home, copy):
            return True
    return began_empty(card) or bool(baseline.of(store, card) and not edits.is_pruned(store, card.id))


def began_empty(card: CardSummary) -> bool:
    return not (card.folder or card.run_of)


def _task_of(store: Store, card_id: int) -> int:
    """The runs of a schedule share one, and so do a card's alternatives."""
    card = cards.summary(store, card_id)
    return card.run_of or min([card.id, *card.alternatives])


def _can_be_tried(store: Store, card: Card) -> bool:
    """A run that a schedule's first command set off was about the world as it was then."""
    schedule = schedules.find(store, card.run_of) if card.run_of else None
    if card.settings.asks_first or (schedule and schedule.policy.first):
        return False
    return can_be_judged(store, card) and has_its_start(store, card) and _has_a_model(store, card)


def _has_a_model(store: Store, card: CardSummary) -> bool:
    """Its profile may be gone."""
    with suppress(BadInput):
        return bool(card_model.first_choice(store, config_file.load(store.home), card))
    return False


def _about(store: Store, proposal: Proposal) -> str:
    change = proposal.change
    texts = [change.name, *(skill.description for skill in [skill_index.find(store, change.name)] if skill)]
    with suppress(BadInput):
        texts.append(document.read(change.after.get(MAIN, b"")).description)
    return " ".join(texts)


def _known_to_need_it(store: Store, proposal: Proposal) -> set[int]:
    """Those that loaded the skill, and those that came to the same lesson after it had been written."""
    skill = skill_index.find(store, proposal.change.name)
    records = track_record.of(store, skill).values() if skill else ()
    return {*(card_id for record in records for card_id in record.cards), *dict(proposal.seconded)}
