"""The `memory` commands."""

from argparse import Namespace
from typing import Any

from agent.actions import skills as skill_actions
from agent.config import config_file
from board.cards import boards
from board.db.store import Store
from hermes_desktop.cli import console
from hermes_desktop.cli.common import actions
from skills import memory
from skills.proposals import cautions


def list_(store: Store, arguments: Namespace) -> None:
    skill_actions.refresh(store)
    caps, value, lines = skill_actions.memory_limits(config_file.load(store.home)), [], []
    for file, title in memory.files(store).items():
        held = memory.entries(store.home, file)
        listed, sent = memory.retired(store, file) if arguments.forgotten else held, memory.fitting(held, caps.of(file))
        value += [_json(store, file, entry) | {"in_prompt": entry in sent} for entry in listed]
        if listed:
            lines.append(f"{title} ({memory.size(held):,} of {caps.of(file):,} characters)")
            unsent = set(held) - set(sent)
            lines += [f"- {entry} (past the cap, so not sent)" if entry in unsent else f"- {entry}" for entry in listed]
    console.answer(arguments, value, cautions.revealed("\n".join(lines)) or "No memories.")


def add(store: Store, arguments: Namespace) -> None:
    file = memory.USER if arguments.user else memory.GENERAL
    if arguments.board is not None:
        file = memory.of_board(boards.named(store, arguments.board).id)
    actions(store).skills.change_memory(file, None, arguments.text)
    console.answer(arguments, _json(store, file, memory.checked(arguments.text)), "Kept.")


def replace(store: Store, arguments: Namespace) -> None:
    held = {entry: file for file in memory.files(store) for entry in memory.entries(store.home, file)}
    old = memory.matching(list(held), arguments.old)
    actions(store).skills.change_memory(held[old], old, arguments.text)
    now = old if arguments.text is None else memory.checked(arguments.text)
    console.answer(arguments, _json(store, held[old], now), f"{'Forgot' if arguments.text is None else 'Kept'}: {now}")


def _json(store: Store, file: str, entry: str) -> dict[str, Any]:
    board = next((board.name for board in boards.every(store) if memory.of_board(board.id) == file), None)
    return {"text": entry, "target": "user" if file == memory.USER else "board" if board else "memory", "board": board}
