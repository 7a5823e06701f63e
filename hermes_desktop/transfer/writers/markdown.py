"""A card as a Markdown file."""

import re
from collections.abc import Iterator

from board import cards
from board.cards import Card, attachments
from board.cards.messages import Call
from board.db.store import Store, clean
from board.runs import changed_files
from hermes_desktop.transfer.writers import card_content, safe_markdown
from hermes_desktop.wording.language import sentence, tr


def card(store: Store, card_id: int) -> str:
    return clean("\n\n".join(filter(None, _blocks(store, cards.get(store, card_id), "#"))) + "\n")


def _blocks(store: Store, card: Card, level: str) -> Iterator[str]:
    yield f"{level} {_plain(card.title)}"
    head = [(tr("Card"), f"#{card.id}"), (tr("Board"), card.board), (tr("Status"), sentence(card.status.column))]
    head += [(tr("Labels"), ", ".join(card.labels)), *card_content.facts(card)]
    yield "\n".join(f"- **{name}:** {_plain(value)}" for name, value in head if value)
    yield safe_markdown.of(card.body)
    plan = (f"- [{'x' if step.status == 'completed' else ' '}] {_step(step)}" for step in card.plan)
    changes = changed_files.of(store, card.id).items()
    changed = (f"- {_plain(path)} ({tr(card_content.CHANGES[change])})" for path, change in changes)
    findings = (f"*{_plain(text)}*" for text, _ in card_content.findings(card))
    sections = {
        tr("Result"): [safe_markdown.of(card.result or ""), *findings],
        tr("Plan"): ["\n".join(plan)],
        tr("Files"): ["\n".join(changed)],
        tr("Attachments"): ["\n".join(f"- {_plain(file.name)}" for file in attachments.of(store, card.id))],
        tr("Activity"): list(map(_entry, card_content.activity(store, card))),
    }
    for heading, blocks in sections.items():
        if any(blocks):
            yield from (f"{level}# {heading}", *blocks)
    if card.subagents:
        yield f"{level}# {tr('Subagents')}"
        for child in card.subagents:
            yield from _blocks(store, cards.get(store, child.id), f"{level}##"[:5])


def _step(item: cards.PlanItem) -> str:
    return f"~~{_plain(item.content)}~~" if item.status == "cancelled" else _plain(item.content)


def _entry(entry: card_content.Post | card_content.Note | Call) -> str:
    if isinstance(entry, card_content.Note):
        return f"*{_plain(entry.text)}* · {card_content.when(entry.at)}"
    if isinstance(entry, Call):
        return "- " + " · ".join(filter(None, (_plain(entry.title or entry.name), card_content.ending(entry))))
    return f"**{entry.who}** · {card_content.when(entry.at)}\n\n{safe_markdown.of(entry.text, quoted=True)}"


def _plain(text: str) -> str:
    """On one line, and with nothing that Markdown would act on."""
    return re.sub(r"[\\`*\[\]<~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|#$", r"\\\g<0>", " ".join(text.split()))
