"""What a person does with skills, memories and proposals, from any interface. Like `Actions`, it needs no engine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import resources
from agent.actions import chats
from agent.actions.transaction import BaseActions
from agent.config import config_file
from agent.config.config_file import Config
from board import cards
from board.cards import CardSummary, boards, transcripts
from board.db.store import Store
from board.errors import BadInput, Problem
from board.runs import jobs
from board.statuses import Status
from board.translatable import Text
from skills import curator, memory
from skills.library import document, folders, history, repository_skills, skill_index, sync
from skills.library.folders import MAIN, Files
from skills.library.repository_skills import RepositorySkill
from skills.proposals import changes, decisions, follow_ups, pending_writes, queue, trials
from skills.proposals.changes import Change


def refresh(store: Store) -> None:
    """Catch up with the disk: finish what a crash left half done, and notice edits."""
    pending_writes.finish(store)
    sync.install_starters(store, resources.ROOT / "skills")
    edited = []
    for file in memory.files(store):
        with suppress(BadInput):  # Whoever reads that file is told why it cannot be read.
            edited += [] if memory.is_recorded(store, file) else [file]
    if sync.scan_for_changes(store) or edited:
        with store.write(durable=False):
            for file in [] if pending_writes.any_open(store) else edited:
                memory.record_change(store, file)
            queue.recheck(store)


def folders_in_use(store: Store, board_id: int | None = None) -> list[str]:
    """Those of a board and of its cards that are not archived; by default, of every board."""
    chosen = [board.id for board in boards.every(store) if board_id in (None, board.id)]
    sql = """SELECT DISTINCT folder FROM cards WHERE board_id = ? AND status != 'archived' AND parent IS NULL
        ORDER BY folder"""
    found = (folder for board in chosen for folder in (boards.settings(store, board).folder, *store.column(sql, board)))
    return list(dict.fromkeys(filter(None, found)))


def memory_limits(configured: Config) -> memory.Limits:
    return memory.Limits(configured.memory_user_char_limit, configured.memory_memory_char_limit)


def curator_policy(configured: Config) -> curator.Policy:
    days = configured.curator_stale_after_days, configured.curator_archive_after_days
    return curator.Policy(*days, configured.curator_consolidate)


class SkillActions(BaseActions):
    _reserved, _instead = Text("change what was learned"), Text("propose it with skill_manage or memory")

    @contextmanager
    def changing(self) -> Iterator[None]:
        """A transaction that sees the files as they are. What it intends for them is done before this returns."""
        if self.store.is_writing:
            yield
            return
        refresh(self.store)
        with self.store.write():
            yield
        for failure in pending_writes.finish(self.store):
            raise Problem(failure)

    def move(self, card: CardSummary, target: Status, why: str = "", making_room: Sequence[str] = ()) -> None:
        """What a move to another column means for a proposal."""
        self.require_person()
        if target is Status.DONE:
            decisions.approve(self.store, self.actor, card, self._memory_limits(), making_room)
        elif target is Status.READY:
            decisions.ask_for_changes(self.store, self.actor, card)
        elif target is Status.REVIEW:
            decisions.reopen(self.store, self.actor, card)
        else:
            decisions.reject(self.store, self.actor, card, why)

    def rewrite(self, card_id: int, seen: Change, text: str) -> None:
        """Edit a proposal. `seen` is what `proposals.current` gave when the edit began."""
        with self._changing_as_person():
            decisions.rewrite(self.store, self.actor, cards.summary(self.store, card_id), seen, text)

    def raise_cap(self, change: Change) -> None:
        """Far enough for this change, to the next five hundred characters."""
        self.require_person()
        now = self._memory_limits()
        if over := decisions.overflow(self.store, change, now):
            name = "memory.user_char_limit" if change.name == memory.USER else "memory.memory_char_limit"
            config_file.change(self.store.home, {name: -(-(now.of(change.name) + over) // 500) * 500})

    def refine(self, card_id: int, focus: str = "") -> None:
        """Reflect on a card now, whatever happened in it."""
        with self._as_person():
            card = cards.get(self.store, card_id)
            session, latest = transcripts.session(self.store, card_id), transcripts.latest(self.store, card_id, 2)
            whole = [message for message in latest if all(call.state == "finished" for call in message.calls)]
            if session is None or not whole:
                raise BadInput("Card {id} has no run to learn from", "start it first", id=card_id)
            if not chats.can_teach(card, session):
                raise BadInput(
                    "Card {id} ran without the skills and memory tools, so it cannot propose anything", id=card_id
                )
            jobs.cancel(self.store, "reflect", card_id)
            jobs.add(self.store, "reflect", card_id, session=session.id, last=whole[-1].id, focus=focus.strip())

    def start_trial(self, card_id: int, runs: int = 1, network: bool = False) -> None:
        """Have other cards replayed that many times without a proposal's change, and as often with it."""
        from agent.actions import trial_cards  # It brings the backends, which most commands have no use for.

        most = trials.MOST_RUNS
        if not 1 <= runs <= most:
            raise BadInput("A trial has 1 to {most} runs of each side", "ask for a number in that range", most=most)
        with self._changing_as_person():
            card = cards.get(self.store, card_id)
            if problem := trial_cards.obstacle(self.store, card):
                raise problem
            if jobs.is_open(self.store, "trial", card_id) and not jobs.is_automatic(self.store, "trial", card_id):
                raise BadInput("Proposal {id} is already being tried", "wait for that trial, or stop it", id=card_id)
            trials.begin(self.store, card, trial_cards.on_request(self.store, card), runs, network)

    def set_trial_budget(self, dollars: float | None) -> None:
        """For a day's automatic trials. With None, there are none."""
        self.require_person()
        config_file.change(
            self.store.home, {"learning.daily_budget": dollars} if dollars else {"learning.trials": False}
        )

    def stop_trial(self, card_id: int) -> None:
        with self._as_person():
            if not jobs.is_open(self.store, "trial", cards.get(self.store, card_id).id):
                raise BadInput("Card {id} has no trial under way, so there is nothing to stop", id=card_id)
            trials.end(self.store, card_id, self.actor, trials.STOPPED)
            follow_ups.answer_the_curator(self.store, card_id)

    def create_skill(self, text: str) -> str:
        with self._changing_as_person():
            name = document.checked_name(document.read(text.encode(errors="replace")).name)
            if (taken := skill_index.find(self.store, name)) and taken.state != "removed":
                raise BadInput("There is already a skill {name}", "edit that one, or choose another name", name=name)
            data = document.conformed(text, name, skill_index.AUTHOR).encode()
            pending_writes.add(self.store, self.actor, Change("skill", name, {}, {MAIN: data}), Text("Written by you"))
        return name

    def edit_skill(self, name: str, seen: bytes, text: str) -> None:
        """`seen` is the SKILL.md that the edit began from. The text is saved as it was typed."""
        data = document.saved_like(seen, text)
        if document.read(data).name != name and not skill_index.named(self.store, name).problem:
            remedy = Text("to rename it, rename its folder and edit it on disk")
            raise BadInput("The skill's name must stay {name}", remedy, name=name)
        with self._changing_as_person():
            change = changes.between(name, {MAIN: seen}, {MAIN: data})
            if changes.rebased(self.store, change).conflict:
                raise Problem("The same lines have changed since you began", "copy your text, and edit the skill again")
            pending_writes.add(self.store, self.actor, change, Text("Edited by you"))

    def revert(self, name: str, number: int | None = None) -> int:
        """Make the files those of a version again: by default, of the one before this.

        Version 0 has no files, and is there only for a skill that began as a proposal.
        """
        with self._changing_as_person():
            skill = skill_index.named(self.store, name)
            number = skill.version - 1 if number is None else number
            if not 0 <= number <= skill.version:
                remedy = Text("its latest is {version}", version=skill.version)
                raise BadInput("{name} has no version {number}", remedy, name=skill.name, number=number)
            if number == 0 and not any(version.card for version in history.versions(self.store, skill.id)[-1:]):
                raise BadInput("{name} has no version before its first", "archive it instead", name=skill.name)
            old = history.files(self.store, history.tree_of(self.store, skill.id, number))
            why = Text("Reverted to version {number}" if number else "Reverted to before it existed", number=number)
            change = changes.between(skill.name, skill_index.files(self.store, skill), old)
            pending_writes.add(self.store, self.actor, change, why)
        return number

    def mark(self, name: str, **values: bool | str) -> None:
        """Set `pinned` or `enabled`, or the `state` to archived."""
        with self._changing_as_person():
            if (skill := skill_index.named(self.store, name)).state == "removed":
                raise BadInput("{name} was removed", "restore it first", name=skill.name)
            skill_index.mark(self.store, self.actor, skill, **values)
            queue.recheck(self.store)

    def restore(self, name: str) -> None:
        with self._changing_as_person():
            if (skill := skill_index.named(self.store, name)).state == "removed":
                self.revert(name)
            else:
                self.mark(skill.name, state="active", enabled=True)

    def install(self, found: dict[str, Files], source: str, replace: bool = False) -> list[str]:
        """Returns the names that were passed over, as another skill has them."""
        taken = []
        with self._changing_as_person():
            for name, files in found.items():
                skill = skill_index.find(self.store, name)
                stored = skill_index.files(self.store, skill) if skill else {}
                change = changes.between(skill.name if skill else name, stored, files)
                if skill and skill.state != "removed" and change.paths and not replace:
                    taken.append(name)
                elif change.paths:
                    pending_writes.add(self.store, self.actor, change, Text("Installed from {source}", source=source))
        return taken

    def decide_on(self, seen: Sequence[RepositorySkill], allow: bool) -> list[RepositorySkill]:
        """Allow a repository's skills as they were when they were read, or decline them."""
        with self._as_person():
            return [repository_skills.decide(self.store, self.actor, skill, allow) for skill in seen]

    def export(self, names: list[str], target: Path) -> list[str]:
        """Without names, all that are not put away."""
        from skills.library import sources

        refresh(self.store)
        usable = (skill for skill in skill_index.every(self.store) if not (skill.is_put_away or skill.problem))
        chosen = [skill_index.named(self.store, name) for name in names] or list(usable)
        if not chosen or any(skill.state == "removed" for skill in chosen):
            raise BadInput("There is no such skill to export", "restore it, or install one")
        root = skill_index.root(self.store.home)
        sources.export({skill.name: folders.read(root, skill.folder) for skill in chosen}, target)
        return [skill.name for skill in chosen]

    def change_memory(self, file: str, old: str | None, new: str | None) -> None:
        """Add, replace or take out one entry. What is taken out stays in the history."""
        with self._changing_as_person():
            dropped = [] if old is None else [memory.matching(memory.entries(self.store.home, file), old)]
            change = Change("memory", file, dropped=dropped, added=[] if new is None else [memory.checked(new)])
            decisions.check_room(self.store, change, self._memory_limits())
            if change.dropped != change.added:
                pending_writes.add(self.store, self.actor, change, Text("Edited by you"))

    def curate(self) -> curator.Curation:
        with self._changing_as_person():
            return curator.curate(self.store, curator_policy(config_file.load(self.store.home)))

    def roll_back_curation(self) -> curator.Curation:
        with self._changing_as_person():
            if (done := curator.roll_back(self.store, self.actor)) is None:
                raise BadInput("The curator has done nothing that could be rolled back")
        return done

    def pinnable(self, names: Sequence[str]) -> tuple[str, ...]:
        """The names of skills for a card to pin, as the library spells them."""
        found = [skill_index.named(self.store, name) for name in names]
        for skill in (skill for skill in found if skill.unusable_reason):
            raise BadInput(
                "The skill {name} cannot be pinned. {unusable_reason}",
                name=skill.name,
                unusable_reason=skill.unusable_reason,
            )
        return tuple(dict.fromkeys(skill.name for skill in found))

    @contextmanager
    def _changing_as_person(self) -> Iterator[None]:
        self.require_person()
        with self.changing():
            yield

    def _memory_limits(self) -> memory.Limits:
        return memory_limits(config_file.load(self.store.home))
