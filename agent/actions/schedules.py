"""What can be done with a schedule, from any interface. Like `Actions`, it needs no engine."""

import math
import re
import time
from dataclasses import replace
from typing import Any

from agent.actions.transaction import BaseActions
from board import cards, limits
from board.cards import Card, CardSummary, alternatives, attachments, comments, plans, transcripts, workflow
from board.db import events
from board.db.events import Actor
from board.errors import BadInput
from board.runs import scheduled_runs
from board.schedules import schedules
from board.schedules.parse import schedule_parser
from board.schedules.schedules import Policy, Schedule
from board.schedules.timetable import zone_named
from board.statuses import Status
from board.translatable import Text


class ScheduleActions(BaseActions):
    """Each method is one transaction, and returns the recurring card as it then is."""

    _reserved, _instead = Text("change a schedule or set its options"), Text("propose a new one instead")

    def set(self, card_id: int, typed: str | None = None, zone: str | None = None, **changes: Any) -> Card:
        """Give a card a schedule, or change it. `changes` are fields of `Policy`, with `until` as text.

        A card that has already run stays as it is, as the first run of a new recurring card.
        """
        store, now = self.store, time.time()
        with store.write():
            card, old = cards.get(store, card_id), schedules.find(store, card_id)
            if old or changes or events.author(store, card_id) is not self.actor or card.status is not Status.BACKLOG:
                self.require_person()
            if typed is None and old is None:
                raise BadInput("Card {id} has no schedule yet", "give one, such as “weekdays at 9am”", id=card_id)
            zone = zone_named(old.timetable.zone if old and zone is None else zone)
            is_again = typed is not None and old is not None and old.timetable.is_once  # As in "in 2 hours".
            typed = " ".join(typed.split()) if typed is not None else old.typed if old else ""
            is_retimed = old is None or is_again or (typed, zone) != (old.typed, old.timetable.zone)
            timetable = schedule_parser.parse(typed, zone, now) if old is None or is_retimed else old.timetable
            if named := changes.get("deliver"):
                from agent.actions import destinations  # It brings the settings and the keys.

                kept = old.policy.deliver if old else []
                changes["deliver"] = [name if name in kept else destinations.checked(store, name) for name in named]
            policy = _policy(old.policy if old else Policy(), changes, zone, now, card)
            new = Schedule(card_id, typed, timetable, policy, "active", None, 0, 0)
            _refuse_an_early_end(new, None if is_retimed else old, now)
            card_id = card.id if old else self._template(card)
            schedules.put(store, card_id, typed, timetable, policy, "active" if self.actor.is_owner else "proposed")
            timing = Text("Schedule: {meaning} ({zone})", meaning=timetable.meaning, zone=zone)
            schedules.add_note(store, card_id, self.actor, timing if is_retimed else Text("Its options were changed"))
            self._restart(schedules.get(store, card_id), old, is_retimed, now)
        return cards.get(store, card_id)

    def remove(self, card_id: int) -> Card:
        """Make it an ordinary card again. Its runs stay."""
        with self.store.write():
            self._owned(card_id)
            schedules.remove(self.store, card_id)
            if (card := cards.summary(self.store, card_id)).status is Status.REVIEW:
                workflow.move(self.store, card, Status.BACKLOG, self.actor)
            cards.set_kind(self.store, card_id, "task")
            schedules.add_note(self.store, card_id, self.actor, Text("It no longer has a schedule"))
        return cards.get(self.store, card_id)

    def pause(self, card_id: int) -> Card:
        with self.store.write():
            if self._owned(card_id).state in ("active", "failing"):
                scheduled_runs.set_state(self.store, card_id, "paused", time.time())
                schedules.add_note(self.store, card_id, self.actor, Text("Paused"))
        return cards.get(self.store, card_id)

    def resume(self, card_id: int) -> Card:
        """Also approves one that was proposed, and restores one that was archived."""
        with self.store.write():
            was = self._owned(card_id).state
            workflow.move(self.store, cards.summary(self.store, card_id), Status.BACKLOG, self.actor)
            if was != "active":
                scheduled_runs.set_state(self.store, card_id, "active", time.time())
                if schedules.get(self.store, card_id).state == "ended":
                    remedy = Text("change its time, end or count")
                    raise BadInput("The schedule of card {id} has no time left", remedy, id=card_id)
                note = Text("Approved" if was == "proposed" else "Resumed")
                schedules.add_note(self.store, card_id, self.actor, note)
        return cards.get(self.store, card_id)

    def run_now(self, card_id: int) -> Card:
        """Returns the run. It counts towards no limit, and moves no due time."""
        with self.store.write():
            schedule, now = self._owned(card_id), time.time()
            for run in scheduled_runs.unfinished(self.store, card_id):
                if not schedule.policy.overlap and (run.wait is None or run.wait.call):
                    raise BadInput("Its run #{id} has not finished", "let it finish, or stop it first", id=run.id)
            return cards.get(self.store, scheduled_runs.make_run(self.store, schedule, int(now), now, by_hand=True))

    def allow(self, card_id: int, detail: str) -> Card:
        with self.store.write():
            return self.set(card_id, allowed=[*self._owned(card_id).policy.allowed, detail])

    def move(self, card: CardSummary, target: Status, why: str | None = None) -> None:
        """What a drag to another column means for a recurring card."""
        if target is Status.READY:
            self.run_now(card.id)
        elif card.status is Status.REVIEW and target in (Status.DONE, Status.BACKLOG):
            self.resume(card.id)
        else:
            workflow.move(self.store, card, target, self.actor, reason=why)
            if target is Status.ARCHIVED and card.timing and card.timing.state != "ended":
                scheduled_runs.set_state(self.store, card.id, "paused", time.time())

    def _restart(self, schedule: Schedule, old: Schedule | None, is_retimed: bool, now: float) -> None:
        """A change of options alone leaves a time that is due as it is."""
        card, policy = cards.summary(self.store, schedule.id), schedule.policy
        if schedule.state == "proposed":
            workflow.move(self.store, card, Status.REVIEW, self.actor)
        elif is_retimed or (old and (old.policy.until, old.policy.times) != (policy.until, policy.times)):
            if is_retimed:
                schedules.reset_count(self.store, card.id)
            if schedule.state == "ended" or (is_retimed and schedule.state == "active"):
                scheduled_runs.set_state(self.store, card.id, "active", now)
            if schedules.get(self.store, card.id).state == "active":
                workflow.move(self.store, card, Status.BACKLOG, self.actor)

    def _template(self, card: Card) -> int:
        store = self.store
        if card.kind != "task" or card.parent:
            raise BadInput("Only an ordinary card can have a schedule", "choose one of your own")
        if card.run_of and schedules.find(store, card.run_of):
            raise BadInput("Card {id} is a run of #{of}", "change that card's schedule", id=card.id, of=card.run_of)
        if alternatives.is_contested(store, card):
            raise BadInput("Card {id} has an alternative, so it cannot recur", "schedule a duplicate", id=card.id)
        settings = card.settings
        settings = replace(settings, model=None, breaking_down=False, max_seconds=None, first=None, asks_first=False)
        if card.status in (Status.BACKLOG, Status.READY) and not transcripts.session(store, card.id):
            if card.after or plans.dependants(store, card.id):
                raise BadInput("A card that is part of a plan cannot recur", "take it out of the plan first")
            workflow.move(store, card, Status.BACKLOG, self.actor)
            cards.set_kind(store, card.id, "recurring")
            cards.set_settings(store, card.id, settings)
            return card.id
        fields: dict[str, Any] = {name: getattr(card, name) for name in ("body", "labels", "folder", "check")}
        fields |= {"board": card.board_id, "settings": settings}
        made = cards.create(store, self.actor, card.title, kind="recurring", **fields)
        cards.set_workspace(store, made, card.folder or card.workspace)
        attachments.copy(store, card.id, made)
        for comment in comments.all_from_person(store, card.id):
            comments.add(store, made, Actor.PERSON, comment)
        scheduled_runs.adopt(store, made, card.id, card.moved_at, True, "finished" if card.result is not None else None)
        return made

    def _owned(self, card_id: int) -> Schedule:
        self.require_person()
        return schedules.get(self.store, card_id)


