"""Small named values that belong to a card's run, such as its shell's variables or how many checks have failed."""

import json
from typing import Any, Literal

from board.db.store import Store

Name = Literal[
    "shell", "failed_checks", "attached", "memories", "today", "summary", "offered", "reflected", "retooled",
    "line_comments", "viewed", "submitted_diff", "reviewed_diff", "file_count",
    "start", "unkept", "undo", "pruned", "before_set_up", "copy_settled", "copies_anyway", "goes_without_undo",
    "hosts", "refused_addresses", "address_answers", "servers", "secret_files", "real_secrets", "placeholder_warnings",
    "secret_copies", "secret_owners", "saw_mask", "seconds_used", "login_warning", "low_disk",
    "instructions", "refused_instructions", "reminded", "pictures", "most_pictures", "failed", "deliveries", "read",
    "checked_again", "dev_server", "reverted", "looked_back", "bad_reply", "outage", "agent",
]  # fmt: skip


def get(store: Store, card_id: int, name: Name) -> Any:
    stored = store.value("SELECT value FROM run_state WHERE card_id = ? AND name = ?", card_id, name)
    return None if stored is None else json.loads(stored)


def put(store: Store, card_id: int, name: Name, value: object) -> None:
    store.execute("REPLACE INTO run_state VALUES (?, ?, ?)", card_id, name, json.dumps(value))


def remove(store: Store, card_id: int, name: Name) -> None:
    store.execute("DELETE FROM run_state WHERE card_id = ? AND name = ?", card_id, name)
