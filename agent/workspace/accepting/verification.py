"""Running the person's hooks, and the card's check, on exactly what a delivery would leave."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from agent.backends.sandbox import platforms
from agent.config import config_file
from agent.system import files
from agent.workspace import backend_setup
from agent.workspace.accepting import command_runner, fresh_copy, hooks
from agent.workspace.accepting.command_runner import CANNOT_RUN, Command, Ending, Job
from agent.workspace.accepting.delivery import Delivery
from agent.workspace.copies import left_behind, lock_files
from agent.workspace.copies.bare_repository import BareRepository, Commit
from board import cards, remedies
from board.cards import Card, boards, merge_queue
from board.cards.copies import Copy, Refusal
from board.cards.merge_queue import Request
from board.db.store import Store
from board.errors import Problem
from board.translatable import Text, join

CHECK_SECONDS = 600  # Or `terminal.timeout`, if that is longer.
SET_UP_SECONDS = 1800


class Unverified(Exception):
    """Commands have to be run first."""


class Refused(Problem):
    def __init__(self, cause: str, remedy: str, kind: Refusal, output: str) -> None:
        super().__init__(Text("{cause}, so nothing was changed", cause=cause), remedy)
        self.kind, self.output = kind, output


@dataclass
class Verifier:
    store: Store
    card: Card
    copy: Copy
    request: Request
    left: list[str]  # What the card did that is not delivered.
    keep_waiting: Callable[[], None]
    may_run: bool = False
    _printed: str = ""  # By the last command.

    def verified(self, delivery: Delivery, with_files: bool = True) -> Delivery:
        """As the hooks leave it. Unless this `may_run` commands, it raises `Unverified` where one is needed."""
        if delivery.commits and (found := hooks.of(self.copy)):
            delivery = self._hooked(delivery, found)
        if not self._checks():
            return delivery
        if self.request.options.force:
            return replace(delivery, outcome=delivery.outcome + Text(", without its check"))
        git, files = self._bare.git, delivery.files
        if files and with_files and files.after != files.before and (failure := self._check(files.after, delivery)):
            raise self._refusal(failure, files.before, delivery)
        if delivery.commits and (failure := self._check(delivery.commits[-1].tree, delivery)):
            if files and self.request.mode == "merge":
                why = Text("Left uncommitted in your folder, as its check passes only with your uncommitted work")
                return self.verified(delivery.uncommitted(why))
            raise self._refusal(failure, git.tree_of(delivery.parents[0]), delivery)
        return delivery

    def checked(self, tree: str, before: str, delivery: Delivery) -> str:
        """Raises if the check fails on that tree. Returns what it printed."""
        if failure := self._check(tree, delivery):
            raise self._refusal(failure, self._bare.git.tree_of(before), delivery)
        return self._printed

    @property
    def _bare(self) -> BareRepository:
        return BareRepository(self.store.home, self.copy, delivers=True)

    def _checks(self) -> list[str]:
        """The end of a plan that has no check takes those of the steps that it delivers."""
        if self.card.check_to_run:
            return [self.card.check_to_run]
        steps = (cards.summary(self.store, step).check_to_run for step in self.copy.step_ids)
        return list(dict.fromkeys(filter(None, steps)))

    def _check(self, tree: str, delivery: Delivery) -> Ending | None:
        key, known = fresh_copy.with_submodules(self._bare.git, self.copy, tree), self.request.progress.failures
        if self.copy.checked == [*self._checks(), key] and not self.left:
            return None
        if key not in known:
            commands = [
                Command(check, self._seconds(), Text("Checking: {command}", command=" ".join(check.split())[:150]))
                for check in self._checks()
            ]
            failure = self._run(tree, delivery, self._backend(), commands)[0]
            if failure and (failure.command not in commands):
                cause = Text("The board's set-up command failed" if failure.command else "Its check cannot run")
                raise Refused(cause, remedies.FIX_OR_OVERRIDE, "check_unusable", _shown(failure))
            known[key] = _shown(failure) if failure else ""
            merge_queue.save_progress(self.store, self.request)
        return Ending(None, 1, known[key]) if known[key] else None

    def _refusal(self, failure: Ending, before: str, delivery: Delivery) -> Refused:
        """A check that only the card's own work made pass, as with a test that it adds, says nothing of the base."""
        start, has_passed = self._bare.git.tree_of(self.copy.base), self.card.verdict and self.card.verdict.check
        if self._check(before, delivery) and not (has_passed and self._check(start, delivery)):
            cause = Text("Its check fails, as it already does without this card")
            return Refused(cause, remedies.FIX_OR_OVERRIDE, "check_unusable", failure.output)
        cause = Text("Its check fails once it is combined with your folder as it is now")
        return Refused(cause, Text("send it back to be mended"), "check", failure.output)

    def _hooked(self, delivery: Delivery, found: hooks.Hooks) -> Delivery:
        last, known = delivery.commits[-1], self.request.progress.hooked
        if (key := f"{delivery.parents[0]} {last.tree}") not in known:
            known[key] = self._run_hooks(delivery, found)
            merge_queue.save_progress(self.store, self.request)
        tree, message, *skipped = known[key]
        amended = delivery.amended(self._bare.git, Commit(tree, message))
        remarks = [Text(", without your {name} hook", name=name) for name in skipped]
        remarks += [] if tree == last.tree else [Text(", as your pre-commit hook changed it")]
        return replace(amended, outcome=join("", [amended.outcome, *remarks]))

    def _run_hooks(self, delivery: Delivery, found: hooks.Hooks) -> list[str]:
        """The tree and the message that they leave, and then the names of those that were overridden."""
        last, bare = delivery.commits[-1], self._bare
        if not found.names:
            return list(last)
        failure, bundle = self._try_hooks(delivery, found, last)
        if failure is None and (commit := bare.import_bundle(bundle, delivery.parents[0])):
            message = bare.git("log", "-1", "--no-show-signature", "--format=%B", commit)
            return [bare.fit_to_deliver(last.tree, bare.git.tree_of(commit)), message]
        failure = failure or Ending(None, CANNOT_RUN, "")
        name = next(
            (name for name in found.names if failure.command and failure.command.text == found.command(name)), ""
        )
        if not name or failure.code in (126, CANNOT_RUN) or hooks.CANNOT_RUN.search(failure.output):
            cause = Text("Your {name} hook cannot run", name=(name := name or found.names[0]))
        elif self._try_hooks(delivery, found._replace(names=[name]), self._head(delivery))[0]:
            cause = Text("Your {name} hook cannot run here, or refuses all: it fails without this card too", name=name)
        else:
            remedy = Text("send it back to be mended" if name == hooks.PRE_COMMIT else "accept it with another message")
            raise Refused(Text("Your {name} hook refused it", name=name), remedy, "hook", failure.output)
        if not self.request.options.force:
            or_reword = Text("accept it with another message; or {remedy}", remedy=remedies.FIX_OR_OVERRIDE)
            remedy = remedies.FIX_OR_OVERRIDE if name == hooks.PRE_COMMIT else or_reword
            raise Refused(cause, remedy, "hook_unusable", failure.output)
        return [*self._run_hooks(delivery, found._replace(names=[each for each in found.names if each != name])), name]

    def _try_hooks(self, delivery: Delivery, found: hooks.Hooks, commit: Commit) -> tuple[Ending | None, bytes]:
        """In the sandbox, whatever the card's backend, as they need the person's tools and a card can change them."""
        backend = "local" if platforms.probe() and self._backend() == "local" else "sandbox"
        steps = {found.command(name): Text("Running your {name} hook", name=name) for name in found.names}
        steps[hooks.HAND_OVER] = list(steps.values())[-1]
        commands = [Command(text, self._seconds(), step) for text, step in steps.items()]
        return self._run(commit.tree, replace(delivery, commits=[commit]), backend, commands, found)

    def _head(self, delivery: Delivery) -> Commit:
        """No change at all, with a message that the hooks have taken before."""
        git, head = self._bare.git, delivery.parents[0]
        return Commit(git.tree_of(head), git("log", "-1", "--no-merges", "--no-show-signature", "--format=%B", head))

    def _run(
        self, tree: str, delivery: Delivery, backend: str, commands: list[Command], found: hooks.Hooks | None = None
    ) -> tuple[Ending | None, bytes]:
        """In a fresh copy, after its set-up. Also returns the bundle that the hooks have left."""
        if not self.may_run:
            raise Unverified
        store, copy = self.store, self.copy
        merge_queue.show_step(store, self.request, Text("Making a fresh copy to try it in"))
        with fresh_copy.of_tree(store, self.card, copy, tree, backend == "sandbox", self.keep_waiting) as fresh:
            if copy.branch:
                head, branch = next(iter(delivery.parents), fresh.head), delivery.branch or fresh.target or "HEAD"
                fresh_copy.stage(store, copy, fresh, tree, head, branch)
            if found:
                found.install(fresh, delivery.commits[-1].message)
            readable = found.readable() if found else []
            job = Job(store.home, self.request, fresh, backend, [*self._set_up(fresh), *commands], readable)
            self._printed = (last := command_runner.run(job, self.keep_waiting)).output
            if last.code != 0 or commands[-1].text != hooks.HAND_OVER:
                return None if last.code == 0 else last, b""
            with files.opened(Path(fresh.root, ".git", hooks.BUNDLE)) as bundle:
                return None, bundle.read()

    def _set_up(self, fresh: Copy) -> list[Command]:
        """The board's; else, if the card has installed something, what its lock files call for."""
        chosen, installed = (
            boards.settings(self.store, self.card.board_id).set_up,
            left_behind.installed(self.copy, self.left),
        )
        folders = [path.rstrip("/") for path in installed]
        command = chosen or (lock_files.set_up_command(fresh.root, fresh.inner, folders) if folders else None)
        step = Text("Running {command}", command=" ".join((command or "").split())[:150])
        return [Command(command, SET_UP_SECONDS, step, may_fail=not chosen)] if command else []

    def _backend(self) -> str:
        return asyncio.run(backend_setup.backend_name(config_file.load(self.store.home), self.card.settings))

    def _seconds(self) -> int:
        return max(CHECK_SECONDS, int(config_file.load(self.store.home).terminal_timeout))


def _shown(failure: Ending) -> str:
    return f"$ {failure.command.text[:500]}\n{failure.output}" if failure.command else failure.output
