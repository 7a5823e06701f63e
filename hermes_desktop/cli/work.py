"""The commands that host an engine."""

import asyncio
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from agent.actions import card_model
from agent.config import config_file
from agent.engine.background import THREAD_SECONDS
from agent.engine.engine import Engine
from agent.system import processes
from board import cards
from board.cards import holds
from board.db import errors as db_errors
from board.db import events
from board.db.store import Store
from board.errors import BadInput, Problem
from board.messaging import outbox
from board.repair import disk_usage
from board.runs import changed_files, jobs, leases, queue
from board.statuses import Status
from hermes_desktop.cli import cards as card_commands
from hermes_desktop.cli import console, follow, skills_notice, views
from hermes_desktop.cli.common import MODEL_FIELDS
from hermes_desktop.wording import card_wording


def serve(store: Store, arguments: Namespace) -> None:
    if arguments.until_input_ends:
        host(Engine(store, keeps_time=True), _with_gateways(store, _input_ends()))
        return
    config_file.load(store.home)  # Whoever starts a service wants to hear of a broken file now.
    printer, was_full = follow.EventPrinter(store, sys.stderr, None), False
    if warning := disk_usage.warning(store.home):
        console.note(warning)
    console.note(f"Working the Ready cards of {store.home.root}; Ctrl+C ends it.")

    def report() -> bool:
        nonlocal was_full
        printer.catch_up()
        if (is_full := db_errors.is_full(store.home)) and not was_full:
            console.note(str(db_errors.DiskFull(store.home)))
        was_full = is_full
        return False

    host(Engine(store, keeps_time=True), _with_gateways(store, follow.until(store, report)))
    console.answer(arguments, None, "")


def run(store: Store, arguments: Namespace) -> int:
    described = ["body", "body_file", "board", "label", "dir", "toolsets", "profile", "key", "after", "check", "attach"]
    described += ["budget", "skill", "base", *MODEL_FIELDS]
    if arguments.title is None and any(getattr(arguments, name) for name in described):
        raise BadInput("Those flags describe a new card", "give it a title, or leave them out")
    only = None if arguments.title is None else card_commands.create(store, arguments, ready=True).id
    printer = follow.EventPrinter(store, sys.stderr if arguments.json else sys.stdout, only)
    worked = [only] if only else []

    def settled() -> bool:
        with store.snapshot():
            news = printer.catch_up()
            busy, is_reflecting = queue.is_busy(store, only), jobs.is_reflecting(store)
        if not busy:
            printer.end_line()
        elif is_reflecting:
            printer.show_status("Looking for lessons")
        moves = (event for event in news if isinstance(event, events.Moved))
        worked.extend(move.card for move in moves if move.card and move.target is Status.RUNNING)
        if busy and db_errors.is_full(store.home):
            raise db_errors.DiskFull(store.home)
        return not busy

    if (was_busy := queue.is_busy(store, only)) and not _have_models(store, only):
        choose_a_model(store, arguments)
    for card_id in queue.waits_for_a_time(store, only):
        console.note(views.card_line(cards.summary(store, card_id)).strip())
    if not host(Engine(store, only), follow.until(store, settled)):
        console.note("\nStopped. Unfinished cards are in Ready, and go on under `hermes-desktop run` or the window.")
        return 130
    ended = [cards.get(store, card_id) for card_id in dict.fromkeys(worked)]
    value = [views.card_json(card) for card in ended]
    outcomes = [_outcome(store, card) for card in ended if card.status is not Status.BLOCKED and not card.parent]
    report = "\n".join(outcomes) if ended or was_busy else _nothing_to_do(store)
    console.answer(arguments, value[0] if only else value, report)
    skills_notice.mention(store, arguments, *(card.folder for card in ended if not card.parent))
    blocked = [card for card in ended if card.status is Status.BLOCKED]
    for card in blocked:
        console.note(f"\nCard {card.id} needs you. {card.reason}\n{views.needs(card)}")
    for reason in holds.every(store).values():
        console.note(f"{reason}.")
    if waiting := sum(outbox.waiting(store).values()):
        messages = card_wording.count(waiting, "message")
        console.note(f"{messages} to send; the window or `hermes-desktop serve` does that.")
    return 1 if blocked else 0


