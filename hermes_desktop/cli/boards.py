"""The commands for boards."""

from argparse import Namespace
from dataclasses import asdict, fields
from typing import Any

from agent.config import option_index
from board.cards import boards
from board.cards.boards import Board
from board.db.store import Store
from hermes_desktop.cli import console
from hermes_desktop.cli.common import actions


def list_(store: Store, arguments: Namespace) -> None:
    value = [_json(store, board) for board in boards.every(store)]
    console.answer(arguments, value, "\n".join(map(_text, value)))


def set_(store: Store, arguments: Namespace) -> None:
    given = {each.name: getattr(arguments, each.name, None) for each in fields(boards.Settings)}
    changes = {name: value for name, value in given.items() if value is not None}
    changes |= {"copied": list(filter(None, arguments.copied))} if arguments.copied else {}
    with store.write():
        board = boards.ensure(store, arguments.name, actions(store).actor)
        actions(store).boards.set_up_board(board, **changes)
        if arguments.rename is not None:
            board = actions(store).boards.rename_board(board, arguments.rename)
    console.answer(arguments, value := _json(store, board), _text(value))


def remove(store: Store, arguments: Namespace) -> None:
    actions(store).boards.remove_board(boards.named(store, arguments.name))
    list_(store, arguments)


def _json(store: Store, board: Board) -> dict[str, Any]:
    return {"name": board.name, "profile": boards.profile_of(store, board.id)} | asdict(
        boards.settings(store, board.id)
    )


def _text(value: dict[str, Any]) -> str:
    settings = (f"  {name}: {option_index.shown(each)}" for name, each in value.items() if each and name != "name")
    return "\n".join([value["name"], *settings])
