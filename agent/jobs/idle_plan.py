"""Finding the learning that is worth doing while the board is idle, and storing it as automatic jobs. It blocks."""

import json
import time
from contextlib import suppress
from functools import partial
from itertools import combinations

from agent.actions import chats, trial_budget, trial_cards
from agent.backends.sandbox import platforms
from agent.config import config_file
from agent.config.config_file import Config
from agent.jobs import card_story
from agent.workspace import later_edits
from agent.workspace.copies import starts
from board import cards
from board.cards import CardSummary, run_state, transcripts
from board.db import key_values
from board.db.store import Store
from board.errors import Problem
from board.runs import jobs
from skills.library import matching
from skills.proposals import follow_ups, proposals, trials

DAY = 86_400
SOON = 2 * DAY  # After a card was accepted or reverted.
STILL_SECONDS = 300  # Since the person last saved a file, so that their edit is finished.
DELAYS = (60, 300, 1800, 7200, 6 * 3600)  # Seconds before each further try of a trial that did not finish.
COMPARED = 6  # Cards.
_LOOKED = "learning.compared"
_LATELY_DECIDED = """
SELECT id FROM cards WHERE kind = 'task' AND parent IS NULL AND steps AND moved_at > ? AND status != 'ready'
AND (accepted OR id IN (SELECT card_id FROM run_state WHERE name = 'reverted')) ORDER BY moved_at DESC LIMIT 100
"""


def plan(store: Store) -> None:
    configured = config_file.load(store.home)
    if configured.learning_reflect:
        for card_id in store.column(_LATELY_DECIDED, time.time() - SOON):
            with suppress(Problem, OSError):
                _look_back(store, cards.summary(store, card_id))
        _look_across(store, configured)
    if configured.learning_trials:
        for card_id in [*proposals.open_ones(store), *proposals.waiting_for_evidence(store)]:
            with suppress(Problem):
                _try(store, configured, cards.summary(store, card_id))


def _look_back(store: Store, card: CardSummary) -> None:
    """Once for each thing that the person has done since its run was reflected on."""
    seen = set(run_state.get(store, card.id, "looked_back") or [])
    saved = None if "edited" in seen else later_edits.last_saved(store, card)
    is_finished = saved and time.time() - saved > STILL_SECONDS and f"saved {saved}" not in seen
    signs = {
        "accepted": card.accepted and trial_cards.was_corrected(store, card) and not _has_taught(store, card.id),
        "reverted": card_story.was_reverted(store, card),
        "edited": is_finished and later_edits.of(store, card),
    }
    news = {sign for sign, holds in signs.items() if holds} - seen
    if (news or is_finished) and not jobs.is_open(store, "reflect", card.id):
        with store.write(durable=False):
            lasting = [*(seen | news).intersection(signs), *([f"saved {saved}"] if is_finished else [])]
            run_state.put(store, card.id, "looked_back", lasting)
            if news:
                _reflect(store, card, [])


def _look_across(store: Store, configured: Config) -> None:
    """Once a day: at the cards whose stumbles are most alike, if one of them is new and none has given a lesson.

    They all have the same writer of lessons, so that no model is sent a card that it would not otherwise see.
    """
    looked_at, newest = json.loads(key_values.get(store, _LOOKED) or "[0, 0]")
    if time.time() - looked_at < DAY or store.value("SELECT 1 FROM jobs WHERE kind = 'reflect'"):
        return
    recent = [cards.summary(store, card_id) for card_id in starts.latest_cards(store)[:30]]
    recent = [card for card in recent if time.time() - card.moved_at < 14 * DAY]
    if not any(card.id > newest for card in recent):
        return
    writers = {card.id: writer for card in recent if (writer := _writer(store, configured, card.id))}
    told = {
        card.id: "\n".join(found[:20])
        for card in recent
        if card.id in writers and not _has_taught(store, card.id) and (found := card_story.stumbles(store, card))
    }
    pairs = [pair for pair in combinations(told, 2) if max(pair) > newest and writers[pair[0]] == writers[pair[1]]]
    if pair := max(pairs, key=lambda pair: matching.shared(told[pair[0]], told[pair[1]]), default=None):
        others = [other for other in told if other not in pair and writers[other] == writers[pair[0]]]
        others.sort(key=lambda other: -matching.shared(told[pair[0]], told[other]))
        with store.write(durable=False):
            key_values.put(store, _LOOKED, json.dumps([time.time(), recent[0].id]))
            _reflect(store, cards.summary(store, pair[0]), [pair[1], *others][: COMPARED - 1])


