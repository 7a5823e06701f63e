"""The command that searches cards and conversations."""

from argparse import Namespace
from dataclasses import asdict

from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.search import fulltext
from hermes_desktop.cli import console
from hermes_desktop.cli.common import actions


def search(store: Store, arguments: Namespace) -> None:
    query = " ".join(arguments.query)
    if not query.strip():
        raise BadInput("The query is empty", "write a word or two")
    if arguments.limit < 1:
        raise BadInput("--limit must be at least 1")
    if fulltext.catch_up(store, seconds=2):
        console.note("Indexing what is new; if you stop this, it goes on from there next time.")
    hits = fulltext.find(store, query, arguments.limit, lessons=actions(store).actor is Actor.PERSON)
    text = "\n".join(map(_lines, hits)) or "Nothing has all of those words."
    console.answer(arguments, list(map(asdict, hits)), text)


def _lines(hit: fulltext.Hit) -> str:
    heading = f"{f'#{hit.card}':>5}  {hit.status:<8}  {hit.title}"
    return heading if hit.snippet == hit.title else f"{heading}\n{'':17}{hit.snippet}"
