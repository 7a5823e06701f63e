"""Writing cards, and changing what they say."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from agent.actions.boards import existing_folder, fields_of
from agent.actions.transaction import Acting
from agent.config.run_settings import RunSettings
from board import cards, limits, text
from board.cards import Card, attachments, boards, comments, plans, transcripts, urgency, workflow
from board.cards.statuses import Status
from board.db import events
from board.db.events import Actor
from board.errors import BadInput


class Composing(Acting):
    def move(self, card_id: int, target: Status) -> Card:
        raise NotImplementedError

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
        model_name: str | None = None,
        reasoning_effort: str | None = None,
    ) -> Card:
        """A card with a `key` is made once: adding it again returns the first.

        With a `schedule`, which is what `Scheduling.set` takes, `ready` also runs it now.
        """
        if key is not None and not key.strip():
            raise BadInput("The key is empty; give one, or leave it out.")
        with self.learning.changing() if skills else self.store.write():
            if key is not None and (card := cards.with_key(self.store, key)):
                return card
            is_chosen = toolsets is not None and self.actor is Actor.PERSON
            on = boards.every(self.store)[0] if board is None else boards.ensure(self.store, board, self.actor)
            settings = RunSettings(
                self.origin, self.address, toolsets=toolsets, own_toolsets=is_chosen, max_cost=max_cost
            )
            card_id = cards.create(
                self.store,
                self.actor,
                title,
                board=on.id,
                body=body,
                labels=labels,
                folder=existing_folder(boards.settings(self.store, on.id).folder if folder is None else folder),
                settings=settings.dump(),
                key=key,
                check=self._check(check, toolsets),
            )
            self.edit(card_id, attach, after=list(after), accepts_steps=accepts_steps or None, skills=skills)
            further = {"in_place": in_place, "priority": priority, "due": due}
            further |= {"model_name": model_name or None, "reasoning_effort": reasoning_effort or None}
            if given := {name: value for name, value in further.items() if value is not None}:
                self.edit(card_id, (), **given)
            if profile:
                self.equipping.set_profile(card_id, profile)
            if schedule is not None:
                if self.actor is Actor.AGENT:
                    raise BadInput("An agent cannot add a schedule here; propose it with the cronjob tool.")
                self.scheduling.set(card_id, **schedule)
            return self.move(card_id, Status.READY) if ready else cards.get(self.store, card_id)

    def edit(self, card_id: int, attach: Iterable[str] = (), **fields: Any) -> Card:
        """Attach files, and change any of the fields that `add` takes, but for its toolsets and schedule."""
        attached = [(path.name, attachments.read(path, self.store.home.root)) for path in map(text.user_path, attach)]
        with self._acting(card_id, with_skills=bool(fields.get("skills"))) as card:
            if card.is_proposal:
                raise BadInput(f"Card {card_id} is a proposal; edit what it proposes, or comment on it.")
            if card.timing:
                self._need_a_person("edit a recurring card")
            for name, data in attached:
                attachments.add(self.store, self.actor, card_id, name, data)
            settings = RunSettings.load(card.settings)
            if "max_cost" in fields:
                cards.set_settings(self.store, card_id, replace(settings, max_cost=fields.pop("max_cost")).dump())
            if "profile" in fields:
                self.equipping.set_profile(card_id, fields.pop("profile"))
            if "model_name" in fields:
                self.equipping.set_model(card_id, fields.pop("model_name"))
            if "reasoning_effort" in fields:
                self.equipping.set_effort(card_id, fields.pop("reasoning_effort"))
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
                fields["check"] = self._check(fields["check"], settings.toolsets)
            cards.edit(self.store, self.actor, card, **fields)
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
            raise BadInput(f"{name} is over the limit of 100 MB; name its path on the card instead.")
        with self._acting(card_id):
            attachments.add(self.store, self.actor, self.edit(card_id).id, name, data)

    def detach(self, card_id: int, name: str) -> None:
        self._need_a_person("remove an attachment")
        with self._acting(card_id):
            attachments.remove(self.store, self.actor, card_id, name)

    def link(self, card_id: int, after: list[int] | None, accepts_steps: bool | None = None) -> Card:
        """Set what a card comes after, and whether its plan accepts its own passing steps. None leaves either be."""
        with self._acting(card_id) as card:
            if after is not None and sorted(set(after)) != card.after:
                if card.status is not Status.BACKLOG:
                    self._need_a_person("change what a started card comes after")
                plans.link(self.store, self.actor, card, after)
                if card.wait and card.wait.kind == "prerequisite":
                    workflow.move(self.store, cards.face(self.store, card_id), Status.READY, Actor.RULE)
                workflow.block_if_stranded(self.store, card_id)
            if accepts_steps is not None:
                self._need_a_person("let a plan accept its steps")
                plans.set_accepting(self.store, self.actor, card_id, accepts_steps)
        return cards.get(self.store, card_id)

    def _pin(self, card_id: int, names: Sequence[str]) -> None:
        settings = RunSettings.load(cards.face(self.store, card_id).settings)
        new = [name for name in names if name not in settings.skills]
        pinned = (*(name for name in settings.skills if name in names), *(self.learning.pinnable(new) if new else ()))
        if pinned != settings.skills:
            cards.set_settings(self.store, card_id, replace(settings, skills=tuple(dict.fromkeys(pinned))).dump())
            events.append(self.store, card_id, "edited", self.actor, was={"skills": settings.skills})
        if new and transcripts.session(self.store, card_id):
            comments.notify(
                self.store, card_id, f"The person pinned skills; load them with skill_view: {', '.join(new)}"
            )

    def _change_board(self, card: Card, name: str) -> None:
        self._need_a_person("move a card to another board")
        if card.parent or card.status is Status.RUNNING:
            raise BadInput("A running card, or a subagent, keeps its board; stop the card first.")
        cards.change_board(self.store, self.actor, card, boards.named(self.store, name).id)

    def _place(self, card: Card, in_place: bool | None, has_moved: bool) -> None:
        self._need_a_person("choose whether a card works in place")
        if transcripts.session(self.store, card.id) and card.folder and not has_moved:
            raise BadInput(f"Card {card.id} has begun its work where it is; add another card to work the other way.")
        settings = RunSettings.load(cards.face(self.store, card.id).settings)
        cards.set_settings(self.store, card.id, replace(settings, in_place=in_place).dump())

    def _leave_folder(self, card: Card) -> None:
        """What was asked for, or allowed, in one folder must not be done in another."""
        if card.status is Status.RUNNING or card.parent or card.is_delivering:
            raise BadInput("A running card, or a subagent, keeps its folder; stop the card first.")
        transcripts.abandon_calls(
            self.store, card.id, self.actor, "This was not finished, as the card's folder changed."
        )
        self.store.execute("DELETE FROM run_state WHERE card_id = ? AND name = 'shell'", card.id)
        if card.branch and not card.accepted:
            said = f"What it did in its earlier folder stays in {card.workspace}"
            events.append(self.store, card.id, "note", self.actor, text=said)
        if card.wait and card.wait.call:
            workflow.move(self.store, card, Status.BACKLOG, self.actor)

    def _check(self, command: str | None, toolsets: tuple[str, ...] | None) -> str | None:
        if command is None or not command.strip():
            return None
        self._need_a_person("set a check, which runs unasked")
        if toolsets is not None and "terminal" not in toolsets:
            raise BadInput("A check needs the terminal toolset; add it, or leave the check out.")
        return command.strip()
