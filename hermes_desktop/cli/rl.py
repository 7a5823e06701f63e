"""The commands for training runs and trajectories."""

from argparse import Namespace

from agent.tools.integrations.rl import runs, trajectories
from board import text
from board.cards import boards
from board.db.store import Store
from board.errors import BadInput
from hermes_desktop.cli import console


def list_(store: Store, arguments: Namespace) -> None:
    listed = runs.every(store.home)
    value = [
        {"id": run.id, "environment": run.environment, "state": run.state, "logs": str(run.folder)} for run in listed
    ]
    console.answer(arguments, value, "\n".join(run.line for run in listed) or "No training runs.")


def stop(store: Store, arguments: Namespace) -> None:
    runs.stop(store.home, arguments.run)
    list_(store, arguments)


def export(store: Store, arguments: Namespace) -> None:
    lines = trajectories.of(store, boards.named(store, arguments.board).id if arguments.board else None)
    try:
        with text.user_path(arguments.path).open("x", encoding="utf-8", newline="") as file:
            file.writelines(lines)
    except OSError as error:
        path = arguments.path
        raise BadInput("{path} cannot be made ({why})", "name a new file", path=path, why=error.strerror) from error
    console.answer(arguments, {"trajectories": len(lines)}, f"Wrote {len(lines):,} trajectories.")
