"""The commands for boards and card templates."""

import shlex
from argparse import Namespace
from dataclasses import asdict, fields
from typing import Any

from agent.config import option_index
from agent.workspace.copies import project_check
from board.cards import boards, templates
from board.cards.boards import Board
from board.db.store import Store
from hermes_desktop.cli import console, skills_notice
from hermes_desktop.cli.common import actions, given


def list_(store: Store, arguments: Namespace) -> None:
    value = [_json(store, board) for board in boards.every(store)]
    console.answer(arguments, value, "\n".join(map(_text, value)))


def set_(store: Store, arguments: Namespace) -> None:
    changes = given(arguments, *(field.name for field in fields(boards.Settings)))
    changes |= {name: list(filter(None, changes[name])) for name in ("copied", "allowed_hosts") if name in changes}
    with store.write():
        board = boards.ensure(store, arguments.name, actions(store).actor)
        actions(store).boards.set_up_board(board, **changes)
        if arguments.rename is not None:
            board = actions(store).boards.rename_board(board, arguments.rename)
    value = _json(store, board)
    suggested = project_check.suggest(value["folder"]) if changes.get("folder") and not value["check"] else None
    command = f"hermes-desktop board set {shlex.quote(board.name)} --check {shlex.quote(suggested or '')}"
    offer = f"\nIt has no check. To have its cards pass this project's tests: {command}" if suggested else ""
    console.answer(arguments, value | {"suggested_check": suggested}, _text(value) + offer)
    skills_notice.mention(store, arguments, value["folder"])


def remove(store: Store, arguments: Namespace) -> None:
    actions(store).boards.remove_board(boards.named(store, arguments.name))
    list_(store, arguments)


def list_templates(store: Store, arguments: Namespace) -> None:
    saved = templates.every(store)
    value = [{"name": name, "fields": template} for name, template in saved.items()]
    lines = [f"{name}: {template['title']}" for name, template in saved.items()]
    console.answer(arguments, value, "\n".join(lines) or "No templates; `template save NAME ID` makes one of a card.")


def save_template(store: Store, arguments: Namespace) -> None:
    actions(store).boards.save_template(arguments.name, arguments.id)
    list_templates(store, arguments)


def remove_template(store: Store, arguments: Namespace) -> None:
    actions(store).boards.remove_template(arguments.name)
    list_templates(store, arguments)


def _json(store: Store, board: Board) -> dict[str, Any]:
    settings = boards.settings(store, board.id)
    return {"name": board.name, "profile": boards.profile_of(store, board.id), **asdict(settings)}


def _text(board: dict[str, Any]) -> str:
    settings = (f"  {name}: {option_index.shown(value)}" for name, value in board.items() if value and name != "name")
    return "\n".join([board["name"], *settings])
