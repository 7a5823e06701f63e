"""When the model says that it has finished: the card's check, verifying the files it names, and submitting."""

import asyncio
import glob
import json
import os
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath

from agent.backends.base import Search, ShellState, name_paths
from agent.config import budget
from agent.config.budget import RunStopped
from agent.providers.base import FAILED_CHECK
from agent.run import model_step, prompt, reflection_triggers, step_limits, workspace_setup
from agent.run.live_output import LiveOutput
from agent.tools import keeping, registry, terminal, token_budget
from agent.tools.context import RunContext
from agent.tools.registry import Failed
from agent.workspace import backend_setup
from agent.workspace.accepting.verification import CHECK_SECONDS
from agent.workspace.checkpoints import diffs, restore
from agent.workspace.checkpoints.snapshot import ON_THIS_MACHINE
from agent.workspace.copies import conflicts, left_behind
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.secrets import discovery, leftovers
from board import cards
from board.cards import CardSummary, Verdict, Wait, comments, copies, network, plans, transcripts, workflow
from board.cards.messages import Call, Message
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.runs import changed_files, leases
from board.runs.edits import Span
from board.statuses import Status
from board.translatable import Text

CHECK_FAILED = "The card's check failed. Mend the cause."
PLACEHOLDERS_LEFT = (
    "A placeholder or a mask for a secret is left in: {}. It is not the real value, and must not reach the person's"
    " files. Take it out or delete the file, and have the code read the secret from its usual place."
)
REMINDER = "See to that if you should. Then give your whole report again, saying what is left."
CANNOT_RUN = " If the check itself cannot run here, say why with kanban_block."
CHECK_OVERWROTE = "The check overwrote {}, so your edit of it may be lost."
ANOTHER_AGENTS_WRITES = ("edit", "delete", "move")
CHANCES = 3  # How often a failed check goes back to the model.
_ENDINGS = (
    "c cfg conf cpp cs css csv docx gif go gz h html ini ipynb java jpeg jpg js json jsonl jsx kt lock log md mp3 mp4"
    " pdf php png pptx py rb rs rst sh sql svg swift tex toml ts tsv tsx txt wav xlsx xml yaml yml zip"
)
_FILE = rf"[\w~./\\-]*\w\.(?:{'|'.join(_ENDINGS.split())})"
_NAMED = re.compile(rf"(?<![\w~./\\*@$}}>-])((?:[A-Za-z]:)?{_FILE})(?![A-Za-z0-9_(]|\.\w)")
_COULD_NOT = re.compile(
    r"(?i)\W*((sorry|unfortunately)\W+)?I( could ?n.t| can ?n.t| can.t| (was|am) (unable|not able)| failed)"
)
_NOT_FILES = re.compile(r"\w+://\S+|www\.\S+|\b[A-Z]\w*\.js\b|\b(?:console|Math|math|np)\.log\b|(?s:```.*?```)")


