"""The commands for templates."""

from argparse import Namespace

from board.cards import templates
from board.db.store import Store
from hermes_desktop.cli import console
from hermes_desktop.cli.common import actions


def list_(store: Store, arguments: Namespace) -> None:
    value = [{"name": name, "fields": fields} for name, fields in templates.every(store).items()]
    lines = [f"{name}: {fields['title']}" for name, fields in templates.every(store).items()]
    console.answer(arguments, value, "\n".join(lines) or "No templates; `template save NAME ID` makes one of a card.")


def save(store: Store, arguments: Namespace) -> None:
    actions(store).boards.save_template(arguments.name, arguments.id)
    list_(store, arguments)


def remove(store: Store, arguments: Namespace) -> None:
    actions(store).boards.remove_template(arguments.name)
    list_(store, arguments)
