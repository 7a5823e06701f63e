"""The Inbox in words, the same in the window, the tray, the terminal and on a phone."""

from collections.abc import Callable
from typing import NamedTuple

from board import cards, dates
from board.cards import CardSummary, inbox
from board.cards.inbox import Digest, Group, Item
from board.db.store import Store
from board.runs.spending import money
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, sentence, tr, trn

HEADINGS: dict[Group, str] = {
    "blocking": later("Blocking an agent"),
    "results": later("Results"),
    "lessons": later("Lessons"),
}


class Piece(NamedTuple):
    text: str
    colour: str = "muted"  # One of the theme's.


def kind(card: CardSummary) -> str:
    """What goes before the title of anything but a task."""
    if card.is_proposal:
        return tr("Skill") if card.kind == "skill" else tr("Memory")
    return tr("Schedule") if card.timing else tr("Chat") if card.is_chat else ""


def detail(store: Store, card: CardSummary, plain: Callable[[str], str] = str) -> list[Piece]:
    """One line on what it wants. `plain` is for the Markdown that a model wrote."""
    found = _wait(card, plain) if card.wait else _lesson(store, card) if card.is_proposal else _result(card)
    return [Piece(" ".join(text[:300].split()), colour) for text, colour in found if text]


def waited(seconds: float) -> str:
    minutes = int(max(seconds, 0) // 60)
    if minutes < 60:
        return tr("{count} min", count=minutes) if minutes else tr("now")
    return tr("{count} h", count=minutes // 60) if minutes < 1_440 else tr("{count} d", count=minutes // 1_440)


def since(digest: Digest) -> str:
    return tr("Since {when}", when=sentence(dates.today_or_later(digest.since)))


def spent(digest: Digest) -> tuple[str, str]:
    """An amount, and what it counts."""
    if digest.unpriced_tokens and not digest.cost:
        return card_wording.rounded(digest.unpriced_tokens), tr("tokens")
    amount = f"<{money(0.01)}" if 0 < digest.cost < 0.01 else money(round(digest.cost, 2))
    return amount + ("+" if digest.unpriced_tokens else ""), tr("spent")


def figures(digest: Digest) -> list[tuple[str, str]]:
    counts = {tr("finished"): digest.finished, tr("failed"): digest.failed, tr("running"): digest.running}
    return [*((f"{count:,}", name) for name, count in counts.items()), spent(digest)]


def as_text(store: Store, now: float, most: int | None = None) -> str:
    digest, every = inbox.digest(store), inbox.items(store)
    lines = [f"{since(digest)}: {', '.join(' '.join(figure) for figure in figures(digest))}"]
    for at, item in enumerate(shown := every[:most]):
        lines += ["", tr(HEADINGS[item.group])] if not at or item.group != shown[at - 1].group else []
        lines.append(_line(store, item, now))
    lines += [tr("and {count} more", count=f"{len(every) - len(shown):,}")] if every != shown else []
    return "\n".join(lines if every else [*lines, tr("Nothing needs you.")])


def _line(store: Store, item: Item, now: float) -> str:
    card = cards.summary(store, item.card)
    title = " ".join(filter(None, ["•" if item.is_unread else " ", f"#{card.id}", kind(card), card.title[:80]]))
    facts = [*(piece.text[:120] for piece in detail(store, card)), card.board, waited(now - item.since)]
    return f"{title}\n    {' · '.join(facts)}"


def _wait(card: CardSummary, plain: Callable[[str], str]) -> list[Piece]:
    assert card.wait is not None
    reason = sentence(card.reason or "")
    reason = plain(reason) if card.wait.kind == "gave_up" else reason
    if card.wait.kind == "question":
        return [Piece(tr("Asks"), "amber"), Piece(plain(card.reason or ""), "text")]
    if card.wait.kind == "check":
        return [Piece(f"✗ {tr('Check failed')}", "red"), Piece(" ".join(card.wait.detail.split()))]
    return [Piece(reason, "red" if card.wait.is_a_failure else "amber"), Piece(card.wait.detail, "text")]


def _result(card: CardSummary) -> list[Piece]:
    if card.timing:
        return [Piece(card.timing.typed)]
    verdict, files = card.verdict, trn("{count} file", "{count} files", card.files) if card.files else ""
    if card.refusal or card.conflicts:
        conflict = tr("Conflict in {files}", files=", ".join(card.conflicts))
        return [Piece(tr(card_wording.REFUSALS[card.refusal]) if card.refusal else conflict, "red"), Piece(files)]
    if card.warning and card.has_copy:
        return [Piece(sentence(card.warning), "red")]
    unfinished = tr("Left unfinished") if verdict and (verdict.failed_command or not verdict.is_finished) else ""
    check = Piece(f"✓ {tr('Check passed')}", "green") if verdict and verdict.check else Piece(files and tr("No check"))
    return [Piece(unfinished, "red"), check, Piece(files or tr("An answer"))]


def _lesson(store: Store, card: CardSummary) -> list[Piece]:
    from hermes_desktop.wording import lesson_wording, trial_wording  # Not at the window's start.
    from skills.proposals import proposals, trials

    if trial := trials.find(store, card.id):
        verdict, speaks_for = trial_wording.verdict(store, trial)
        return [Piece(verdict, {True: "green", False: "red", None: "muted"}[speaks_for])]
    heading, about = lesson_wording.heading(store, proposals.get(store, card.id))
    return [Piece(heading), Piece(about)]
