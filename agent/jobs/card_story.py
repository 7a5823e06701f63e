"""A card as the writer of lessons is told of it: what was tried, what went wrong, and what the person made of it."""

from contextlib import suppress
from pathlib import Path

from agent.actions import trial_cards
from agent.config import keys
from agent.providers.base import FAILED_CHECK
from agent.run.inputs import FROM_PERSON
from agent.run.prompt import SPEAKERS
from agent.workspace import later_edits
from agent.workspace.checkpoints import text_diffs
from agent.workspace.secrets import discovery
from board.cards import Card, CardSummary, comments, run_state, transcripts
from board.cards.messages import Message
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from skills.proposals import cautions


def told(store: Store, card: Card, room: int) -> str:
    """In about that many characters. It blocks."""
    part = max(room // 20, 200)
    messages = transcripts.messages(store, card.id)
    steps = cut("\n".join(line for message in messages for line in _lines(message, part)), room * 6 // 10)
    task = cut(f"{card.title}\n{card.body}".strip(), room // 10)
    return "\n".join(filter(None, [f"Card #{card.id}: {task}", steps, afterwards(store, card, room * 3 // 10, True)]))


def afterwards(store: Store, card: CardSummary, room: int, with_the_result: bool = False) -> str:
    """What its conversation does not show. It blocks."""
    unsent = [comment.text for comment in comments.undelivered(store, card.id) if comment.actor is Actor.PERSON]
    parts = [f"{SPEAKERS[Actor.PERSON]} {cut(masked(store, card, text), room // 4)}" for text in unsent[-3:]]
    if was_reverted(store, card):
        parts.append("The person accepted the result, and then reverted it: something in it was wrong.")
    with suppress(Problem, OSError):  # Its files may be gone by now.
        if card.accepted and trial_cards.was_corrected(store, card):
            diff = masked(store, card, text_diffs.of(store, card)) if with_the_result else ""
            parts.append("After their correction, the person accepted it.")
            parts += [f"The changes that they accepted:\n{cut(diff, room // 2)}"] if diff else []
        if edits := masked(store, card, later_edits.of(store, card)):
            parts.append(f"Soon after accepting it, the person changed what it had written:\n{cut(edits, room // 2)}")
    return "\n".join(parts)


def stumbles(store: Store, card: CardSummary) -> list[str]:
    """The person's corrections, and what failed."""
    messages = transcripts.messages(store, card.id)
    failures = [call.result for message in messages for call in message.calls if call.failed]
    failures += [message.text for message in messages if FAILED_CHECK in message.extra]
    return [*comments.around_the_start(store, card.id)[1], *(text[-300:] for text in failures)]


def was_reverted(store: Store, card: CardSummary) -> bool:
    return bool(run_state.get(store, card.id, "reverted")) and not card.accepted


def masked(store: Store, card: CardSummary, text: str) -> str:
    """The person's own files may hold the secrets that the card was kept from."""
    mask = keys.Mask([])
    for path in discovery.find(store.home, Path(card.folder)) if card.folder and text else []:
        if file := discovery.load(Path(card.folder or ""), path):
            mask.add(file.to_mask())
    return cautions.without_secrets(mask(text))


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}\n[…]\n{text[-(most // 2) :]}"


def _lines(message: Message, most: int) -> list[str]:
    if message.role == "user":
        is_telling = FROM_PERSON in message.extra or FAILED_CHECK in message.extra
        return [cut(message.text, 3 * most)] if is_telling else []
    if message.is_answer:
        return [f"The agent reports: {cut(message.text, most)}"]
    return [
        f"{'Failed: ' if call.failed else ''}{call.name} {cut(call.arguments, most)} -> {cut(call.result, most)}"
        for call in message.calls
    ]