def _writer(store: Store, configured: Config, card_id: int) -> tuple[str, str] | None:
    """The server and the model that reflect on the card, if there are any."""
    with suppress(Problem):
        if session := transcripts.session(store, card_id):
            return (model := configured.for_lessons(session.model)).base_url, model.name
    return None


def _has_taught(store: Store, card_id: int) -> bool:
    lessons = "SELECT 1 FROM proposals JOIN cards USING (id) WHERE source = ?1"
    others = "SELECT 1 FROM proposals, json_each(further_sources) WHERE value = ?1"
    seconded = "SELECT 1 FROM events WHERE card_id = ?1 AND kind = 'proposed'"
    return bool(store.value(f"{lessons} UNION ALL {others} UNION ALL {seconded}", card_id))


def _reflect(store: Store, card: CardSummary, others: list[int]) -> None:
    session, latest = transcripts.session(store, card.id), transcripts.latest(store, card.id, 2)
    whole = [message for message in latest if all(call.state == "finished" for call in message.calls)]
    if session and whole and chats.can_teach(card, session):
        data = {"session": session.id, "last": whole[-1].id, "focus": "", "others": others}
        jobs.add(store, "reflect", card.id, automatic=True, **data)


def _try(store: Store, configured: Config, card: CardSummary) -> None:
    """Begin a trial, give one more cards as they come, or act on its verdict."""
    if not _is_free(store, card):
        return
    trial = trials.find(store, card.id)
    current = trial if trial and not trial.is_stale else None
    if current and current.verdict == "harms":
        with store.write(durable=False):
            if _is_free(store, card):
                follow_ups.revise_or_archive(store, card, current)
    if current and (current.verdict != "unclear" or _is_left_alone(store, current)):
        return
    may_replay = partial(trial_budget.allows, store, configured)
    if not may_replay(chosen := trial_cards.choose(store, card)):
        chosen = trial_cards.choose(store, card, lambda other: may_replay([other]))
        if not (chosen and may_replay(chosen)):
            return
    again = trial_budget.left_out_by_another(configured, current) if current else set()
    has_work = current is None or current.failure or not current.is_whole or chosen.keys() - current.planned.keys()
    if (has_work or again) and not platforms.probe():
        with store.write(durable=False):
            if _is_free(store, card):
                trials.take_back_in(store, card.id, again)
                trials.begin(store, card, chosen, 1, network=False, automatic=True)
            if not chosen:
                follow_ups.answer_the_curator(store, card.id)


def _is_free(store: Store, card: CardSummary) -> bool:
    """It can be tried, nothing is under way for it, and it is as it was read."""
    is_under_way = jobs.is_open(store, "trial", card.id) or jobs.is_open(store, "revise", card.id)
    return not (is_under_way or trial_cards.obstacle(store, card)) and cards.summary(store, card.id) == card


def _is_left_alone(store: Store, trial: trials.Trial) -> bool:
    """The network was allowed for the cards that the person saw, and for no others."""
    if trial.network or not trial.failure:
        return trial.network
    ends = store.column("SELECT at FROM events WHERE card_id = ? AND kind = 'note' ORDER BY id", trial.id) or [0]
    return trial.failure == trials.STOPPED or time.time() - ends[-1] < DELAYS[: len(ends)][-1]
