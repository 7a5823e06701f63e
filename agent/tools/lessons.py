"""Turning what the model wants to keep into a proposal. Its tools and its reflection both come here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from agent.actions import skills as skill_actions
from agent.config import config_file
from agent.tools import patch_matching
from board import cards, limits, text
from board.cards import Card, CardSummary
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.translatable import Text
from skills import memory
from skills.library import document, folders, skill_index
from skills.library.folders import MAIN, Files
from skills.proposals import changes, decisions, evidence, proposals, queue
from skills.proposals.changes import Change

MOST_FROM_A_CARD = 5
LONGEST_MEMORY = 500


class Answer(NamedTuple):
    """None of it quotes a proposal, as nothing unapproved may reach another card's prompt."""

    outcome: str  # A person may be shown this.
    advice: str = ""

    @property
    def for_model(self) -> str:
        return f"{self.outcome} {self.advice}".rstrip()


def _answer_for(how: str, card: int | None = None) -> Answer:
    proposed = Text("Proposed as #{card}.", card=card)
    rejected = Text("The person rejected this lesson in #{card}, so it was not proposed.", card=card)
    return {
        "opened": Answer(proposed, "The person will review it there, so do not restate it in your report."),
        "behind": Answer(proposed, "Another proposal about this is open; yours comes after it, and may conflict."),
        "revised": Answer(Text("Added to your proposal #{card}.", card=card)),
        "folded": Answer(Text("Proposal #{card} says this already, and yours was noted on it.", card=card)),
        "rejected": Answer(rejected, "Do not propose it again."),
        "known": Answer(Text("That is so already."), "There is nothing to change."),
    }[how]


