"""A board as a CSV file that a spreadsheet opens as plain text."""

import csv
import io
from datetime import datetime

from board import cards
from board.db.store import Store
from board.statuses import Status
from hermes_desktop.transfer import csv_format


def board(store: Store, board_id: int) -> bytes:
    """Its tasks and recurring cards, archived ones last. The byte order mark tells Excel that it is UTF-8."""
    every = [*cards.select(store, board=board_id), *cards.select(store, Status.ARCHIVED, board=board_id)]
    chosen = [card for card in every if card.kind in ("task", "recurring") and card.parent is None]
    texts = [(_pieces(card.body), _pieces(card.result or "")) for card in chosen]
    bodies, results = (max([1, *(len(pair[side]) for pair in texts)]) for side in (0, 1))
    *first, body_heading, result_heading = csv_format.HEADINGS
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow([*first, *_continued(body_heading, bodies), *_continued(result_heading, results)])
    for card, (body, result) in zip(chosen, texts, strict=True):
        row = [str(card.id), card.title, card.status.column, card.board, _listed(card.labels), card.priority or ""]
        row += [card.due or "", ", ".join(f"#{after}" for after in card.after)]
        row += [f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M:%S}" for at in (card.created_at, card.moved_at)]
        row += body + [""] * (bodies - len(body)) + result + [""] * (results - len(result))
        writer.writerow(map(csv_format.guard, row))
    return out.getvalue().encode("utf-8-sig")


def _pieces(text: str) -> list[str]:
    text = text.replace("\0", "\ufffd").replace("\r\n", "\n")  # No program takes a file with a zero byte for text.
    return [text[at : at + csv_format.MOST_CHARACTERS] for at in range(0, len(text), csv_format.MOST_CHARACTERS)]


def _continued(heading: str, count: int) -> list[str]:
    return [heading] + [heading + csv_format.CONTINUED] * (count - 1)


def _listed(labels: list[str]) -> str:
    return ", ".join('"' + label.replace('"', '""') + '"' if {",", '"'} & set(label) else label for label in labels)
