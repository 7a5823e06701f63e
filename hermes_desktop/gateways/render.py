"""A card as a message: what it asks of the person, and the buttons that answer."""

from agent.actions.cards import Actions
from agent.tools import toolsets
from board import cards
from board.cards import Card, CardSummary, copies
from board.cards.merge_queue import Options
from board.db.store import Store
from board.errors import BadInput
from board.messaging import outbox
from board.messaging.outbox import ButtonSpec
from board.schedules import schedules
from board.statuses import Status
from board.translatable import texts
from hermes_desktop import notices
from hermes_desktop.wording import card_wording, proposal_view

LONGEST = 12_000  # Characters. The whole of anything longer is sent as a file.
LABEL = 60
ANYWAY = ButtonSpec("Accept anyway", "force")
IN_THE_APP = texts("That could run commands, which this platform may not", "allow it in the app")


def stamp(card: CardSummary) -> str:
    """It changes when the card has gone on, or puts something else to the person."""
    queued = f"{card.refusal or ''}{card.commit or ''}"
    return f"{card.status} {card.moved_at} {card.revision} {card.wait and card.wait.call}{queued}"


def post_card(store: Store, address: str, card_id: int) -> None:
    card = cards.get(store, card_id)
    text, offers = _message(store, card)
    post(store, address, text, card, offers)


def post(store: Store, address: str, text: str, card: CardSummary, offers: list[ButtonSpec]) -> None:
    """The buttons come last, so that nothing can be agreed to before all of it has arrived."""
    if len(text) > LONGEST:
        outbox.post_file(store, address, f"card-{card.id}.txt", text.encode(), card.id)
        text = f"{text[: LONGEST // 4]}…\n\nThe whole of it is in card-{card.id}.txt."
    outbox.post(store, address, text, card.id, stamp(card), offers if ":" in address else [])


def press(actions: Actions, card: CardSummary, offer: ButtonSpec) -> str:
    """Do what a button offers, and say so."""
    match offer.action:
        case "answer":
            actions.comment(card.id, offer.argument)
        case "approve" if _would_pass_its_limit(actions.store, card):
            raise BadInput(*IN_THE_APP)
        case "approve":
            actions.approve(card.id)
        case "force":
            actions.accepting.accept(card.id, Options(force=True))
        case "revert":
            actions.accepting.revert(card.id)
        case "reject" if actions.undoes_on_rejection(card):
            raise BadInput(
                "#{id} has edited a folder of yours", "reject it in the app, which can undo that", id=card.id
            )
        case "reject":
            actions.reject(card.id)
        case _:
            actions.move(card.id, Status(offer.action))
    if (now := cards.summary(actions.store, card.id)).is_delivering:
        return f"#{card.id}: {now.reason}"
    return "" if card.is_chat else f"#{card.id}: {offer.label} ✓"


def _message(store: Store, card: Card) -> tuple[str, list[ButtonSpec]]:
    title = "" if card.is_chat else f"#{card.id} {card.title}"
    if card.is_delivering:
        return _lines(title, card.reason), []
    if (card.refusal or card.conflicts) and (copy := copies.find(store, card.id)):
        anyway = [ANYWAY] if card.refusal not in (None, "hook") else []
        return _lines(title, card.warning, copy.refusal_output[-2_000:]), [
            ButtonSpec("Send back", Status.READY),
            *anyway,
        ]
    if card.wait and _would_pass_its_limit(store, card):
        button = ButtonSpec("Deny", "reject") if card.wait.kind == "approval" else ButtonSpec("Stop", Status.BACKLOG)
        return _lines(title, card.reason, card.wait.detail, str(BadInput(*IN_THE_APP))), [button]
    if card.wait:
        return _lines(title, card.reason, card.wait.detail, *_spelled_out(card)), _remedies(card)
    if card.waits_until:
        return _lines(title, card.reason), [ButtonSpec("Retry now", Status.READY), ButtonSpec("Stop", Status.BACKLOG)]
    approval = "Approve" if card.is_proposal or card.timing else "Accept"
    review = [ButtonSpec(approval, "approve"), ButtonSpec("Reject", "reject")] if card.status is Status.REVIEW else []
    if card.is_proposal:
        return _lines(title, proposal_view.described(store, card)), review
    if card.timing:
        meaning = schedules.get(store, card.id).timetable.meaning
        return _lines(title, f"{'Proposed schedule' if review else 'Schedule'}: {meaning}", card.body), review
    if card.status in (Status.REVIEW, Status.DONE) or card.is_chat:
        found = [line for line, _ in card_wording.findings(card)] if title else [card.warning]
        text = _lines(title, card.result, *found, None if card.accepted else card.delivery)
        return text or "Nothing yet.", [*review, *([ButtonSpec("Revert", "revert")] if card.can_revert else [])]
    button = ButtonSpec("Start", Status.READY) if card.status is Status.BACKLOG else ButtonSpec("Stop", Status.BACKLOG)
    text = _lines(f"{title} ({card.status.column})", card.reason or card.step)
    return text, [] if card.status is Status.ARCHIVED else [button]


def _would_pass_its_limit(store: Store, card: CardSummary) -> bool:
    """Writing `config.yaml`, a shell's start-up file or a hook is as good as having the terminal."""
    if card.wait and card.wait.kind == "isolation":  # That would be for every card, for good.
        return True
    if not (card.wait and card.wait.can_run_code and card.settings.address):
        return False
    return "terminal" not in toolsets.enabled(notices.settings(store), card.settings.origin)


def _remedies(card: CardSummary) -> list[ButtonSpec]:
    assert card.wait is not None
    if card.wait.kind == "question":
        return [ButtonSpec(_label(choice), "answer", choice) for choice in card.wait.choices]
    if card.wait.kind == "approval":
        return [ButtonSpec("Allow", "approve"), ButtonSpec("Deny", "reject")]
    lift = card_wording.lift(card.wait)
    anyway = [ANYWAY] if card.wait.kind in ("check", "gave_up") and not (card.parent or card.is_chat) else []
    return [ButtonSpec(lift, "approve") if lift else ButtonSpec("Retry", Status.READY), *anyway]


def _spelled_out(card: CardSummary) -> list[str]:
    """What does not fit on a button."""
    if card.wait is None or card.wait.kind != "question":
        return []
    is_cut = any(_label(choice) != choice for choice in card.wait.choices)
    listed = [f"- {choice}" for choice in card.wait.choices if is_cut]
    return [*listed, "" if card.is_chat else "Reply to this message to answer."]


def _label(choice: str) -> str:
    words = " ".join(choice.split())
    return words if len(words) <= LABEL else f"{words[: LABEL - 1]}…"


def _lines(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))