def _nothing_to_do(store: Store) -> str:
    if leases.living_engines(store):
        return "No card is Ready: the window or `serve` takes each at once. `hermes-desktop inbox` lists the results."
    return "No card is Ready."


def _have_models(store: Store, only: int | None) -> bool:
    """Cards that name their own servers or agents need no default model, which a first run might have to download."""
    try:
        if (configured := config_file.load(store.home)).has_model:
            return True
        queued = [cards.summary(store, only)] if only else cards.select(store, Status.READY)
        queued += cards.select(store, Status.RUNNING)  # Those of an engine that was killed.
        return bool(queued) and all(card_model.worker(store, configured, card) for card in queued)
    except Problem:
        return False


def choose_a_model(store: Store, arguments: Namespace) -> None:
    """On a first run. If that fails, the card waits in Needs you like any other that has no model."""
    try:
        if config_file.load(store.home).has_model:
            return
    except Problem:
        return
    from hermes_desktop.cli import models

    try:
        models.first_run(store.home, console.is_interactive(arguments))
    except Problem as problem:
        console.note(str(problem))


def _outcome(store: Store, card: cards.CardSummary) -> str:
    lines = [f"\nCard {card.id} is in {card.status.column}. {card_wording.usage(card.usage)}".rstrip()]
    lines += [card.reason] if card.reason else []
    lines += [line for line, _ in card_wording.findings(card)]
    changes = list(changed_files.of(store, card.id).items())
    lines += [f"  {change} {os.path.join(card.workspace or '', path)}" for path, change in changes[:20]]
    lines += [f"  and {len(changes) - 20:,} more"] if len(changes) > 20 else []
    if card.status is Status.REVIEW:
        lines += [f"See its changes with `hermes-desktop diff {card.id}`."] if changes else []
        lines.append(f"Accept it with `hermes-desktop approve {card.id}`.")
    return "\n".join(lines)


def host(engine: Engine, lifetime: Coroutine[Any, Any, None]) -> bool:
    """Run the engine until `lifetime` ends (True) or a signal comes (False)."""

    async def host() -> bool:
        serving, living = asyncio.create_task(engine.serve()), asyncio.create_task(lifetime)
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                if number is not signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
                    asyncio.get_running_loop().add_signal_handler(number, living.cancel)
        try:
            await asyncio.wait([serving, living], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (serving, living):
                task.cancel()
            await asyncio.wait([serving, living])
            if serving.cancelled() and (living.cancelled() or engine.keeps_time):
                last_resort.start()
        for task in (serving, living):
            if not task.cancelled():
                task.result()
        return not living.cancelled()

    # Python waits for threads, and one may be in a long git command. Whatever they do is safe to cut off.
    last_resort = threading.Timer(THREAD_SECONDS, processes.exit_at_once, [0 if engine.keeps_time else 130])
    try:
        return asyncio.run(host())
    finally:
        last_resort.cancel()


async def _with_gateways(store: Store, lifetime: Coroutine[Any, Any, None]) -> None:
    from hermes_desktop.gateways import host as gateways

    hosting = asyncio.create_task(gateways.serve(store))
    try:
        await lifetime
    finally:
        hosting.cancel()
        await asyncio.wait([hosting])


async def _input_ends() -> None:
    """The pipe from the window closes when the window ends, however it ends."""
    loop, ended = asyncio.get_running_loop(), asyncio.Event()

    def read() -> None:
        while os.read(0, 1024):
            pass
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(ended.set)

    threading.Thread(target=read, daemon=True).start()
    await ended.wait()
