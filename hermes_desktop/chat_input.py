"""One side of a chat: what a typed line does, the same in the window, the terminal and on a phone."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from agent.actions import card_model
from agent.actions import chats as chat_actions
from agent.actions.cards import Actions
from agent.config import config_file, profiles
from agent.tools import toolsets
from board import cards
from board.cards import Card, CardSummary, boards, comments, transcripts
from board.cards.run_settings import RunSettings
from board.errors import BadInput
from board.statuses import COLUMNS, Status
from hermes_desktop.wording import card_wording, inbox_wording
from hermes_desktop.wording.language import later, sentence, tr
from skills.library import skill_index

LISTED = 10  # For each column.
MOST_SKILLS = 40
CONTEXT_CHARACTERS = 6_000
COMMANDS = {
    "new": later("End this chat, and start another"),
    "stop": later("Interrupt the agent; with a number, stop that card"),
    "card": later("Put the request on the board, in Backlog"),
    "run": later("Put it on the board and start it; or start a card by its number"),
    "inbox": later("List what needs you, on every board"),
    "list": later("List the open cards"),
    "show": later("Show a card by its number"),
    "model": later("Show the model; with a name, switch this chat to it"),
    "tools": later("List the toolsets; with names, choose this chat's"),
    "skills": later("List skills; with words, search them"),
    "refine": later("Look for lessons in this chat now"),
    "usage": later("Show this chat's tokens and cost"),
    "help": later("List the commands"),
}


@dataclass(frozen=True)
class Reply:
    text: str = ""
    card: int | None = None  # The one that it is about, for an interface that can offer more on it.


@dataclass
class ChatInput:
    actions: Actions
    card_id: int | None = None  # A chat is made only when there is something to keep.
    toolsets: tuple[str, ...] | None = None
    folder: str | None = None

    def submit(self, line: str) -> Reply:
        """A message for the agent has no reply here: its answer comes through the board."""
        marks = "/!" if self.actions.address else "/"
        found = re.fullmatch(rf"(?s)[{marks}]([A-Za-z]+)(?:@\w+)?(?:\s+(.*))?", line.strip())
        if found is None:
            return self._say(line)
        name = {"start": "help"}.get(found[1].lower(), found[1].lower())
        if name not in COMMANDS:
            raise BadInput("There is no command /{name}", "/help lists them", name=name)
        command: Callable[[str], Reply] = getattr(self, f"_{name}")
        return command((found[2] or "").strip())

    def _say(self, line: str) -> Reply:
        store, card = self.actions.store, self._chat()
        asker = card and chat_actions.waiting_card(store, card)
        if asker and asker.parent and asker.wait and asker.wait.kind == "question":
            self.actions.comment(asker.id, line)
            return Reply()
        with store.write():
            made = self.actions.comment(self.card_id or self.actions.chats.begin(self.toolsets, self.folder).id, line)
        self.card_id = made.id
        if asker and asker.wait and asker.wait.kind == "approval":
            return Reply(tr("It will read that once you have allowed or denied what it asks."), asker.id)
        return Reply(sentence(made.reason) if made.status is Status.READY and made.reason else "")

    def _new(self, _: str) -> Reply:
        if self.card_id:
            self.actions.chats.end(self.card_id)
        self.card_id = None
        return Reply(tr("A new chat begins."))

    def _stop(self, number: str) -> Reply:
        if number:
            card = self._numbered(number)
            if card.status not in (Status.READY, Status.RUNNING, Status.BLOCKED):
                raise BadInput("#{id} is not running, so there is nothing to stop", id=card.id)
            return Reply(tr("Stopped #{id}.", id=card.id), self.actions.move(card.id, Status.BACKLOG).id)
        if self.card_id:
            self.actions.chats.stop(self.card_id)
        return Reply(tr("Stopped."))

    def _card_from(self, request: str, ready: bool) -> CardSummary:
        """With the end of the chat, since a request often leans on what came before."""
        store, card = self.actions.store, self._chat()
        typed = comments.all_from_person(store, card.id) if card else []
        if not (request := request or "".join(typed[-1:]).strip()):
            raise BadInput("Say what the card is to do, as in: /card Tidy the downloads folder")
        title, _, rest = request.partition("\n")
        title, rest = (title, rest) if len(title) <= 200 else (f"{title[:119]}…", request)
        turns = transcripts.latest(store, card.id, 12) if card else []
        lines = [f"{'Person' if turn.role == 'user' else 'Agent'}: {turn.text}" for turn in turns if turn.text.strip()]
        opening = [f"Person: {typed[0]}"] if typed and lines and len(turns) < 12 else []
        before = "\n\n".join(opening + lines)[-CONTEXT_CHARACTERS:]
        body = "\n\n".join(filter(None, [rest.strip(), before and f"From chat #{self.card_id}:\n\n{before}"]))
        return self.actions.add(title, body=body, ready=ready, folder=card.folder if card else self.folder)

    def _inbox(self, _: str) -> Reply:
        return Reply(inbox_wording.as_text(self.actions.store, time.time(), 3 * LISTED))

    def _list(self, _: str) -> Reply:
        store, lines = self.actions.store, []
        for status in (column for column in COLUMNS if column is not Status.DONE):
            columns = (cards.column(store, board.id, status, LISTED + 1) for board in boards.every(store))
            if titles := [f"  #{card.id} {card.title[:80]}" for column in columns for card in column]:
                lines += [sentence(status.column), *(titles if len(titles) <= LISTED else [*titles[:LISTED], "  …"])]
        return Reply("\n".join(lines) or tr("No card is open."))

    def _show(self, number: str) -> Reply:
        card = self._numbered(number)
        detail = sentence(card.reason) if card.reason else card.result or card.body
        return Reply(f"#{card.id} {card.title} ({sentence(card.status.column)})\n{detail}".strip(), card.id)

    def _model(self, name: str) -> Reply:
        configured = config_file.load(self.actions.store.home)
        if name:
            if configured.model_named(name).base_url != configured.base_url and self.actions.address:
                raise BadInput("Another server can be chosen only in the app", "name a model of this one")
            card_model.checked_name(self.actions.store.home, configured, name)  # Before a chat is made for it.
            self.actions.edit(self._ensure_chat(), model_name=name)
        settings = self._settings()
        named = settings.model_name or profiles.get(configured, settings.profile).model
        model = settings.model or (configured.model_named(named) if named else configured.model())
        return Reply(tr("The model is {name}.", name=card_wording.model(model.name)))

    def _tools(self, names: str) -> Reply:
        configured = config_file.load(self.actions.store.home)
        if names and self.actions.address:
            raise BadInput("A platform's tools are chosen in the app, under Settings › Tools")
        if names:
            self.actions.chats.choose_toolsets(self._ensure_chat(), toolsets.chosen(configured, names))
        on = toolsets.of_card(configured, self._settings())
        off = [name for name in toolsets.every(configured) if name not in on]
        return Reply(f"✓ {', '.join(sorted(on))}\n✗ {', '.join(off)}")

    def _skills(self, words: str) -> Reply:
        store = self.actions.store
        with self.actions.skills.changing():
            found = skill_index.relevant(store, words, MOST_SKILLS) if words else skill_index.usable(store, MOST_SKILLS)
        return Reply("\n".join(f"{hit.name}: {hit.description[:100]}" for hit in found) or tr("No skill is found."))

    def _refine(self, focus: str) -> Reply:
        if self.card_id is None:
            raise BadInput("There is nothing to learn from yet", "say something first")
        self.actions.skills.refine(self.card_id, focus)
        return Reply(tr("Looking for lessons…"))

    def _usage(self, _: str) -> Reply:
        card = self._chat()
        return Reply((card and card_wording.usage(card.usage)) or tr("Nothing is used yet."))

    def _help(self, _: str) -> Reply:
        mark = "!" if self.actions.origin == "slack" else "/"  # Slack keeps the slash for itself.
        return Reply("\n".join(f"{mark}{name} – {tr(about)}" for name, about in COMMANDS.items()))

    def _card(self, request: str) -> Reply:
        made = self._card_from(request, ready=False)
        return Reply(tr("Added #{id} to Backlog: {title}", id=made.id, title=made.title), made.id)

    def _run(self, request: str) -> Reply:
        if not re.fullmatch(r"#?[0-9]+", request):
            card = self._card_from(request, ready=True)
        elif (card := self._numbered(request)).status in (Status.BACKLOG, Status.BLOCKED) and not card.is_chat:
            self.actions.move(card.id, Status.READY)
        else:
            raise BadInput("#{id} is not waiting to be started", "/show tells how it stands", id=card.id)
        return Reply(tr("Started #{id}: {title}", id=card.id, title=card.title), card.id)

    def _chat(self) -> CardSummary | None:
        return cards.summary(self.actions.store, self.card_id) if self.card_id else None

    def _ensure_chat(self) -> int:
        self.card_id = self.card_id or self.actions.chats.begin(self.toolsets, self.folder).id
        return self.card_id

    def _settings(self) -> RunSettings:
        if card := self._chat():
            return card.settings
        profile = boards.profile_of(self.actions.store, boards.every(self.actions.store)[0].id)
        is_chosen = self.toolsets is not None
        return RunSettings(self.actions.origin, toolsets=self.toolsets, own_toolsets=is_chosen, profile=profile)

    def _numbered(self, typed: str) -> Card:
        if not re.fullmatch(r"#?[0-9]{1,18}", typed):
            raise BadInput("Give a card's number", "/list shows them")
        return cards.get(self.actions.store, int(typed.lstrip("#")))
