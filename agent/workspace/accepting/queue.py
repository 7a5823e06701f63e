"""Working through the merge queue, one card of a folder at a time. Any process may; after a crash the next goes on."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace

from filelock import Timeout

from agent.backends.base import name_paths
from agent.system import processes
from agent.workspace.accepting import fresh_copy, pull_requests, records, reverting
from agent.workspace.accepting.delivery import Conflict, Delivery, carry_out, roll_back
from agent.workspace.accepting.planning import Planner
from agent.workspace.accepting.verification import Refused, Unverified, Verifier
from agent.workspace.copies import bare_repository, conflicts, left_behind, partial_writes, stacking, updating
from agent.workspace.copies.bare_repository import BareRepository
from board import cards
from board.cards import copies, deliveries, merge_queue, plans, running_commands
from board.cards.copies import Copy
from board.cards.deliveries import Delivered
from board.cards.merge_queue import Cancelled, Request
from board.db.events import Actor
from board.db.store import StateError, Store
from board.errors import Problem
from board.translatable import Text

log = logging.getLogger(__name__)

ROUNDS = 4  # How often a card is combined anew, as the folder changes while it is being checked.
ROUNDS_FOR_FILES = 2  # After these, files that the person saves meanwhile count as later edits. Commits never do.


class _Postponed(Exception):
    """It stays in the queue."""


@dataclass
class Worker:
    store: Store
    waits: bool = True  # For a folder that another process is busy with.
    runs_commands: bool = True  # If not, a card that needs its check stays in the queue, as do those behind it.
    stop: threading.Event = field(default_factory=threading.Event)
    on_step: Callable[[int, str], None] = lambda card_id, step: None

    def finish(self, wanted: int | None = None) -> None:
        """Until the queue is empty; or until it no longer has that card, or an earlier step of it. It blocks.

        A card that is refused stays where it is, with a warning.
        """
        store, passed_over = self.store, set[str]()
        self._end_stopped_commands()  # Nothing of a card that was stopped may still be writing.
        while folder := self._next_folder(wanted, passed_over):
            try:
                with bare_repository.locked(store.home, folder, self.waits, "queue"):
                    first = (card for card, copy in self._queued().items() if copy.original == folder)
                    if request := merge_queue.find(store, next(first, 0)):
                        self._finish_one(request)
            except (Timeout, _Postponed):
                passed_over.add(folder)
        self._end_stopped_commands()  # Those of the alternatives that a delivery has archived.

    def _end_stopped_commands(self) -> None:
        if running_commands.marked_for_kill(self.store):
            processes.kill_stopped(self.store.home)

    def _queued(self) -> dict[int, Copy]:
        return {card: copy for card in merge_queue.card_ids(self.store) if (copy := copies.find(self.store, card))}

    def _next_folder(self, wanted: int | None, passed_over: set[str]) -> str | None:
        own = None if wanted is None else plans.with_earlier(self.store, wanted)
        folders = (copy.original for card, copy in self._queued().items() if own is None or card in own)
        return None if self.stop.is_set() else next((folder for folder in folders if folder not in passed_over), None)

    def _finish_one(self, request: Request) -> None:
        store = self.store
        try:
            if request.mode == "pass_on":
                self._pass_on(request)
            elif request.mode == "check":
                self._check_again(request)
            else:
                self._deliver(request)
        except (StateError, _Postponed):
            raise
        except Cancelled:
            return
        except Exception as error:
            if not isinstance(error, Problem):
                log.exception("Card %s could not be delivered", request.card)
            if isinstance(error, Conflict | Refused):  # These say that nothing was changed.
                with suppress(Problem), bare_repository.locked(store.home, self._copy(request).original):
                    roll_back(store.home, self._copy(request))
            paths = error.paths if isinstance(error, Conflict) else []
            kind, output = (error.kind, error.output) if isinstance(error, Refused) else (None, "")
            copy = replace(self._copy(request), conflicts=paths, refusal=kind, refusal_output=output)
            with suppress(Cancelled):
                records.refused(store, request, copy, error)

    def _pass_on(self, request: Request) -> None:
        with bare_repository.locked(self.store.home, self._copy(request).original):
            copy = self._in_order(request)
            records.passed_on(self.store, request, copy, BareRepository(self.store.home, copy, delivers=True).result())

    def _check_again(self, request: Request) -> None:
        if not self.runs_commands:
            raise _Postponed
        store, card = self.store, cards.get(self.store, request.card)
        with bare_repository.locked(store.home, self._copy(request).original):
            copy = replace(stacking.counting_deliveries(store, self._in_order(request)), checked=None)
            planner = Planner(store, card, copy, request.options)
            delivery, left = planner.plan("merge"), left_behind.of(store, copy, planner.whole)
        verifier = Verifier(store, card, copy, request, left, self._waiter(request), may_run=True)
        tree = (
            delivery.files.after if delivery.files else delivery.commits[-1].tree if delivery.commits else planner.whole
        )
        before = delivery.files.before if delivery.files else next(iter(delivery.parents), copy.base)
        records.checked(store, request, self._copy(request), tree, verifier.checked(tree, before, delivery))

    def _deliver(self, request: Request) -> None:
        store, copy, progress = self.store, self._copy(request), request.progress
        bare = BareRepository(store.home, copy)
        remote = pull_requests.remote_of(copy) if request.mode == "pr" and copy.branch else None
        begun = Delivered(**progress.begun) if progress.begun else None
        if not progress.is_recorded:
            if begun and begun.branch and begun.commit and bare.holds(begun.branch, begun.commit):
                records.written(store, request, begun)
            elif request.mode == "revert":
                with bare_repository.locked(store.home, copy.original):
                    partial_writes.remove_drafts(bare.git, copy.original)
                    latest = deliveries.of(store, copy.card)[-1]
                    self._write(request, reverting.plan(store.home, copy, latest), reverting.base(bare, copy, latest))
            elif not copy.final:
                self._combine_and_write(request)
            elif not copy.delivered or request.mode != "merge":
                raise Problem("Its copy has been removed, as it was delivered", "start the card again for a new one")
        partial_writes.end(bare.git)
        outcome = None
        if remote and bare.tip_of(copy.branch):
            merge_queue.show_step(store, request, Text("Pushing its branch"))
            address = pull_requests.pull_request(cards.get(store, copy.card), copy, remote)
            outcome = Text("Pull request: {url}", url=address)
        records.close(store, request, outcome)

    def _combine_and_write(self, request: Request) -> None:
        """The folder is not locked while commands run, so each round works it all out again."""
        store = self.store
        fresh_copy.remove_all(store, request.card)
        for round_ in range(ROUNDS + 1):
            with bare_repository.locked(store.home, self._copy(request).original):
                copy, card = (
                    stacking.counting_deliveries(store, self._in_order(request)),
                    cards.get(store, request.card),
                )
                partial_writes.remove_drafts(BareRepository(store.home, copy).git, copy.original)
                planner = Planner(store, card, copy, request.options)
                planned, left = planner.plan(request.mode), left_behind.of(store, copy, planner.whole)
                verifier = Verifier(store, card, copy, request, left, self._waiter(request))
                try:
                    delivery = verifier.verified(planned, with_files=round_ < ROUNDS_FOR_FILES)
                except Unverified:
                    if not self.runs_commands:
                        raise _Postponed from None
                else:
                    remarks = _remarks(request.options.without, left)
                    return self._write(request, replace(delivery, outcome=delivery.outcome + remarks), planner.result)
            if round_ < ROUNDS:
                replace(verifier, may_run=True).verified(planned, with_files=round_ < ROUNDS_FOR_FILES)
        raise Problem("Your branch kept moving while the card was being checked", "accept it again")

    def _write(self, request: Request, delivery: Delivery, result: str) -> None:
        def begin(record: Delivered) -> None:
            request.progress.begun = asdict(replace(record, result=result))
            merge_queue.save_progress(self.store, request)

        record = carry_out(self.store.home, self._copy(request), delivery, begin)
        records.written(self.store, request, replace(record, result=result))

    def _in_order(self, request: Request) -> Copy:
        """Its copy, if that is fit to be given to anyone."""
        if (copy := self._copy(request)).updating:
            copy = updating.update(self.store, copy, Actor.RULE)
        if marked := name_paths(conflicts.unresolved(copy)):
            raise Problem("A conflict is still marked in {paths}", "resolve it, or send the card back", paths=marked)
        if step := stacking.outdated_step(self.store, copy):
            cause = Text("It does not build on #{id} as that now stands", id=step)
            raise Problem(cause, "send it back to be brought up to date")
        return copy

    def _waiter(self, request: Request) -> Callable[[], None]:
        shown: list[str | None] = [None]

        def keep_waiting() -> None:
            if self.stop.is_set():
                raise _Postponed
            merge_queue.require(self.store, request)
            if (step := cards.summary(self.store, request.card).step) != shown[0] and step:
                self.on_step(request.card, step)
            shown[0] = step

        return keep_waiting

    def _copy(self, request: Request) -> Copy:
        copy = copies.find(self.store, request.card)
        assert copy is not None
        return copy


def _remarks(without: list[str], left: list[str]) -> str:
    remarks = Text(". Left out: {paths}", paths=name_paths(without)) if without else ""
    staying = Text(". Its changes to {paths} are not delivered, and stay in its copy", paths=name_paths(left))
    return remarks + staying if left else remarks
