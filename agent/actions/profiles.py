"""What a person gives boards and cards to work with: profiles, toolsets and standing permissions."""

from dataclasses import dataclass, replace
from typing import Any

from agent.actions import card_model
from agent.config import config_file, mcp_servers, profiles, toolsets
from agent.config.run_settings import RunSettings
from board import cards
from board.cards import boards, comments, holds, subagents, transcripts, workflow
from board.cards.boards import Board
from board.cards.statuses import Status
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput


@dataclass(frozen=True)
class Equipping:
    store: Store
    actor: Actor = Actor.PERSON

    def set_board_profile(self, board: Board, name: str | None) -> None:
        with self.store.write():
            boards.set_profile(self.store, self.actor, board, self._profile(name))

    def set_profile(self, card_id: int, name: str | None) -> None:
        """The card then takes the profile's model, toolsets and backend, whatever it has run with."""
        with self.store.write():
            card, name = cards.get(self.store, card_id), self._profile(name)
            settings = RunSettings.load(card.settings)
            if name == settings.profile:
                return
            if card.parent or card.status is Status.RUNNING or (card.wait and card.wait.call):
                raise BadInput("A subagent, or a card in mid-run, keeps its profile; stop the card first.")
            kept = settings.toolsets if settings.own_toolsets else None
            self.retool(card_id, replace(settings, profile=name, model=None, backend=None, toolsets=kept))
            self.store.execute("DELETE FROM run_state WHERE card_id = ? AND name = 'shell'", card_id)
            events.append(self.store, card_id, "edited", self.actor, was={"profile": settings.profile})
            holds.release_timed(self.store, [card_id], self.actor)

    def set_model(self, card_id: int, typed: str | None) -> None:
        """It applies from the card's next run, which keeps the conversation."""
        self._need_a_person("choose a card's model")
        name = card_model.checked_name(self.store.home, config_file.load(self.store.home), typed)
        with self.store.write():
            settings = RunSettings.load(cards.get(self.store, card_id).settings)
            if name != settings.model_name:
                cards.set_settings(self.store, card_id, replace(settings, model=None, model_name=name).dump())
                events.append(self.store, card_id, "edited", self.actor, was={"model": settings.model_name})
                with_subagents = [
                    held for held in holds.timed(self.store) if card_id in subagents.line(self.store, held)
                ]
                holds.release_timed(self.store, with_subagents, self.actor)

    def set_effort(self, card_id: int, typed: str | None) -> None:
        self._need_a_person("choose a card's reasoning effort")
        effort = card_model.checked_effort(typed)
        with self.store.write():
            settings = RunSettings.load(cards.get(self.store, card_id).settings)
            if effort != settings.reasoning_effort:
                cards.set_settings(self.store, card_id, replace(settings, reasoning_effort=effort).dump())
                events.append(self.store, card_id, "edited", self.actor, was={"effort": settings.reasoning_effort})

    def turn_on(self, card_id: int, toolset: str) -> None:
        """For one card. If it is running, its step is cut short, and it goes on with the new tools."""
        self._need_a_person()
        with self.store.write():
            card, configured = cards.get(self.store, card_id), config_file.load(self.store.home)
            settings = RunSettings.load(card.settings)
            if toolsets.checked(configured, toolset) in configured["agent.disabled_toolsets"]:
                raise BadInput(
                    f"{toolset} is off for every card; turn it on under Settings › Tools, or with `tools enable`."
                )
            if card.parent:
                raise BadInput(f"A subagent has at most its parent's tools; turn it on for card {card.root}.")
            self.retool(card_id, replace(settings, turned_on=tuple(sorted({*settings.turned_on, toolset}))))
            if transcripts.session(self.store, card_id):
                comments.notify(self.store, card_id, f"The person has turned the {toolset} tools on for you.")
            events.append(self.store, card_id, "note", self.actor, text=f"Turned {toolset} on for this card")
            if card.engine:
                workflow.move(self.store, card, Status.READY, Actor.RULE, place="top", pausing=True)

    def switch(self, toolset: str, on: bool, platform: str | None = None, profile: str | None = None) -> None:
        self._need_a_person()
        toolsets.switch(self.store.home, toolset, on, platform, profile)

    def put_server(self, name: str, settings: dict[str, Any], is_new: bool = True) -> mcp_servers.Server:
        """Add an MCP server, which is then on; or change one."""
        self._need_a_person()
        server = mcp_servers.put(self.store.home, name, settings, is_new)
        if is_new and server.toolset not in toolsets.enabled(config_file.load(self.store.home)):
            self.switch(server.toolset, True)
        return server

    def remove_server(self, name: str) -> None:
        self._need_a_person()
        mcp_servers.remove(self.store.home, name)

    def permit(self, board_id: int, command: str, permitted: bool = True) -> None:
        self._need_a_person()
        with self.store.write():
            boards.permit(self.store, self.actor, board_id, command, permitted)

    def retool(self, card_id: int, settings: RunSettings) -> None:
        """Store settings with which the card must go on in a new session."""
        cards.set_settings(self.store, card_id, settings.dump())
        if session := transcripts.session(self.store, card_id):
            self.store.execute("REPLACE INTO run_state VALUES (?, 'retooled', ?)", card_id, str(session.id))

    def _profile(self, name: str | None) -> str | None:
        self._need_a_person()
        return profiles.named(config_file.load(self.store.home), name) if name else None

    def _need_a_person(self, to: str = "change profiles, toolsets and permissions") -> None:
        if not self.actor.is_owner:
            raise BadInput(f"Only a person can {to}; ask them to.")
