"""A conversation in the terminal. It hosts an engine for its own chat, and follows it like any other reader."""

import asyncio
import os
import signal
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from agent.actions import chats as chat_actions
from agent.actions.boards import existing_folder
from agent.actions.cards import Actions
from agent.engine.engine import Engine
from board import cards
from board.cards import CardSummary, comments
from board.db import events
from board.db.events import Actor, Event
from board.db.store import Store
from board.errors import BadInput, Problem
from board.runs import leases, queue
from board.statuses import Status
from hermes_desktop import chat_input
from hermes_desktop.chat_input import ChatInput
from hermes_desktop.cli import console, follow, skills_notice, views, work
from hermes_desktop.cli.cards import chosen_toolsets
from hermes_desktop.cli.common import actions, require_person
from hermes_desktop.cli.line_editor import LineEditor
from hermes_desktop.wording import card_wording

REPLAYED = 30  # Events, when a chat is resumed.
LEAVING = ("/quit", "/exit")
_DECISIONS: dict[str, Callable[[Actions, int], CardSummary]] = {
    **dict.fromkeys(("y", "yes", "allow"), Actions.approve),
    **dict.fromkeys(("n", "no", "deny"), Actions.reject),
    **dict.fromkeys(("a", "always"), Actions.always_allow),
}


def chat(store: Store, arguments: Namespace) -> int:
    require_person(store, "Only a person can chat", "use delegate_task")
    if arguments.json and arguments.query is None:
        raise BadInput("--json gives one answer", "ask for it with -q TEXT")
    if arguments.resume and arguments.dir:
        raise BadInput("A chat keeps its folder", "leave --dir out, or start a new chat")
    act, named = actions(store), chosen_toolsets(store, arguments.toolsets)
    own = ChatInput(act, arguments.resume and act.chats.get(arguments.resume).id, named, existing_folder(arguments.dir))
    if own.card_id and named is not None:
        act.chats.choose_toolsets(own.card_id, named)
    work.choose_a_model(store, arguments)
    skills_notice.mention(store, arguments, existing_folder(arguments.dir))
    if arguments.query is None:
        with suppress(asyncio.CancelledError):
            return asyncio.run(_Session(own).converse())
        return 130
    return _once(own, arguments)


def _once(own: ChatInput, arguments: Namespace) -> int:
    """Only the answer goes to standard output."""
    store = own.actions.store
    printer = _ChatPrinter(store, sys.stderr, own.card_id, prints_answers=False)
    if (reply := own.submit(arguments.query)).text and arguments.query.lstrip().startswith("/"):
        console.answer(arguments, {"text": reply.text, "card": reply.card}, reply.text)
        _warn_if_stranded(store, reply.card)
        return 0
    assert own.card_id is not None
    printer.card = card_id = own.card_id

    def is_over() -> bool:
        with store.snapshot():
            return _has_settled(store, card_id, printer) and not queue.waits_for_a_time(store, card_id)

    if not work.host(Engine(store, card_id), follow.until(store, is_over)):
        own.actions.chats.stop(card_id)
        return 130
    if (card := cards.get(store, card_id)).status is Status.BACKLOG:
        console.answer(arguments, views.card_json(card), card.result or "")
        console.note(f"Go on with `hermes-desktop chat --resume {card_id}`.")
        return 0
    asker = chat_actions.waiting_card(store, card) or card
    console.answer(arguments, views.card_json(card), "")
    console.note(f"{asker.reason}\n{views.needs(asker)}\nThen go on with `hermes-desktop chat --resume {card_id}`.")
    return 1


def _warn_if_stranded(store: Store, card_id: int | None) -> None:
    """A chat's engine works nothing but the chat."""
    others = {leases.pid_of(store, engine) for engine in leases.living_engines(store)} - {os.getpid()}
    if card_id and not others and cards.summary(store, card_id).status is Status.READY:
        console.note("It waits in Ready until the window, `hermes-desktop serve` or `hermes-desktop run` is running.")


def _has_settled(store: Store, card_id: int, printer: follow.EventPrinter) -> bool:
    with store.snapshot():
        printer.catch_up()
        card = cards.summary(store, card_id)
        is_working = card.status is Status.RUNNING or (card.status is Status.READY and card.reason is None)
        return not is_working or bool(chat_actions.waiting_card(store, card))


class _ChatPrinter(follow.EventPrinter):
    """It leaves out what the person has just typed, and the chat's moves, which the prompt shows."""

    def wording(self, event: Event) -> str:
        if event.card and isinstance(event, events.Moved) and event.target == Status.READY:
            card = cards.summary(self._store, event.card)
            if card.waits_until and card.moved_at <= event.at:
                return card.reason or ""
        is_own = isinstance(event, events.Commented) and event.actor is Actor.PERSON
        is_shown = isinstance(event, events.Created | events.Edited | events.Moved | events.SessionOpened)
        return "" if is_own or is_shown else super().wording(event)


