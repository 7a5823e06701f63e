"""A board as a CSV file that a spreadsheet opens as plain text."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from typing import BinaryIO

from board import cards
from board.cards import Card
from board.db.store import Store
from board.statuses import Status
from hermes_desktop.transfer import csv_format


def write(store: Store, board_id: int, out: BinaryIO) -> None:
    """Its tasks and recurring cards, archived ones last. The byte order mark tells Excel that it is UTF-8."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out), quoting=csv.QUOTE_ALL)
    *first, body_heading, result_heading = csv_format.HEADINGS
    with store.snapshot():
        bodies = results = 1
        for card in _exported(cards.with_long_text(store, board_id, csv_format.MOST_CHARACTERS)):
            bodies, results = max(bodies, len(_pieces(card.body))), max(results, len(_pieces(card.result or "")))
        writer.writerow([*first, *_continued(body_heading, bodies), *_continued(result_heading, results)])
        every = chain(cards.stream(store, board=board_id), cards.stream(store, Status.ARCHIVED, board=board_id))
        for card in _exported(every):
            row = [str(card.id), card.title, card.status.column, card.board, _listed(card.labels), card.priority or ""]
            row += [card.due or "", ", ".join(f"#{after}" for after in card.after)]
            row += [f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M:%S}" for at in (card.created_at, card.moved_at)]
            row += _cells(card.body, bodies) + _cells(card.result or "", results)
            writer.writerow(map(csv_format.guard, row))


def _exported(every: Iterable[Card]) -> Iterator[Card]:
    return (card for card in every if card.kind in ("task", "recurring") and card.parent is None)


def _cells(text: str, count: int) -> list[str]:
    pieces = _pieces(text)
    return pieces + [""] * (count - len(pieces))


def _pieces(text: str) -> list[str]:
    text = text.replace("\0", "\ufffd").replace("\r\n", "\n")  # No program takes a file with a zero byte for text.
    return [text[at : at + csv_format.MOST_CHARACTERS] for at in range(0, len(text), csv_format.MOST_CHARACTERS)]


def _continued(heading: str, count: int) -> list[str]:
    return [heading] + [heading + csv_format.CONTINUED] * (count - 1)


def _listed(labels: list[str]) -> str:
    return ", ".join('"' + label.replace('"', '""') + '"' if {",", '"'} & set(label) else label for label in labels)
