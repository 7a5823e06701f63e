"""Making and editing cards."""

import time
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from board import limits
from board.cards import checklists, copies, ordering, run_state, transcripts, urgency
from board.cards.card import Card, CardSummary
from board.cards.run_settings import RunSettings
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.statuses import Status
from board.translatable import Text


def create(
    store: Store,
    actor: Actor,
    title: str,
    *,
    board: int,
    body: str = "",
    labels: Iterable[str] = (),
    folder: str | None = None,
    settings: RunSettings | None = None,
    key: str | None = None,
    check: str | None = None,
    source: int | None = None,
    kind: str = "task",
) -> int:
    """Put a new card at the bottom of Backlog. `source` is the card whose agent adds it."""
    title, body, now = _title(title), limits.text(body, Text("body")), time.time()
    with store.write():
        card_id = store.insert(
            "cards",
            board_id=board,
            kind=kind,
            status=Status.BACKLOG,
            position=ordering.position(store, Status.BACKLOG, "bottom"),
            key=key,
            check_command=check and limits.text(check, Text("check")),
            source=source,
            title=title,
            settings=asdict(settings or RunSettings()),
            folder=folder,
            workspace=folder,
            apart=folder is not None,
            created_at=now,
            moved_at=now,
            **checklists.progress(body),
        )
        store.insert("card_texts", id=card_id, body=body)
        _label(store, card_id, labels)
        events.append(store, card_id, actor, events.Created(title=title))
    return card_id


def edit(store: Store, actor: Actor, card: Card, **fields: Any) -> None:
    """Change a card's title, body, labels, folder, check, priority or due date. The event keeps what they were."""
    new = replace(card, **fields)
    new = replace(new, title=_title(new.title), body=limits.text(new.body, Text("body")))
    was = {name: getattr(card, name) for name in fields if getattr(card, name) != getattr(new, name)}
    if not was:
        return
    with store.write():
        store.update("cards", card.id, title=new.title, check_command=new.check, due=new.due)
        store.update("cards", card.id, priority=urgency.PRIORITIES.index(new.priority), **checklists.progress(new.body))
        if "folder" in was:
            store.update("cards", card.id, folder=new.folder, workspace=new.folder, apart=new.folder is not None)
            copies.forget(store, card.id)
            run_state.remove(store, card.id, "deliveries")
        store.update("card_texts", card.id, body=new.body)
        store.execute("DELETE FROM labels WHERE card_id = ?", card.id)
        _label(store, card.id, new.labels)
        events.append(store, card.id, actor, events.Edited(was=was))


def change_board(store: Store, actor: Actor, card: CardSummary, board_id: int) -> None:
    """With its subagents."""
    if board_id != card.board_id:
        store.execute("UPDATE cards SET board_id = ?1 WHERE id = ?2 OR root = ?2", board_id, card.id)
        events.append(store, card.id, actor, events.Edited(was={"board": card.board}))


def begin_run(store: Store, card_id: int) -> None:
    """A person has started the card again, so its steps and failed checks are counted afresh."""
    store.execute("UPDATE cards SET earlier_steps = steps WHERE id = ?", card_id)
    set_warning(store, card_id, None)
    run_state.remove(store, card_id, "failed_checks")
    run_state.remove(store, card_id, "placeholder_warnings")
    run_state.remove(store, card_id, "reminded")
    run_state.remove(store, card_id, "most_pictures")  # The server may have refused for another reason.


def set_settings(store: Store, card_id: int, settings: RunSettings) -> None:
    store.update("cards", card_id, settings=asdict(settings))


def set_tools(store: Store, card_id: int, settings: RunSettings) -> None:
    """Store settings that offer the model other tools, so that the card must go on in a new session."""
    set_settings(store, card_id, settings)
    if session := transcripts.session(store, card_id):
        run_state.put(store, card_id, "retooled", session.id)


def set_workspace(store: Store, card_id: int, workspace: str | None) -> None:
    store.update("cards", card_id, workspace=workspace)


def set_apart(store: Store, card_id: int, is_apart: bool) -> None:
    store.update("cards", card_id, apart=is_apart)


def set_kind(store: Store, card_id: int, kind: str) -> None:
    store.update("cards", card_id, kind=kind)


def set_reason(store: Store, card_id: int, reason: str | None) -> None:
    store.update("cards", card_id, reason=reason)


def set_warning(store: Store, card_id: int, warning: str | None) -> None:
    store.update("cards", card_id, warning=warning)


def set_proposal_texts(store: Store, card_id: int, title: str, diff: str) -> None:
    store.update("cards", card_id, title=title, warning=None)
    store.update("card_texts", card_id, result=diff)


def set_body(store: Store, card_id: int, body: str) -> None:
    """Unlike `edit`, it leaves no event."""
    store.update("card_texts", card_id, body=body)


def clear_verdict(store: Store, card_id: int) -> None:
    """The files have changed since they were checked."""
    store.update("cards", card_id, verdict=None)


def _title(title: str) -> str:
    return limits.line(title, Text("title"), limits.TITLE_CHARACTERS)


def _label(store: Store, card_id: int, labels: Iterable[str]) -> None:
    for label in labels:
        name = limits.line(label, Text("label"), limits.NAME_CHARACTERS)
        store.execute("INSERT OR IGNORE INTO labels (card_id, name) VALUES (?, ?)", card_id, name)
