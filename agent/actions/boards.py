"""What a person does with boards and templates."""

import os
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from agent.actions.transaction import BaseActions
from board import cards, limits, text
from board.cards import Card, boards, templates
from board.cards.addresses import Address
from board.cards.boards import Board
from board.errors import BadInput
from board.translatable import Text

# The fields that `Actions.add` and `edit` take, and that a card keeps in its run settings.
IN_SETTINGS = ("profile", "max_cost", "skills", "in_place", "agent", "model_name", "reasoning_effort")


def existing_folder(named: str | None) -> str | None:
    if named is None:
        return None
    path = text.user_path(named)
    try:
        if named.strip() and path.is_dir():
            return str(path.resolve())
    except OSError as error:
        cause = Text("The folder {path} cannot be opened ({why})", path=named, why=error.strerror)
        raise BadInput(cause, "choose another") from error
    if path.is_file():
        raise BadInput("The folder “{path}” is a file, not a folder", "create it or choose another", path=named)
    raise BadInput("The folder “{path}” does not exist", "create it or choose another", path=named)


def fields_of(card: Card) -> dict[str, Any]:
    """What a copy or a template takes of a card, as `Actions.add` takes it."""
    if card.is_proposal or card.parent:
        raise BadInput("Card {id} is a proposal or a subagent", "copy an ordinary card", id=card.id)
    fields = {name: getattr(card, name) for name in ("title", "body", "labels", "folder", "check", "priority")}
    fields |= {name: getattr(card.settings, name) for name in IN_SETTINGS}
    fields |= {"toolsets": card.settings.toolsets} if card.settings.own_toolsets else {}
    return {name: value for name, value in fields.items() if value not in (None, "", [], ()) or name == "toolsets"}


class BoardActions(BaseActions):
    _reserved = Text("change boards and templates")

    def set_up_board(self, board: Board, **changes: Any) -> None:
        """Change any of the fields of `boards.Settings`. An empty one, or a limit of 0, is taken away."""
        with self._as_person():
            old = boards.settings(self.store, board.id)
            new = replace(old, **changes)
            for pattern in new.copied:
                if not pattern.strip() or os.path.isabs(os.path.expanduser(pattern)) or ".." in PurePath(pattern).parts:
                    raise BadInput("“{path}” is not a path inside the folder", "give one such as .env", path=pattern)
            if not all(0 <= (limit or 0) <= 10_000 for limit in (new.max_running, new.max_review)):
                raise BadInput("A column's limit is a number of cards up to 10,000", "0 means no limit")
            new = replace(
                new, allowed_hosts=list(dict.fromkeys(str(Address.parse(host)) for host in new.allowed_hosts))
            )
            set_up = limits.text((new.set_up or "").strip(), Text("set-up command")) or None
            folder = old.folder if new.folder == old.folder else existing_folder(new.folder or None)
            new = replace(new, max_running=new.max_running or None, max_review=new.max_review or None)
            check, base = (
                limits.text((new.check or "").strip(), Text("check")) or None,
                (new.base or "").strip() or None,
            )
            if base and folder and (base, folder) != (old.base, old.folder):
                from agent.workspace.copies import base_branch  # Most commands need no git.

                base_branch.require(self.store, folder, base)
            if new.agent != old.agent:
                from agent.config import agents, config_file  # They bring YAML.

                new = replace(new, agent=agents.checked_name(config_file.load(self.store.home), new.agent))
            new = replace(new, set_up=set_up, folder=folder, check=check, base=base)
            boards.set_settings(self.store, self.actor, board, new)

    def rename_board(self, board: Board, name: str) -> Board:
        with self._as_person():
            return boards.rename(self.store, self.actor, board, name)

    def remove_board(self, board: Board) -> None:
        from skills import memory  # It brings YAML, which most commands have no use for.

        with self._as_person():
            if memory.entries(self.store.home, memory.of_board(board.id)):  # Its number may be given out again.
                raise BadInput("{name} has memories of its own", "remove those first", name=board.name)
            boards.remove(self.store, self.actor, board)

    def save_template(self, name: str, card_id: int) -> None:
        with self._as_person():
            templates.put(self.store, self.actor, name, fields_of(cards.get(self.store, card_id)))

    def remove_template(self, name: str) -> None:
        with self._as_person():
            templates.remove(self.store, self.actor, name)