@dataclass
class Finisher:
    context: RunContext
    live: LiveOutput
    stopped: Sequence[str] = ()  # Another agent's commands that had not ended when it did.

    async def conclude(self) -> bool:
        """True if the run is over; False if the model has more to read."""
        context, journal = self.context, self.context.journal
        card, result = journal.summary(), "".join(model_step.parts_of_answer(journal))
        if context.settings.breaking_down:
            return self._broken_down(card)
        running, open_items = self._unfinished(card)
        if (running or open_items or self._conflicts()) and self._reminds(
            running, open_items, await self._missing(result)
        ):
            return False
        # Without the terminal, its board's check runs only when it is accepted.
        check = card.check or (card.board_check if "terminal" in context.toolsets() else None)
        if check and not await self._passes(check):
            return not leases.is_held(journal.store, journal.lease)
        if context.jobs:
            await context.note_files()
        await workspace_setup.collect_commits(context)
        missing = await self._missing(result)
        if self._reminds([], [], missing):
            return False
        running, _ = self._unfinished(card)
        self._note_its_server(card)
        await context.backend.close()  # Its results are here before anyone is told of them.
        if await self._has_left_placeholders(card):
            return not leases.is_held(journal.store, journal.lease)
        admits = not check and bool(_COULD_NOT.match(result))
        failed, installed = None if check else _failed_last(journal.messages), await self._installed()
        diff = await self._diff(journal.summary())
        with journal.write():
            if comments.undelivered(journal.store, card.id):
                return False
            reflection_triggers.plan(context)
            if diff:
                changed_files.forget_unchanged(journal.store, card.id, card.workspace or "")
                diffs.note_in_review(journal.store, card, *diff)
            changes = changed_files.of(journal.store, card.id)
            journal.submit(result, Verdict(check, not changes, missing, running, open_items, failed, installed, admits))
        return True

    async def _diff(self, card: CardSummary) -> tuple[dict[str, Span], int] | None:
        """With the number of its files."""

        def compare(store: Store) -> tuple[dict[str, Span], int]:
            spans = diffs.of(store, card)
            return spans, len(diffs.files(store, card, spans))

        if not diffs.is_recorded(self.context.store, card):
            return None
        try:
            return await asyncio.to_thread(self.context.store.run_and_close, compare)
        except Problem:  # The Changes tab says why; the result is still handed in.
            return None

    async def _missing(self, result: str) -> list[str]:
        """The files that the report names, and that neither exist nor were deleted."""
        journal = self.context.journal
        changes = changed_files.of(journal.store, journal.card_id)
        deleted = {path for path, change in changes.items() if change == "deleted"}
        deleted |= {posixpath.basename(path) for path in deleted}
        attached = {os.path.basename(path) for path in journal.recall("attached") or []}
        named = [name for name in named_files(result) if name not in deleted | attached]
        unfound = await self.context.backend.absent(named) if named else []
        # A name with a space in it is seen here only from its last word on.
        return [name for name in unfound if not any(path.endswith(f" {name}") for path in changes)]

    async def _installed(self) -> list[str]:
        """The folders of dependencies that it has changed in its copy."""
        if (copy := copies.find(self.context.store, self.context.journal.card_id)) is None:
            return []

        def find(store: Store) -> list[str]:
            return left_behind.installed(copy, left_behind.of(store, copy, copy.base))

        return await asyncio.to_thread(self.context.store.run_and_close, find)

    def _unfinished(self, card: CardSummary) -> tuple[list[str], list[str]]:
        """Its commands that still run, and its plan's open items. A server is not expected to end; nor is a chat."""
        if card.is_chat:
            return [], []
        jobs = [job for job in self.context.jobs.values() if job.process.is_running]
        are_servers = len(jobs) <= len(network.servers(self.context.store, card.id))
        running = [] if are_servers else [self.context.mask(terminal.abbreviated(job.command)) for job in jobs]
        return [*running, *self.stopped], [
            item.content for item in card.plan if item.status in ("pending", "in_progress")
        ]

    def _note_its_server(self, card: CardSummary) -> None:
        """Review can start it again. It is the last background command that still runs, if anything listens."""
        jobs = [(job, job.start) for job in self.context.jobs.values() if job.start and job.process.is_running]
        if jobs and network.servers(self.context.store, card.id):
            job, start = jobs[-1]
            self.context.journal.keep("dev_server", [self.context.mask(job.command), start.directory])

    def _conflicts(self) -> list[str]:
        copy = copies.find(self.context.store, self.context.journal.card_id)
        return conflicts.unresolved(copy) if copy else []

    def _reminds(self, running: list[str], open_items: list[str], missing: list[str]) -> bool:
        """Once. If the model then ends anyway, Review shows what was left."""
        context, journal = self.context, self.context.journal
        found = {
            "These commands were stopped before their end"
            if self.stopped
            else "These commands still run, and ending now stops them": running,
            "Your plan still has open items": open_items,
            "A conflict is still marked in": self._conflicts(),
            "Your report names files that do not exist": missing,
        }
        lines = [f"{what}: {'; '.join(listed[:10])}" for what, listed in found.items() if listed]
        if not lines or context.card.is_chat or context.has_a_tiny_model or journal.recall("reminded"):
            return False
        try:
            step_limits.check(context)
        except RunStopped:  # The result would wait for more steps or money, only so that it could be told.
            return False
        with journal.write():
            journal.keep("reminded", True)
            journal.add(Message("user", "\n".join([*lines, REMINDER])))
        return True

    async def _passes(self, command: str) -> bool:
        context, journal = self.context, self.context.journal
        if "terminal" not in context.toolsets():
            raise RunStopped("The check needs the terminal toolset", "turn it on or remove the check, then retry")
        arguments = json.dumps({"command": command}, ensure_ascii=False)
        call = transcripts.check_of(journal.store, journal.messages[-1].id)
        if call and call.state == "finished" and call.arguments == arguments:
            return True  # A failed one would have been answered, in the transaction that stored it.
        if call is None or call.arguments != arguments:
            call = Call("", "check", arguments, is_check=True)
            with journal.write():
                transcripts.add_call(journal.store, journal.messages[-1].id, call)
        await backend_setup.require_agreement(context.configured, context.settings)
        shown = terminal.abbreviated(command)
        context = context.for_call(call.id, token_budget.result_room(context.session))
        await context.checkpoint(is_own=bool(context.jobs))
        keeping.require_copies(context)
        copy = copies.find(journal.store, journal.card_id) if context.settings.backend in ON_THIS_MACHINE else None
        tree = await asyncio.to_thread(BareRepository(context.home, copy).result) if copy else ""
        journal.start(call, Text("Checking: {command}", command=shown))
        with self.live.output_of(call.id) as show:
            # In a new shell, so that no variable or function of the model's can make it pass.
            seconds = max(CHECK_SECONDS, context.configured.terminal_timeout)
            try:
                outcome, changed, *_ = await terminal.run(replace(context, show=show), command, ShellState(), seconds)
            finally:
                await asyncio.shield(context.checkpoint(is_own=True))
        if not isinstance(outcome, Failed):
            with journal.write():
                journal.finish(call, outcome, Text("Check passed: {command}", command=shown))
                if tree and (copy := copies.find(journal.store, journal.card_id)):
                    copies.save_unnoticed(journal.store, replace(copy, checked=[command, tree]))
            return True
        overwritten = sorted(_edited(journal.messages).intersection(changed))[:3]
        lost = await self._overwritten(overwritten)
        with journal.write():
            failures = (journal.recall("failed_checks") or 0) + 1
            journal.keep("failed_checks", failures)
            journal.finish(call, outcome.text, Text("Check failed: {command}", command=shown), "failed")
            way_out = CANNOT_RUN if context.session.offers("kanban_block") else ""
            report = f"{CHECK_FAILED}{way_out}\n$ {command[:500]}\n{outcome.text}{lost}"
            journal.add(Message("user", report, extra={FAILED_CHECK: overwritten}))
            if failures > CHANCES:
                reason = Text(
                    "The check failed {count} times; tell the agent what to try, or change the check.", count=failures
                )
                journal.block(reason, Wait("check", detail=command))
        return False

    async def _has_left_placeholders(self, card: CardSummary) -> bool:
        """The model is told. A build in the person's folder that has them again after that is put back."""
        context, journal, store = self.context, self.context.journal, self.context.store
        has_seen_a_mask = context.has_seen_a_mask
        if not (context.secrets.values or has_seen_a_mask):
            return False
        find = partial(leftovers.find, card=card, secrets=context.secrets, has_seen_a_mask=has_seen_a_mask)
        if not (paths := await asyncio.to_thread(store.run_and_close, find)):
            return False
        warnings = (journal.recall("placeholder_warnings") or 0) + 1
        builds = {discovery.build_folder(path) or "" for path in paths}
        if warnings > 1 and all(builds) and not (card.has_copy or card.parent):
            await asyncio.to_thread(store.run_and_close, partial(restore.take_back, card=card, folders=builds))
            await context.note_files()
            if not await asyncio.to_thread(store.run_and_close, find):
                warning = Text(
                    "Put back, as they held placeholders for secrets: {paths}", paths=name_paths(sorted(builds))
                )
                journal.note(warning, warning=warning)
                return False
        with journal.write():
            journal.keep("placeholder_warnings", warnings)
            journal.add(Message("user", PLACEHOLDERS_LEFT.format(", ".join(paths[:20]))))
            if warnings > CHANCES:
                reason = Text(
                    "It has left placeholders for secrets in {paths}; tell it what to do.", paths=name_paths(paths)
                )
                journal.block(reason, Wait("failure"))
        return True

    async def _overwritten(self, paths: list[str]) -> str:
        """A line for each edited file that the check changed, as a build does with one that it generates."""
        lines = []
        for path in paths:
            alike = Search(f"{glob.escape(PurePosixPath(path).stem)}.*", ".", "files", "", 0, 0, 4)
            sources = " or ".join(name for name in (await self.context.backend.search(alike)).hits if name != path)
            advice = f" If it is made from {sources}, read that and edit it instead." if sources else ""
            lines.append(f"\n{CHECK_OVERWROTE.format(path)}{advice}")
        return "".join(lines)

    def _broken_down(self, card: CardSummary) -> bool:
        """The card becomes the end of its own plan, and waits in Backlog with the steps."""
        journal, store = self.context.journal, self.context.store
        with journal.write():
            if comments.undelivered(store, card.id):
                return False
            later = set(plans.with_earlier(store, card.id)) | set(plans.dependants(store, card.id))
            steps = [step for step in cards.made_by(store, card.id) if step.status is Status.BACKLOG]
            steps = [step for step in steps if step.id not in later]
            needed = {earlier for step in steps for earlier in step.after}
            plans.link(store, Actor.AGENT, card, card.after + [step.id for step in steps if step.id not in needed])
            cards.set_settings(store, card.id, replace(self.context.settings, breaking_down=False))
            budget.divide(store, journal.summary(), steps)
            if given := prompt.from_the_person(self.context, self.context.session):
                for step in steps:
                    comments.notify(store, step.id, f"This card is a step of #{card.id}. From that card:\n\n{given}")
            plans.waive(store, card.id, False)
            reason = Text("Broken down into {n} cards" if steps else "The model made no cards of it", n=len(steps))
            workflow.move(store, journal.summary(), Status.BACKLOG, Actor.AGENT, reason=reason)
        return True


def _edited(messages: list[Message]) -> set[str]:
    """The files that the model wrote with its own tools. What commands wrote is mostly caches and other output."""
    writers = {name for name, tool in registry.every().items() if tool.writes_one_file}
    calls = (call for message in messages for call in message.calls if call.name in writers)
    return {posixpath.normpath(json.loads(call.arguments)["path"]) for call in calls if not call.failed}


def _failed_last(messages: list[Message]) -> str | None:
    """The title of its last call that does more than read or plan, if that failed."""
    calls = (call for message in reversed(messages) for call in reversed(message.calls) if call.outcome != "repeated")
    tools = ((call, registry.every().get(call.name)) for call in calls)
    acting = (
        call
        for call, tool in tools
        if (not (tool.reads or tool.touches_only_the_board) if tool else call.name in ANOTHER_AGENTS_WRITES)
    )
    last = next(acting, None)
    return last.title if last and last.failed else None


def named_files(result: str) -> list[str]:
    """What looks like the name of a file in a report, outside its web addresses and code blocks."""
    return list(dict.fromkeys(_NAMED.findall(_NOT_FILES.sub(" ", result[:50_000]))))[:50]
