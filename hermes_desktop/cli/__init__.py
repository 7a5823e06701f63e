"""The command line. Each command's module is imported only when it runs, so that the quick ones stay quick."""

import gc
import io
import logging
import os
import sys
from argparse import Namespace
from contextlib import closing
from importlib import import_module
from types import ModuleType
from typing import cast

from agent.engine import maintenance
from board.db.errors import Damaged
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import Home
from hermes_desktop import logs
from hermes_desktop.cli import console, parsing

log = logging.getLogger(__name__)

_REPEATABLE = ("work.serve", "cards.list_", "cards.show", "search.search", "repair.back_up", "repair.show_space")


def main(argv: list[str] | None = None) -> int:
    gc.set_threshold(10_000)  # At Python's 700, collecting took a twentieth of a start, which makes next to no garbage.
    sys.modules.setdefault("httpx._main", cast(ModuleType, None))  # Its own command line loads click and rich.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    argv = sys.argv[1:] if argv is None else argv
    arguments = parsing.build(argv[0] if argv else None).parse_args(argv)
    home = Home.find()
    try:
        logs.start(home, "window" if arguments.handler is None else "engine")
        if arguments.handler is None:
            from hermes_desktop.window.app import open_window

            return open_window(home, arguments.hidden)
        status = _run_command(home, arguments)
        sys.stdout.flush()
    except Problem as problem:
        console.note(str(problem))
        return 2 if isinstance(problem, BadInput) else 1
    except (KeyboardInterrupt, EOFError):
        return 130
    except BrokenPipeError:  # As in `list | head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        log.exception("The command failed")
        console.note(f"Something unexpected went wrong ({error}); the details are in {home.root / 'logs'}.")
        return 1
    return status or 0


def _run_command(home: Home, arguments: Namespace) -> int | None:
    """A damaged state file is repaired on the way. A command that met the damage half way is not repeated unasked."""
    module, function = arguments.handler.split(".")
    handler = getattr(import_module(f"{__name__}.{module}"), function)
    if getattr(arguments, "takes_home", False):
        return cast(int | None, handler(home, arguments))
    is_new, has_begun = not home.state.exists(), False
    for tries_left in (True, True, False):
        try:
            with closing(Store(home)) as store:
                _catch_up(store, arguments, is_new)
                has_begun = True
                status: int | None = handler(store, arguments)
                sys.stdout.flush()
                maintenance.back_up(store)
                return status
        except Damaged as damage:
            if not tries_left or getattr(arguments, "until_input_ends", False):  # The window repairs it.
                raise
            from board.repair import recovery

            report = recovery.repair(home)
            console.note(report.text()) if report else log.warning("%s", damage)
            if has_begun and arguments.handler not in _REPEATABLE:
                raise Problem("The command was cut short", "see what it has done, then run it again") from damage
    return None


def _catch_up(store: Store, arguments: Namespace, is_new: bool) -> None:
    maintenance.catch_up(store)
    if store.value("SELECT 1 FROM intents"):  # An approval that a crash cut off.
        from skills.proposals import pending_writes

        pending_writes.finish(store)
    if (store.home.root / "importing").exists():
        from hermes_desktop.transfer import pending_files

        try:
            pending_files.recover(store)
        except Problem as problem:
            console.note(str(problem))
    if store.value("SELECT 1 FROM deliveries") and arguments.handler.startswith(("cards.", "changes.")):
        from agent.workspace.accepting.queue import Worker

        Worker(store, waits=False, runs_commands=False).finish()
    if is_new and arguments.handler != "work.serve":
        from board.repair import disk_usage

        if warning := disk_usage.warning(store.home):
            console.note(warning)