class _Session:
    def __init__(self, own: ChatInput) -> None:
        self._input, self._store = own, own.actions.store
        self._printer = _ChatPrinter(self._store, sys.stdout, own.card_id)
        others = [other.id for other in reversed(cards.chats(self._store, 20)) if other.id != own.card_id]
        earlier = [line for card in (*others, own.card_id or 0) for line in comments.all_from_person(self._store, card)]
        self._keyboard = LineEditor(earlier, [*(f"/{name}" for name in chat_input.COMMANDS), LEAVING[0]])
        self._engine: asyncio.Task[None] | None = None

    async def converse(self) -> int:
        """However it is left, short of a kill, the chat ends: no other engine is to go on with it unwatched."""
        _cancel_on_hanging_up()
        console.note("/help lists the commands. Ctrl+C interrupts, and Ctrl+D ends the chat.")
        self._replay()
        try:
            while await self._turn():
                pass
            if card_id := self._input.card_id:
                self._input.actions.chats.end(card_id)
                await self._let_finish(card_id)
                console.note(f"Go on with `hermes-desktop chat --resume {card_id}`.")
        except BaseException:
            if self._input.card_id:
                self._input.actions.chats.end(self._input.card_id)
            raise
        finally:
            await self._stop_engine()
        return 0

    async def _turn(self) -> bool:
        asker, before = await self._follow(), self._input.card_id
        if asker:
            print(console.plain(_question(asker)), flush=True)
        async with self._printing_events():
            line = await self._keyboard.read("> ")
        if line is None or line.strip().lower() in LEAVING:
            return False
        try:
            if line.strip() and not (asker and self._decide(asker, line.strip())):
                reply = self._input.submit(line)
                print(console.plain(reply.text), end="\n" if reply.text else "", flush=True)
                _warn_if_stranded(self._store, reply.card)
        except Problem as problem:
            console.note(str(problem))
        if before and before != self._input.card_id:
            await self._let_finish(before)
        return True

    async def _follow(self) -> CardSummary | None:
        """Until it is the person's turn. Returns the card that asks them something, if one does."""
        store, card_id = self._store, self._input.card_id
        if card_id is None:
            return None
        self._printer.card = card_id
        self._engine = self._engine or asyncio.create_task(Engine(store, card_id).serve())
        if not await self._until(lambda: _has_settled(store, card_id, self._printer)):
            self._input.actions.chats.stop(card_id)
            self._printer.catch_up()
            console.note("\nInterrupted.")
        self._printer.end_line()
        return chat_actions.waiting_card(store, cards.summary(store, card_id))

    def _decide(self, asker: CardSummary, typed: str) -> bool:
        """Whether the line was an answer by letter or number."""
        assert asker.wait is not None
        act, numbered = self._input.actions, {str(at): choice for at, choice in enumerate(asker.wait.choices, 1)}
        decision = _DECISIONS.get(typed.lower()) if asker.wait.kind in ("approval", *card_wording.LIFTS) else None
        if decision is Actions.reject and asker.wait.kind != "approval":
            act.chats.stop(asker.root)
        elif decision or typed in numbered:
            with act.still_waiting(asker):
                decision(act, asker.id) if decision else act.comment(asker.id, numbered[typed])
        return bool(decision) or typed in numbered

    async def _let_finish(self, card_id: int) -> None:
        """An ended chat's reflection. Unless it is done here, the next engine does it."""

        def is_idle() -> bool:
            self._printer.catch_up()
            return not queue.is_busy(self._store, card_id)

        if not is_idle():
            console.note("Looking for lessons; Ctrl+C leaves that for later.")
            await self._until(is_idle)
        await self._stop_engine()

    async def _until(self, finished: Callable[[], bool]) -> bool:
        """False if the person interrupted."""
        waiting = asyncio.create_task(follow.until(self._store, finished))
        with _on_interrupt(waiting.cancel):
            await asyncio.wait([waiting, *filter(None, [self._engine])], return_when=asyncio.FIRST_COMPLETED)
        if self._engine and self._engine.done():
            waiting.cancel()
            self._engine.result()
        return not waiting.cancelled() and waiting.result() is None

    @asynccontextmanager
    async def _printing_events(self) -> AsyncIterator[None]:
        """While the person types, what happens meanwhile is printed above the prompt."""

        def print_news() -> bool:
            if self._input.card_id:
                self._printer.out = sys.stdout  # The prompt puts its own in place.
                self._printer.catch_up()
            return False

        printing = asyncio.create_task(follow.until(self._store, print_news))
        try:
            yield
        finally:
            printing.cancel()
            self._printer.out = sys.stdout

    async def _stop_engine(self) -> None:
        if engine := self._engine:
            self._engine = None
            engine.cancel()
            with suppress(asyncio.CancelledError):
                await engine

    def _replay(self) -> None:
        for event in events.before(self._store, 2**62, self._input.card_id or 0, REPLAYED):
            if line := f"> {event.text}" if isinstance(event, events.Commented) else self._printer.wording(event):
                print(console.plain(line), flush=True)


def _question(asker: CardSummary) -> str:
    assert asker.wait is not None
    lines = [(f"#{asker.id} " if asker.parent else "") + (asker.reason or "")]
    lines += [f"  {asker.wait.detail}"] if asker.wait.detail else []
    lines += [f"  {at}. {choice}" for at, choice in enumerate(asker.wait.choices, 1)]
    if asker.wait.kind == "approval":
        lines.append(
            "Allow it? y or n, or a for always" if asker.wait.outside or asker.wait.address else "Allow it? y or n"
        )
    elif lift := card_wording.lift(asker.wait):
        lines.append(f"{lift}? y or n")
    return "\n".join(lines)


def _cancel_on_hanging_up() -> None:
    """Only once, so that a second signal does not cut the tidying up short."""
    task = asyncio.current_task()
    if sys.platform != "win32" and task:
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
                task.get_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())


@contextmanager
def _on_interrupt(then: Callable[[], object]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    before = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(then))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