@dataclass
class Proposer:
    """Its methods run inside a transaction."""

    store: Store
    card: CardSummary
    mask: Callable[[str], str]
    further_sources: Sequence[int] = ()  # Other cards that its lessons are written from.

    def skill(
        self,
        action: str,
        name: str,
        content: str,
        old_string: str,
        new_string: str,
        file_path: str,
        file_content: str,
        reason: str,
    ) -> Answer:
        name = document.checked_name(name) if action == "create" else name.strip()
        skill = skill_index.find(self.store, name)
        name = skill.name if skill else name
        stored = skill_index.files(self.store, skill) if skill else {}
        own = queue.own(self.store, name, self.card.id)
        pending = changes.onto(own.change, stored) if own else Change("skill", name)
        own = None if pending.conflict else own  # That one is for the person to settle.
        untouched = {path: data for path, data in stored.items() if path not in pending.before}
        draft = untouched | pending.after if own else stored
        if action == "create" and stored:
            raise Problem("There is already a skill {name}", "patch it, or choose another name", name=name)
        if action != "create" and not draft:
            if skill is None and self._has_seconded_a_new_skill():
                remedy = Text("name what it lacks in your report")
                raise Problem("Your new skill was noted on another card's proposal", remedy)
            skill_index.named(self.store, name)
            raise Problem("The skill {name} was removed", "create it anew if it is needed", name=name)
        if action == "delete":
            return self._submit(Change("skill", name, archives=[name]), "archive", reason)
        path = folders.checked_path(file_path) if file_path.strip() else MAIN
        path = MAIN if path.lower() == MAIN.lower() else path
        content = file_content or content if action == "write_file" else content
        written = self.mask(limits.text(content, Text("content")))
        after = _edited(draft, action, name, path, written, old_string, self.mask(new_string))
        change = changes.between(name, stored, after)
        if skill and skill.state == "archived" and change.paths:
            change = replace(change, restores=[name])
        kind: proposals.Action = "change" if stored else "create"
        if own is None:
            return self._submit(change, kind, reason)
        if twin := queue.rejected_as(self.store, changes.between(name, draft, after)):
            return _answer_for("rejected", twin)
        return self._add_to(cards.get(self.store, own.id), change, kind, reason)

    def _add_to(self, own: Card, change: Change, action: proposals.Action, reason: str) -> Answer:
        if change.is_empty:
            queue.expire(self.store, own, Text("The agent took it back"))
            return Answer(Text("Your proposal #{card} is withdrawn.", card=own.id))
        proposals.revise(self.store, Actor.AGENT, own.id, change, evidence.gather(self.store, self.card.id, change))
        proposals.set_action(self.store, own.id, action)
        reasons = dict.fromkeys(filter(None, [*own.body.split("\n"), self.mask(reason.strip())[:2000]]))
        cards.set_body(self.store, own.id, "\n".join(reasons))
        return self._answer(queue.Placed("revised", own.id), change)

    def _has_seconded_a_new_skill(self) -> bool:
        proposed = (event for event in events.after(self.store, 0, self.card.id) if isinstance(event, events.Proposed))
        folded = (proposals.get(self.store, event.proposal) for event in proposed if event.how == "folded")
        return any(proposal.action == "create" for proposal in folded)

    def memory(self, target: str, action: str, content: str, old_text: str, reason: str) -> Answer:
        files = {"user": memory.USER, "memory": memory.GENERAL, "board": memory.of_board(self.card.board_id)}
        file, dropped = files[target], []
        if action != "add":  # The model sees its memories as one list, and need not know which file holds which.
            held = {entry: stored for stored in files.values() for entry in memory.entries(self.store.home, stored)}
            dropped = [memory.matching(list(held), old_text)]
            file = held[dropped[0]]
        added = [] if action == "remove" else [memory.checked(self.mask(content))]
        if added and len(added[0]) > LONGEST_MEMORY:
            raise Problem("A memory is one fact of at most {n} characters", "a procedure is a skill", n=LONGEST_MEMORY)
        if added == dropped:
            return _answer_for("known")
        kind: proposals.Action = "add" if action == "add" else "replace" if added else "remove"
        return self._submit(Change("memory", file, dropped=dropped, added=added), kind, reason)

    def _submit(self, change: Change, action: proposals.Action, reason: str) -> Answer:
        found = evidence.gather(self.store, self.card.id, change)
        undecided = set(proposals.open_ones(self.store)) & set(proposals.from_card(self.store, self.card.id))
        if len(undecided) >= MOST_FROM_A_CARD * (4 if found.asked else 1):
            cause = Text("This card has {count} open proposals, which is enough", count=len(undecided))
            raise Problem(cause, "name the rest in your report")
        siblings = "SELECT id FROM cards WHERE run_of = ? AND id != ?"
        sibling = f"SELECT 1 FROM cards WHERE {proposals.OPEN} AND source IN ({siblings})"
        if self.card.run_of and not found.asked and self.store.value(sibling, self.card.run_of, self.card.id):
            raise Problem(
                "An earlier run of this schedule has a proposal open, which is enough", "propose nothing more"
            )
        why = self.mask(reason.strip())[:2000]
        placed = queue.submit(self.store, change, action, why, found, self.card)
        if placed.how in ("opened", "behind"):
            proposals.set_further_sources(self.store, placed.card, list(self.further_sources))
        if placed.how in ("opened", "behind", "folded"):
            events.append(self.store, self.card.id, Actor.AGENT, events.Proposed(proposal=placed.card, how=placed.how))
        return self._answer(placed, change)

    def _answer(self, placed: queue.Placed, change: Change) -> Answer:
        configured = config_file.load(self.store.home)
        is_open = placed.card in proposals.open_ones(self.store) and placed.how in ("opened", "revised")
        if is_open and not configured["skills.write_approval" if change.kind == "skill" else "memory.write_approval"]:
            with suppress(decisions.Full):
                caps = skill_actions.memory_limits(configured)
                decisions.approve(self.store, Actor.RULE, cards.summary(self.store, placed.card), caps)
                return Answer(Text("Saved, as #{card}.", card=placed.card))
        return _answer_for(placed.how, placed.card)


def _edited(draft: Files, action: str, name: str, path: str, content: str, old: str, new: str) -> Files:
    if action == "create":
        return draft | {MAIN: document.conformed(content, name, skill_index.AUTHOR).encode()}
    if action in ("patch", "remove_file") and path not in draft:
        raise Problem("The skill has no file {path}", "it has {names}", path=path, names=", ".join(draft))
    if action == "remove_file":
        if path == MAIN:
            raise Problem("A skill cannot do without SKILL.md", "use delete to have the skill archived")
        return {other: data for other, data in draft.items() if other != path}
    if any(other.startswith(f"{path}/") or path.startswith(f"{other}/") for other in draft):
        raise Problem("{path} cannot be both a file and a folder", "choose another path", path=path)
    if action == "patch":
        before = changes.readable(draft[path]) or ""
        content = patch_matching.replace(before, old, new, False, text.Form(newline="\n")).text
    elif not content.strip():
        raise Problem("The content is empty", "give the whole text")
    if path == MAIN:
        content = document.revised(document.text_of(draft[MAIN]), content)
    return draft | {path: document.saved_like(draft.get(path), content)}
