"""The one way to act on cards, for every interface. It needs no engine, and imports none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from typing import TYPE_CHECKING, Any

from agent.actions.accepting import AcceptActions
from agent.actions.access import AccessActions
from agent.actions.boards import BoardActions, existing_folder, fields_of
from agent.actions.chats import ChatActions
from agent.actions.review import ReviewActions
from agent.actions.transaction import BaseActions
from board import cards, limits, text
from board.cards import (
    alternatives,
    attachments,
    boards,
    comments,
    holds,
    line_comments,
    plans,
    run_state,
    transcripts,
    urgency,
    workflow,
)
from board.cards.card import Card, CardSummary
from board.cards.merge_queue import Options
from board.cards.messages import Call
from board.cards.ordering import Place
from board.db import errors as db_errors
from board.db import events
from board.db.events import Actor
from board.errors import BadInput
from board.runs import edits, reviews
from board.statuses import Status
from board.translatable import Text

if TYPE_CHECKING:
    from agent.actions.profiles import ProfileActions
    from agent.actions.schedules import ScheduleActions
    from agent.actions.skills import SkillActions

ANSWERED = Text("Answered")
SENT_BACK = "The person sent this card back without a comment. Check your work against the card, and finish it."
NO_ANSWER = "The person gave no answer. Go on with your best judgement, and say what you assumed."
FOLDER_CHANGED = "This was not finished, as the card's folder changed."
DENIED = "The person denied this, so it did not run. Do not try to reach the same end in another way."


class Actions(BaseActions):
    """What one actor can do. Each action is one transaction, and returns the card as it then is."""

    @property
    def access(self) -> AccessActions:
        return AccessActions(**vars(self))

    @property
    def accepting(self) -> AcceptActions:
        return AcceptActions(**vars(self))

    @property
    def boards(self) -> BoardActions:
        return BoardActions(**vars(self))

    @property
    def chats(self) -> ChatActions:
        return ChatActions(**vars(self))

    @property
    def review(self) -> ReviewActions:
        return ReviewActions(**vars(self))

    # The next three bring YAML or the schedule parser, which most commands have no use for.
    @property
    def profiles(self) -> "ProfileActions":
        from agent.actions.profiles import ProfileActions

        return ProfileActions(**vars(self))

    @property
    def schedules(self) -> "ScheduleActions":
        from agent.actions.schedules import ScheduleActions

        return ScheduleActions(**vars(self))

    @property
    def skills(self) -> "SkillActions":
        from agent.actions.skills import SkillActions

        return SkillActions(**vars(self))

    def add(
        self,
        title: str,
        *,
        body: str = "",
        ready: bool = False,
        board: str | None = None,
        labels: Iterable[str] = (),
        folder: str | None = None,
        toolsets: tuple[str, ...] | None = None,
        key: str | None = None,
        attach: Iterable[str] = (),
        check: str | None = None,
        after: Iterable[int] = (),
        accepts_steps: bool = False,
        max_cost: float | None = None,
        skills: Sequence[str] = (),
        schedule: dict[str, Any] | None = None,
        profile: str | None = None,
        in_place: bool | None = None,
        priority: str | None = None,
        due: str | None = None,
        agent: str | None = None,
        model_name: str | None = None,
        reasoning_effort: str | None = None,
        base: str | None = None,
    ) -> Card:
        """A card with a `key` is made once: adding it again returns the first.

        With a `schedule`, which is what `ScheduleActions.set` takes, `ready` also runs it now.
        """
        if key is not None and not key.strip():
            raise BadInput("The key is empty", "give one, or leave it out")
        with self.skills.changing() if skills else self.store.write():
            if key is not None and (card := cards.with_key(self.store, key)):
                return card
            on = boards.every(self.store)[0] if board is None else boards.ensure(self.store, board, self.actor)
            settings = self._new_settings(toolsets, max_cost=max_cost)
            folder = existing_folder(boards.settings(self.store, on.id).folder if folder is None else folder)
            fields: dict[str, Any] = {"body": body, "labels": labels, "folder": folder, "key": key}
            fields["check"] = self._check(check, toolsets)
            card_id = cards.create(self.store, self.actor, title, board=on.id, settings=settings, **fields)
            self.edit(card_id, attach, after=list(after), accepts_steps=accepts_steps or None, skills=skills)
            further = {"in_place": in_place, "priority": priority, "due": due, "base": base or None}
            further |= {"profile": profile or None, "agent": agent or None}
            further |= {"model_name": model_name or None, "reasoning_effort": reasoning_effort or None}
            if given := {name: value for name, value in further.items() if value is not None}:
                self.edit(card_id, (), **given)
            if schedule is not None:
                if self.actor is Actor.AGENT:
                    raise BadInput("An agent cannot add a schedule here", "propose it with the cronjob tool")
                self.schedules.set(card_id, **schedule)
            return self.move(card_id, Status.READY) if ready else cards.get(self.store, card_id)

    def edit(self, card_id: int, attach: Iterable[str] = (), **fields: Any) -> Card:
        """Attach files, and change any of the fields that `add` takes, but for its toolsets and schedule."""
        attached = [(path.name, attachments.read(path, self.store.home.root)) for path in map(text.user_path, attach)]
        with self._acting(card_id, with_skills=bool(fields.get("skills"))) as card:
            if card.is_proposal:
                raise BadInput("Card {id} is a proposal", "edit what it proposes, or comment on it", id=card_id)
            if card.timing:
                self.require_person(Text("edit a recurring card"))
            for name, data in attached:
                attachments.add(self.store, self.actor, card_id, name, data)
            if "max_cost" in fields:
                self._change_settings(card_id, max_cost=fields.pop("max_cost"))
            if "profile" in fields:
                self.profiles.set_profile(card_id, fields.pop("profile"))
            if "agent" in fields:
                self.profiles.set_agent(card_id, fields.pop("agent"))
            if "model_name" in fields:
                self.profiles.set_model(card_id, fields.pop("model_name"))
            if "reasoning_effort" in fields:
                self.profiles.set_effort(card_id, fields.pop("reasoning_effort"))
            if "skills" in fields:
                self._pin(card_id, fields.pop("skills"))
            self.link(card_id, fields.pop("after", None), fields.pop("accepts_steps", None))
            if fields.get("folder", card.folder) != card.folder:
                fields["folder"] = existing_folder(fields["folder"])
                self._leave_folder(card)
            if "in_place" in fields:
                self._place(card, fields.pop("in_place"), fields.get("folder", card.folder) != card.folder)
            if "board" in fields:
                self._change_board(card, fields.pop("board"))
            if "priority" in fields:
                fields["priority"] = urgency.priority(fields["priority"])
            if "due" in fields:
                fields["due"] = urgency.due(fields["due"], date.today())
            if "check" in fields:
                fields["check"] = self._check(fields["check"], card.settings.toolsets)
            has_moved, base = fields.get("folder", card.folder) != card.folder, fields.pop("base", ...)
            cards.edit(self.store, self.actor, card, **fields)
            if has_moved:
                self._change_settings(card_id, base=None)
            if base is not ... or has_moved:
                self.accepting.set_base(cards.summary(self.store, card_id), None if base is ... else base)
            new = cards.get(self.store, card_id)
            if (new.title, new.body) != (card.title, card.body) and transcripts.session(self.store, card_id):
                comments.notify(self.store, card_id, f"The card was edited. It now reads:\n\n{new.title}\n\n{new.body}")
        return new

    def duplicate(self, card_id: int) -> Card:
        """A new card in Backlog, with what a person wrote and set on this one, but for its schedule."""
        with self._acting(card_id, with_skills=True) as card:
            fields: dict[str, Any] = {"board": card.board, "after": card.after, "due": card.due} | fields_of(card)
            made = self.add(**fields)
            attachments.copy(self.store, card_id, made.id)
            return made if card.folder == made.folder else self.edit(made.id, folder=card.folder)

    def attach(self, card_id: int, name: str, data: bytes) -> None:
        """For what is no file yet, such as a pasted picture."""
        if len(data) > limits.ATTACHMENT_BYTES:
            raise BadInput("{name} is over the limit of 100 MB", "name its path on the card instead", name=name)
        with self._acting(card_id):
            attachments.add(self.store, self.actor, self.edit(card_id).id, name, data)

    def detach(self, card_id: int, name: str) -> None:
        self.require_person(Text("remove an attachment"))
        with self._acting(card_id):
            attachments.remove(self.store, self.actor, card_id, name)

    def link(self, card_id: int, after: list[int] | None, accepts_steps: bool | None = None) -> Card:
        """Set what a card comes after, and whether its plan accepts its own passing steps. None leaves either be."""
        with self._acting(card_id) as card:
            if after is not None and sorted(set(after)) != card.after:
                if card.status is not Status.BACKLOG:
                    self.require_person(Text("change what a started card comes after"))
                steps = plans.held_steps(self.store, card_id)
                plans.link(self.store, self.actor, card, after)
                workflow.release_steps(self.store, steps)
                if card.wait and card.wait.kind == "prerequisite":
                    workflow.move(self.store, cards.summary(self.store, card_id), Status.READY, Actor.RULE)
                workflow.block_if_prerequisite_archived(self.store, card_id)
            if accepts_steps is not None:
                self.require_person(Text("let a plan accept its steps"))
                plans.set_accepting(self.store, self.actor, card_id, accepts_steps)
            if card.status is Status.READY:
                workflow.pass_on_finished_steps(self.store, cards.summary(self.store, card_id))
        return cards.get(self.store, card_id)

    def break_down(self, card_id: int, accepts_steps: bool = False) -> Card:
        """Have the agent turn a rough card into linked cards in Backlog, with this one as their end."""
        with self._acting(card_id) as card:
            if card.status is not Status.BACKLOG or card.parent or card.kind != "task":
                remedy = Text("move card {id} there first", id=card_id)
                raise BadInput("Only a one-off card in Backlog can be broken down", remedy)
            self._change_settings(card_id, breaking_down=True)
            plans.waive(self.store, card_id)
            self.link(card_id, None, accepts_steps or None)
            return self.move(card_id, Status.READY, "top")

    def start_plan(self, card_id: int) -> Card:
        """Start a card, and all that it comes after that is still in Backlog."""
        with self._acting(card_id):
            for step in plans.with_earlier(self.store, card_id):
                if cards.summary(self.store, step).status is Status.BACKLOG:
                    self.move(step, Status.READY)
        return cards.get(self.store, card_id)

    def pause(self) -> None:
        """Every run finishes the step that it is in, and waits in Ready."""
        with self.store.write():
            holds.place(self.store, "paused", Text("Everything is paused"), self.actor)

    def resume(self) -> None:
        """End a pause, and try a held queue again."""
        self.require_person(Text("resume the board"))
        with self.store.write():
            for kind in holds.every(self.store):
                holds.release(self.store, kind, self.actor)
            holds.release_timed(self.store, list(holds.timed(self.store)), self.actor)

    def move(self, card_id: int, target: Status, place: Place | None = None, model: str | None = None) -> Card:
        """A drag. To Running means first in Ready; `model` gives the card a model of its own to go on with."""
        db_errors.release_reserve_if_full(self.store.home)  # This may be what stops the card that is filling the disk.
        with self._acting(card_id) as card:
            is_started = target is Status.RUNNING or (target is Status.READY and place is None)
            if card.waits_until and is_started and (not model or model == card.settings.model_name):
                self._retry_now(card)
            if target is Status.RUNNING and card.status is not Status.RUNNING:
                target, place = Status.READY, "top"
            if error := self.refusal(card, target):
                raise error
            if card.is_proposal and target is not card.status:
                self.skills.move(card, target)
            elif card.timing and target is not card.status:
                self.schedules.move(card, target)
            elif card.is_chat and target is Status.DONE:
                self.chats.end(card_id)
            elif card.is_chat and target is not Status.READY:
                self._move(self.chats.stop(card_id), target, place, model)
            else:
                self._move(card, target, place, model)
        return cards.get(self.store, card_id)

    def put_back(self, seen: CardSummary, place: Place, left_in: Status) -> Card:
        """Undo a move that took a card, as it was `seen` in that place, to `left_in`."""
        with self._acting(seen.id) as card:
            has_started = left_in is Status.READY and card.status in (Status.RUNNING, Status.BLOCKED, Status.REVIEW)
            if card.status is not left_in and not has_started:
                raise workflow.has_gone_on(card.id)
            if card.is_proposal or card.timing:
                return self.move(card.id, seen.status, place)
            workflow.put_back(self.store, card, seen, self.actor, place)
        return cards.get(self.store, seen.id)

    def refusal(self, card: CardSummary, target: Status) -> BadInput | None:
        """Why `move` would refuse; None if it would not."""
        if target is Status.RUNNING and card.status is not Status.RUNNING:
            target = Status.READY
        if target is Status.READY and card.wait and card.wait.kind == "approval":
            return BadInput("Card {id} asks for permission", "allow or deny that to let it go on", id=card.id)
        if target is Status.READY and card.wait and card.wait.kind == "prerequisite":
            return BadInput(card.reason or "")
        if (
            target is Status.DONE
            and not (card.accepted or card.parent)
            and (
                error := alternatives.another_was_chosen(self.store, card) or workflow.needs_override(self.store, card)
            )
        ):
            return error
        if card.timing and (target is Status.READY or (card.status, target) == (Status.REVIEW, Status.DONE)):
            return workflow.refusal(Status.REVIEW, Status.BACKLOG, self.actor, card.kind)  # Run now, or approve.
        return workflow.refusal(card.status, target, self.actor, card.kind)

    def comment(self, card_id: int, comment: str) -> Card:
        """The model reads it before its next step. A person's also answers an open question, or wakes a chat."""
        if re.match(r"\s*/refine(\s|$)", comment):
            self.skills.refine(card_id, comment.strip().removeprefix("/refine"))
            return cards.get(self.store, card_id)
        with self._acting(card_id) as card:
            question = self._open_question(card) if self.actor is Actor.PERSON else None
            comments.add(self.store, card_id, self.actor, comment, delivered=question is not None)
            if question:
                transcripts.finish_call(self.store, card_id, question, self.actor, comment)
                self._go_on(card, ANSWERED)
            elif card.is_chat and self.actor is Actor.PERSON:
                self.chats.name_after(card, comment)
                if card.status not in (Status.READY, Status.RUNNING) and not self.refusal(card, Status.READY):
                    self._move(card, Status.READY, "top", None)
        return cards.get(self.store, card_id)

    def approve(self, card_id: int, making_room: Sequence[str] = ()) -> Card:
        """Say yes to whatever the card puts to the person: a request, a limit to raise, its result, or a lesson.

        For a full memory, `making_room` names the entries to give up.
        """
        if cards.get(self.store, card_id).is_delivering:
            return self.accepting.accept(card_id)
        with self._acting(card_id) as card:
            if card.is_proposal:
                self.skills.move(card, Status.DONE, making_room=making_room)
            elif card.timing and card.status is Status.REVIEW:
                self.schedules.resume(card_id)
            elif card.wait and card.wait.address:
                self.access.answer_for_address(card, True)
                self._go_on(card, Text("Allowed: {request}", request=card.wait.detail))
            elif card.wait and card.wait.kind == "isolation":
                self.access.agree_to_no_sandbox()
            elif card.wait and card.wait.kind in ("slow_copy", "no_copy"):
                self.access.agree_to_in_place(card)
            elif card.wait and card.wait.kind == "no_undo":
                self.access.agree_to_no_undo(card)
            elif call := self._open_request(card):
                transcripts.update_call(self.store, card_id, call, self.actor, state="pending", allowed=True)
                allowed = card.wait.detail if card.wait else ""
                self._go_on(card, Text("Allowed: {request}", request=allowed), allowed)
            elif card.wait and card.wait.kind in ("budget", "daily", "steps", "loop", "timeout", "prerequisite"):
                self.require_person(Text("let a stopped card go on"))
                self._lift(card)
            elif card.status in (Status.REVIEW, Status.DONE):
                workflow.move(self.store, card, Status.DONE, self.actor, options=Options(address=self.address))
            else:
                asks = card.wait is not None and card.wait.kind == "question"
                remedy = Text("answer its question with a comment" if asks else "move it to done to close it anyway")
                if error := alternatives.another_was_chosen(self.store, card) or workflow.needs_override(
                    self.store, card
                ):
                    raise error
                column = card.status.column
                raise BadInput("Card {id} is in {column} with nothing to approve", remedy, id=card_id, column=column)
        return cards.get(self.store, card_id)

    def raise_budget(self, card_id: int, typed: str) -> Card:
        """To an amount of the person's: in dollars, or in tokens if those are what ran out."""
        from agent.config import option_index  # It brings YAML.

        with self._acting(card_id) as card:
            if not (card.wait and card.wait.kind in ("budget", "daily")):
                raise BadInput("No budget has stopped card {id}", "edit the card to change its own", id=card_id)
            self.require_person(Text("let a stopped card go on"))
            if (amount := option_index.amount(typed, card.wait.in_tokens)) is None:
                raise BadInput("The amount is empty", "give one")
            self._lift(card, amount)
        return cards.get(self.store, card_id)

    def always_allow(self, card_id: int) -> Card:
        """Allow a request, and the same from now on: going beyond the sandbox for its board, else for its schedule."""
        with self._acting(card_id) as card:
            schedule = cards.summary(self.store, card.root).run_of
            if card.wait and card.wait.outside:
                self.profiles.permit(card.board_id, card.wait.detail)
            elif card.wait and card.wait.address:
                self.access.allow_for_board(card, card.wait.detail)
            elif schedule and card.wait and card.wait.kind == "approval":
                self.schedules.allow(schedule, card.wait.detail)
            else:
                raise BadInput("What card {id} asks cannot be allowed for good", "just approve it", id=card_id)
            return self.approve(card_id)

    def undoes_on_rejection(self, card: CardSummary) -> bool:
        """Whether it has left edits in a folder of the person's that they have not accepted."""
        is_stopped = card.wait is not None and card.wait.kind != "approval"
        is_decided_on = is_stopped or card.status in (Status.REVIEW, Status.BACKLOG)
        is_theirs = card.folder is not None and not (card.parent or card.has_copy or card.accepted)
        return is_decided_on and is_theirs and bool(edits.spans(self.store, card.id, card.workspace or ""))

    def reject(self, card_id: int, why: str = "") -> Card:
        """Deny what a card asks to do, or archive the card."""
        with self._acting(card_id) as card:
            call, is_address = self._open_request(card), card.wait is not None and card.wait.address
            if why.strip():
                comments.add(self.store, card_id, self.actor, why, delivered=call is not None or is_address)
            if is_address:
                self.access.answer_for_address(card, False, why)
            if call and card.wait:
                result = f"{DENIED} Their reason: {why}" if why.strip() else DENIED
                call.title = Text("Denied: {request}", request=" ".join(card.wait.detail.split())[:190])
                transcripts.finish_call(self.store, card_id, call, self.actor, result, "denied")
            if card.wait and (call or is_address):
                self._go_on(card, Text("Denied: {request}", request=card.wait.detail))
            elif card.is_proposal:
                self.skills.move(card, Status.ARCHIVED, why)
            elif card.timing:
                self.schedules.move(card, Status.ARCHIVED, why.strip() or None)
            else:
                workflow.move(self.store, card, Status.ARCHIVED, self.actor, reason=why.strip() or None)
        return cards.get(self.store, card_id)

    def remove(self, card_id: int, only_conversation: bool = False) -> None:
        """For good, with the space that it took."""
        from agent.workspace.checkpoints import pruning  # It brings YAML.
        from board.repair import deletion

        deletion.remove(self.store, self.actor, card_id, only_conversation)
        pruning.free(self.store)

    @contextmanager
    def still_waiting(self, seen: CardSummary) -> Iterator[None]:
        """Act inside this to be sure that the card still asks what it asked when it was seen."""
        with self._acting(seen.id) as card:
            if (card.wait, card.revision) != (seen.wait, seen.revision):
                raise workflow.has_gone_on(card.id)
            yield

    def _acting(self, card_id: int, with_skills: bool = False) -> AbstractContextManager[Card]:
        """Skills' files are brought up to date first, if the action may involve them."""
        needs_skills = with_skills or cards.is_proposal(self.store, card_id)
        return self._transaction(card_id, self.skills.changing() if needs_skills else None)

    def _pin(self, card_id: int, names: Sequence[str]) -> None:
        settings = cards.summary(self.store, card_id).settings
        new = [name for name in names if name not in settings.skills]
        pinned = (*(name for name in settings.skills if name in names), *(self.skills.pinnable(new) if new else ()))
        if pinned != settings.skills:
            self._change_settings(card_id, skills=tuple(dict.fromkeys(pinned)))
            self._record(card_id, events.Edited(was={"skills": settings.skills}))
        if new and transcripts.session(self.store, card_id):
            notice = f"The person pinned skills; load them with skill_view: {', '.join(new)}"
            comments.notify(self.store, card_id, notice)

    def _change_board(self, card: CardSummary, name: str) -> None:
        self.require_person(Text("move a card to another board"))
        if card.parent or card.status is Status.RUNNING:
            raise BadInput("A running card, or a subagent, keeps its board", "stop the card first")
        cards.change_board(self.store, self.actor, card, boards.named(self.store, name).id)

    def _place(self, card: CardSummary, in_place: bool | None, has_moved: bool) -> None:
        self.require_person(Text("choose whether a card works in place"))
        if transcripts.session(self.store, card.id) and card.folder and not has_moved:
            remedy = Text("add another card to work the other way")
            raise BadInput("Card {id} has begun its work where it is", remedy, id=card.id)
        if in_place or (in_place is None and boards.settings(self.store, card.board_id).in_place):
            alternatives.require_copy(self.store, card)
        self._change_settings(card.id, in_place=in_place)

    def _leave_folder(self, card: CardSummary) -> None:
        """What was asked for, or allowed, in one folder must not be done in another."""
        if card.status is Status.RUNNING or card.parent or card.is_delivering:
            raise BadInput("A running card, or a subagent, keeps its folder", "stop the card first")
        transcripts.abandon_calls(self.store, card.id, self.actor, FOLDER_CHANGED)
        run_state.remove(self.store, card.id, "shell")
        if card.has_copy and not card.accepted:
            note = Text("What it did in its earlier folder stays in {workspace}", workspace=card.workspace)
            self._record(card.id, events.Note(text=note))
        if card.wait and (card.wait.call or card.wait.kind in ("slow_copy", "no_copy", "no_undo")):
            workflow.move(self.store, card, Status.BACKLOG, self.actor)

    def _check(self, command: str | None, toolsets: tuple[str, ...] | None) -> str | None:
        if command is None or not command.strip():
            return None
        self.require_person(Text("set a check, which runs unasked"))
        if toolsets is not None and "terminal" not in toolsets:
            raise BadInput("A check needs the terminal toolset", "add it, or leave the check out")
        return command.strip()

    def _move(self, card: Card, target: Status, place: Place | None, model: str | None) -> None:
        if model and target is not Status.READY:
            raise BadInput("A model can be chosen only when a card is started", "move it to ready")
        if target is Status.READY and (model or card.status is not Status.READY):
            if model:
                self.profiles.set_model(card.id, model)
            self._restart(cards.summary(self.store, card.id))
        elif target is not Status.READY and card.settings.breaking_down:
            self._change_settings(card.id, breaking_down=False)
            plans.waive(self.store, card.id, False)
        workflow.move(self.store, card, target, self.actor, place=place)
        if (card.status, target) == (Status.REVIEW, Status.READY):
            from skills import curator  # It brings YAML.

            curator.review_skills_of(self.store, card.id)

    def _retry_now(self, card: CardSummary) -> None:
        """With the other cards that wait for the same model, or it would only join them again."""
        self.require_person(Text("retry a card that waits"))
        hold = holds.timed(self.store)[card.id]
        holds.release_timed(self.store, list(holds.timed_for(self.store, hold.server, hold.model)), self.actor)

    def _restart(self, card: CardSummary) -> None:
        """Prepare a card that a person starts again. Unless it has its own, it takes the model that is chosen now."""
        has_reported = card.status in (Status.REVIEW, Status.DONE)  # They have read its diagnosis, and ask for more.
        self._change_settings(card.id, model=None, asks_first=card.settings.asks_first and not has_reported)
        self.accepting.fix_base(card)
        cards.begin_run(self.store, card.id)
        line_comments.send(self.store, card.id)
        reviews.note_sent_back(self.store, card)
        if card.wait and card.wait.kind == "slow_copy":
            run_state.put(self.store, card.run_of or card.id, "copies_anyway", card.folder)
        if card.wait is None or card.wait.kind == "timeout":
            run_state.remove(self.store, card.id, "seconds_used")
        session = transcripts.session(self.store, card.id)
        if card.status is Status.BLOCKED and (question := self._open_question(card)):
            transcripts.finish_call(self.store, card.id, question, self.actor, NO_ANSWER)
        elif (
            session
            and not card.is_chat
            and (session.mode == "breakdown") == card.settings.breaking_down
            and card.status not in (Status.RUNNING, Status.BLOCKED)
            and transcripts.ends_with_answer(self.store, card.id)
            and not comments.undelivered(self.store, card.id)
        ):
            comments.notify(self.store, card.id, SENT_BACK)

    def _lift(self, card: CardSummary, amount: float | None = None) -> None:
        """Let a card go on past what stopped it."""
        from agent.config import budget  # It brings YAML.

        if card.wait and card.wait.kind == "prerequisite":
            archived = {other for other in card.waits_for if cards.summary(self.store, other).status is Status.ARCHIVED}
            self.link(card.id, [other for other in card.after if other not in archived])
        else:
            budget.raise_limit(self.store, card, amount)
            if card.wait and card.wait.kind == "timeout":
                run_state.remove(self.store, card.id, "seconds_used")
            cards.begin_run(self.store, card.id)
            self._go_on(card, Text("Let go on"))

    def _go_on(self, card: CardSummary, why: str, allowed: str | None = None) -> None:
        if card.status is Status.BLOCKED:
            workflow.move(self.store, card, Status.READY, self.actor, place="top", reason=why, allowed=allowed)

    def _open_question(self, card: CardSummary) -> Call | None:
        call = None if card.status is Status.RUNNING else transcripts.waiting_call(self.store, card.id)
        return call if call and call.name == "clarify" else None

    def _open_request(self, card: CardSummary) -> Call | None:
        if not (card.wait and card.wait.kind == "approval" and card.wait.call):
            return None
        self.require_person(Text("allow or deny an action"))
        return transcripts.call(self.store, card.wait.call)
