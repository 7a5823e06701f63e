"""How fast search is over many messages, and how large its index is.

    python -m benchmarks.search [--messages N] [--script english|chinese]

The text is made up from a fixed seed: words drawn by Zipf's law, so the commonest are in most messages. The home
that holds it takes minutes to make, so it is kept in the user's cache folder until the state file's format changes.
"""

import argparse
import itertools
import os
import random
import shutil
import statistics
import string
import sys
import time
from contextlib import closing
from pathlib import Path

from board import cards
from board.db import migrations
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.home import Home
from board.search import fulltext

MESSAGES_A_CARD = 50
VOCABULARY = 50_000
QUERIES = 100  # Of each kind.


class Language:
    def __init__(self, script: str) -> None:
        self.random = random.Random(1)
        chinese = script == "chinese"
        letters = [chr(0x4E00 + at) for at in range(3_000)] if chinese else string.ascii_lowercase
        often = list(itertools.accumulate(1 / (rank + 10) for rank in range(len(letters))))
        made: dict[str, None] = {}
        while len(made) < VOCABULARY:
            length = 2 if chinese else self.random.randint(2, 4) if len(made) < 100 else self.random.randint(4, 9)
            made["".join(self.random.choices(letters, cum_weights=often, k=length))] = None
        self.words, self._space = list(made), "" if chinese else " "
        self._weights = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))

    def text(self, least: int, most: int) -> str:
        count = self.random.randint(least, most)
        return self._space.join(self.random.choices(self.words, cum_weights=self._weights, k=count))

    def query(self, *ranks: range) -> str:
        return " ".join(self.words[self.random.choice(each)] for each in ranks)


def fill(store: Store, language: Language, messages: int) -> None:
    """The rows that runs leave, written without running anything."""
    session = dict.fromkeys(("reason", "model", "window", "tools", "system", "opening", "workspace", "at"), "{}")
    add_message = "INSERT INTO messages VALUES (NULL, ?, ?, 'assistant', 0, '{}', ?)"
    add_event = (
        "INSERT INTO events (card_id, kind, actor, at, data) VALUES (?, 'message', 'agent', 0,"
        " json_object('message', last_insert_rowid(), 'role', 'assistant', 'text', ?))"
    )
    for _ in range(messages // MESSAGES_A_CARD):
        with store.write(durable=False):
            card = cards.create(store, Actor.PERSON, language.text(3, 8), board=1, body=language.text(10, 60))
            session_id = store.insert("sessions", card_id=card, **session)
            for text in (language.text(5, 55) for _ in range(MESSAGES_A_CARD)):
                store.execute(add_message, card, session_id, text)
                store.execute(add_event, card, text)


def prepared(messages: int, script: str = "english") -> Home:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hermes-desktop-tests")
    name = f"search-{script}-{messages}"
    if not (folder := cache / f"{name}-format-{len(migrations.STEPS)}").exists():
        print(f"Making {messages:,} messages in {folder}", file=sys.stderr)
        for outdated in cache.glob(f"{name}-*"):
            shutil.rmtree(outdated)
        with closing(Store(Home(unfinished := cache / f"{name}-unfinished"))) as store:
            fill(store, Language(script), messages)
            start = time.perf_counter()
            fulltext.catch_up(store)
            print(f"Indexed them in {time.perf_counter() - start:.0f} s", file=sys.stderr)
        unfinished.rename(folder)
    return Home(folder)


def report_size(store: Store) -> None:
    text = store.value(
        "SELECT (SELECT sum(length(CAST(text AS BLOB))) FROM messages)"
        " + (SELECT sum(length(CAST(title || body AS BLOB))) FROM cards JOIN card_texts USING (id))"
    )
    index = store.value("SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%search_%'")
    print(f"Text {text / 1e6:.0f} MB, index {index / 1e6:.0f} MB: {index / text:.2f} times the text")


def timed(store: Store, language: Language) -> dict[str, list[float]]:
    """The seconds that each query took, by its kind."""
    common, middling, rare = range(20), range(100, 2_000), range(10_000, VOCABULARY)
    kinds = {
        "One common word": [common],
        "One middling word": [middling],
        "One rare word": [rare],
        "Three common words": [common] * 3,
        "Common and middling": [common, middling],
        "Common and rare": [common, rare],
        "Two middling words": [middling] * 2,
    }
    found: dict[str, list[float]] = {name: [] for name in kinds}
    for name, ranks in kinds.items():
        for query in (language.query(*ranks) for _ in range(QUERIES)):
            start = time.perf_counter()
            fulltext.find(store, query)
            found[name].append(time.perf_counter() - start)
    return found


def _spread(name: str, times: list[float]) -> str:
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"{name:<20} median {median * 1000:5.1f} ms, 95% under {slow * 1000:5.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure search.")
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--script", choices=["english", "chinese"], default="english")
    arguments = parser.parse_args()
    with closing(Store(prepared(arguments.messages, arguments.script))) as store:
        print(f"SQLite {sqlite3.sqlite_version}, {arguments.messages:,} messages")
        report_size(store)
        found = timed(store, Language(arguments.script))
    for name, times in (found | {"All": list(itertools.chain(*found.values()))}).items():
        print(_spread(name, times))


if __name__ == "__main__":
    main()
