"""A card as one HTML file, which runs no script and asks for nothing outside itself."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files as package_files

from board import cards
from board.cards import Card, attachments
from board.cards.messages import Call
from board.db.store import Store, clean
from board.runs import changed_files
from hermes_desktop.transfer.writers import card_content
from hermes_desktop.transfer.writers.pictures import Budget, Pictures
from hermes_desktop.transfer.writers.safe_html import Prose
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_PAGE = """<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
<header><p class="where">{where}</p><h1 dir="auto">{title}</h1></header>
{content}
</main>
<footer>Hermes Desktop</footer>
</body>
</html>
"""
_TONES = {True: "good", False: "bad", None: "plain"}


def card(store: Store, card_id: int) -> str:
    found = cards.get(store, card_id)
    style = package_files("resources").joinpath("report.css").read_text(encoding="utf-8")
    where, content = escape(f"{found.board} · #{found.id}"), _Part(store, found, Budget()).html()
    return clean(_PAGE.format(policy=_POLICY, title=escape(found.title), style=style, where=where, content=content))


class _Part:
    """One card's share of the page: the card itself, or a subagent."""

    def __init__(self, store: Store, card: Card, budget: Budget) -> None:
        self._store, self._card, self._budget = store, card, budget
        self._pictures = Pictures(store, card, budget)
        self._prose = Prose(self._pictures.named)

    def html(self) -> str:
        card = self._card
        labels = "".join(_tag("span", label, "label") for label in card.labels)
        facts = "".join(f"<div>{_tag('dt', name)}{_tag('dd', value)}</div>" for name, value in card_content.facts(card))
        found = "".join(_tag("p", text, f"finding {_TONES[tone]}") for text, tone in card_content.findings(card))
        plan = "".join(_tag("li", step.content, step.status) for step in card.plan)
        sections = {
            tr("Description"): self._text(card.body),
            tr("Result"): self._text(card.result or "", "prose result") + found,
            tr("Plan"): plan and f'<ul class="plan">{plan}</ul>',
            tr("Files"): self._files(),
            tr("Activity"): "\n".join(map(self._entry, card_content.activity(self._store, card))),
            tr("Subagents"): "\n".join(self._subagents()),
        }
        status = _tag("span", sentence(card.status.column), f"status {card.status}")
        body = (f"<section>{_tag('h2', name)}\n{inside}</section>" for name, inside in sections.items() if inside)
        return "\n".join([f'<p class="chips">{status}{labels}</p><dl>{facts}</dl>', *body])

    def _text(self, text: str, style: str = "prose") -> str:
        return f'<div class="{style}" dir="auto">{self._prose.html(text)}</div>' if text.strip() else ""

    def _files(self) -> str:
        """With the pictures among them that the text has not shown."""
        card, pictures = self._card, self._pictures
        changes = changed_files.of(self._store, card.id).items()
        listed = [(path, tr(card_content.CHANGES[change]), pictures.made) for path, change in changes]
        listed += [(file.name, tr("attached"), pictures.attached) for file in attachments.of(self._store, card.id)]
        rows = "".join(f"<li>{_tag('code', name)}{_tag('span', change, 'aside')}</li>" for name, change, _ in listed)
        figures = "".join(_figure(url(name), name) for name, _, url in listed if name not in pictures.shown)
        return rows and f'<ul class="files">{rows}</ul><div class="figures">{figures}</div>'

    def _entry(self, entry: card_content.Post | card_content.Note | Call) -> str:
        if isinstance(entry, Call):
            title = _tag("span", entry.title or entry.name) + _tag("span", card_content.ending(entry), "aside")
            parts = (card_content.arguments(entry), card_content.shortened(entry.result).rstrip())
            inside = _tag("p", entry.name, "tool") + "".join(_tag("pre", part) for part in parts if part)
            style = "call failed" if entry.failed else "call"
            return f'<details class="{style}"><summary>{title}</summary>{inside}</details>'
        at = _tag("time", card_content.when(entry.at), "aside")
        if isinstance(entry, card_content.Note):
            picture = _figure(self._pictures.media(entry.media), entry.text) if entry.media else ""
            return picture or f'<p class="note">{_tag("span", entry.text)}{at}</p>'
        head = f'<p class="who">{_tag("span", entry.who)}{at}</p>'
        return f'<div class="said{" comment" if entry.is_comment else ""}">{head}{self._text(entry.text)}</div>'

    def _subagents(self) -> Iterator[str]:
        for child in self._card.subagents:
            inside = _Part(self._store, cards.get(self._store, child.id), self._budget).html()
            title = _tag("span", f"#{child.id} {child.title}") + _tag("span", card_wording.subagent(child), "aside")
            yield f'<details class="subagent"><summary>{title}</summary><div class="inside">{inside}</div></details>'


def _tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{escape(style)}"' if style else name
    return f"<{opening}>{escape(text)}</{name}>"


def _figure(url: str | None, name: str) -> str:
    return f'<figure><img src="{url}" alt="{escape(name)}">{_tag("figcaption", name)}</figure>' if url else ""