def _refuse_an_early_end(new: Schedule, old: Schedule | None, now: float) -> None:
    if old and (old.policy.until, old.policy.times) == (new.policy.until, new.policy.times):
        return
    if new.policy.until is not None and ((old and old.next_at) or new.after(now) or math.inf) > new.policy.until:
        raise BadInput("The schedule would end before its next run", "choose a later end, or archive the card")
    if old and new.policy.times is not None and old.fired >= new.policy.times:
        raise BadInput("It has had {n} runs already", "choose a higher number, or archive the card", n=old.fired)


def count_of_runs(typed: str) -> int | None:
    if typed.strip() and not re.fullmatch(r"[1-9][0-9]{0,8}", typed.strip()):
        raise BadInput("The number of runs must be a whole number above 0", "“{typed}” is not", typed=typed)
    return int(typed) if typed.strip() else None


def _policy(old: Policy, changes: dict[str, Any], zone: str, now: float, card: CardSummary) -> Policy:
    if isinstance(until := changes.get("until"), str):
        changes = changes | {"until": schedule_parser.end_of(until, zone, now) if until.strip() else None}
    policy = replace(old, **changes)
    first = limits.text(policy.first or "", Text("command")).strip() or None
    if first and "terminal" not in (card.settings.toolsets or ["terminal"]):
        raise BadInput("A command to run first needs the terminal toolset", "add it, or leave the command out")
    return replace(policy, first=first, allowed=list(dict.fromkeys(policy.allowed)))
