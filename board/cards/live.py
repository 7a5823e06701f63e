"""The scratch table: partial text, live output and status lines, kept only until the real thing is stored."""

from dataclasses import dataclass
from typing import Literal

from board.db.store import Store
from board.translatable import Text, restored

Kind = Literal["text", "output", "status"]
WRITING = Text("Writing")  # The status while a reply's text arrives.
OUTPUT_ROWS = 50  # How many batches of a command's output are kept for a reader that comes late.


@dataclass(frozen=True)
class Piece:
    card: int
    kind: Kind
    call: int | None
    text: str
    id: int = 0


def add(store: Store, piece: Piece) -> None:
    """Text adds up, a status replaces the last, and old output scrolls away."""
    if piece.kind != "text":
        store.execute(
            "DELETE FROM live WHERE id IN"
            " (SELECT id FROM live WHERE card_id = ? AND kind = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            *(piece.card, piece.kind, OUTPUT_ROWS if piece.kind == "output" else 0),
        )
    store.insert("live", card_id=piece.card, kind=piece.kind, call_id=piece.call, text=piece.text)


def after(store: Store, piece_id: int, card: int | None = None) -> list[Piece]:
    rows = store.rows("SELECT * FROM live WHERE id > ?1 AND (?2 IS NULL OR card_id = ?2) ORDER BY id", piece_id, card)
    return [Piece(row["card_id"], row["kind"], row["call_id"], row["text"], row["id"]) for row in map(restored, rows)]


def drop(store: Store, card: int) -> None:
    store.execute("DELETE FROM live WHERE card_id = ?", card)
