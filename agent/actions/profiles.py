"""What a person gives boards and cards to work with: profiles, toolsets and standing permissions."""

from dataclasses import replace
from typing import NamedTuple

from agent.actions import card_model
from agent.actions.transaction import BaseActions
from agent.config import agents, config_file, profiles
from board import cards, remedies
from board.cards import CardSummary, boards, comments, holds, run_state, subagents, templates, transcripts, workflow
from board.cards.boards import Board
from board.db import events
from board.db.events import Actor
from board.errors import BadInput
from board.statuses import Status
from board.translatable import Text


class ProfileUsers(NamedTuple):
    boards: list[Board]
    cards: list[int]
    templates: list[str]


class ProfileActions(BaseActions):
    _reserved = Text("change profiles, toolsets and permissions")

    def set_board_profile(self, board: Board, name: str | None) -> None:
        with self.store.write():
            boards.set_profile(self.store, self.actor, board, self._profile(name))

    def set_profile(self, card_id: int, name: str | None) -> None:
        """The card then takes the profile's model, toolsets and backend, whatever it has run with."""
        with self.store.write():
            card, name = cards.get(self.store, card_id), self._profile(name)
            settings = card.settings
            if name == settings.profile:
                return
            if card.parent or card.status is Status.RUNNING or (card.wait and card.wait.call):
                raise BadInput("A subagent, or a card in mid-run, keeps its profile", "stop the card first")
            kept = settings.toolsets if settings.own_toolsets else None
            changed = replace(settings, profile=name, model=None, backend=None, toolsets=kept)
            cards.set_tools(self.store, card_id, changed)
            run_state.remove(self.store, card_id, "shell")
            self._record(card_id, events.Edited(was={"profile": settings.profile}))
            holds.release_timed(self.store, [card_id], self.actor)

    def users_of(self, name: str) -> ProfileUsers:
        return ProfileUsers(
            [board for board in boards.every(self.store) if boards.profile_of(self.store, board.id) == name],
            cards.with_profile(self.store, name),
            [template for template, fields in templates.every(self.store).items() if fields.get("profile") == name],
        )

    def delete(self, name: str, replacement: str | None = None) -> None:
        """The boards, cards and templates that use it get the replacement."""
        with self._as_person():
            name = profiles.named(config_file.load(self.store.home), name)
            if profiles.is_built_in(name):
                raise BadInput("{name} comes with the app and cannot be deleted", "edit it instead", name=name)
            if (replacement := self._profile(replacement)) == name:
                raise BadInput("A profile cannot replace itself", "choose another")
            users = self.users_of(name)
            for board in users.boards:
                boards.set_profile(self.store, self.actor, board, replacement)
            for card_id in users.cards:
                self._replace_profile(cards.summary(self.store, card_id), replacement)
            for template in users.templates:
                fields = templates.get(self.store, template) | {"profile": replacement}
                if replacement is None:
                    del fields["profile"]
                templates.put(self.store, self.actor, template, fields)
            config_file.change(self.store.home, {}, removed=f"profiles.{name}")

    def set_agent(self, card_id: int, typed: str | None) -> None:
        """The new agent takes over the card's copy, and is told what was done. The model is left to it."""
        with self._as_person(Text("choose a card's agent")):
            card, configured = cards.get(self.store, card_id), config_file.load(self.store.home)
            name = agents.checked_name(configured, typed)
            if name is None and card_model.has_begun_work(self.store, card):
                name = card_model.default_agent(self.store, configured, card)
            if name == card.settings.agent:
                return
            if card.is_chat:
                raise BadInput("A chat is always with Hermes", "add a card for another agent")
            if card.parent or card.status is Status.RUNNING or (card.wait and card.wait.call):
                raise BadInput("A subagent, or a card in mid-run, keeps its agent", "stop the card first")
            self._change_settings(card_id, agent=name, model=None, model_name=None)
            self._record(card_id, events.Edited(was={"agent": card.settings.agent}))
            holds.release_timed(self.store, [card_id], self.actor)

    def set_model(self, card_id: int, typed: str | None) -> None:
        """It applies from the card's next run, which keeps the conversation."""
        self.require_person(Text("choose a card's model"))
        configured = config_file.load(self.store.home)
        if card_model.agent_of(self.store, configured, cards.summary(self.store, card_id)):
            configured = config_file.Config({})  # The name is the agent's, and means nothing to our servers.
        name = card_model.checked_name(self.store.home, configured, typed)
        with self.store.write():
            settings = cards.get(self.store, card_id).settings
            if name != settings.model_name:
                self._change_settings(card_id, model=None, model_name=name)
                self._record(card_id, events.Edited(was={"model": settings.model_name}))
                held = [other for other in holds.timed(self.store) if card_id in subagents.ancestry(self.store, other)]
                holds.release_timed(self.store, held, self.actor)

    def set_effort(self, card_id: int, typed: str | None) -> None:
        with self._as_person(Text("choose a card's reasoning effort")):
            effort, settings = card_model.checked_effort(typed), cards.get(self.store, card_id).settings
            if effort != settings.reasoning_effort:
                self._change_settings(card_id, reasoning_effort=effort)
                self._record(card_id, events.Edited(was={"effort": settings.reasoning_effort}))

    def turn_on(self, card_id: int, toolset: str) -> None:
        """A known toolset, for one card. If it is running, its step is cut short, and it goes on with the new tools."""
        with self._as_person():
            card, configured = cards.get(self.store, card_id), config_file.load(self.store.home)
            if toolset in configured.agent_disabled_toolsets:
                raise BadInput("{toolset} is off for every card", remedies.TURN_ON_TOOLSET, toolset=toolset)
            if card.parent:
                raise BadInput("A subagent has at most its parent's tools", "turn it on for card {id}", id=card.root)
            turned_on = tuple(sorted({*card.settings.turned_on, toolset}))
            cards.set_tools(self.store, card_id, replace(card.settings, turned_on=turned_on))
            if transcripts.session(self.store, card_id):
                comments.notify(self.store, card_id, f"The person has turned the {toolset} tools on for you.")
            self._record(card_id, events.Note(text=Text("Turned {toolset} on for this card", toolset=toolset)))
            if card.engine:
                workflow.move(self.store, card, Status.READY, Actor.RULE, place="top", pausing=True)

    def permit(self, board_id: int, command: str, permitted: bool = True) -> None:
        with self._as_person():
            boards.permit(self.store, self.actor, board_id, command, permitted)

    def _replace_profile(self, card: CardSummary, name: str | None) -> None:
        if card.status is Status.RUNNING or card.is_delivering or (card.wait and card.wait.call):
            raise BadInput("Card {id} is working with this profile", "stop it, or let it finish", id=card.root)
        if card.parent:
            self._change_settings(card.id, profile=name)
        else:
            self.set_profile(card.id, name)

    def _profile(self, name: str | None) -> str | None:
        self.require_person()
        return profiles.named(config_file.load(self.store.home), name) if name else None
