"""The pages beside the board, in the sidebar's order. Each is imported and made when it is first wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, cast

from PySide6.QtWidgets import QFrame

from board import cards
from board.cards import inbox
from board.db.events import Event
from board.db.store import Store
from board.schedules import schedules
from hermes_desktop.window.controller import BoardController
from hermes_desktop.wording.language import later
from skills import memory
from skills.library import skill_index


class Page(QFrame):
    """What the main window asks of a page. Each overrides what it needs."""

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller, self._store = controller, controller.store
        controller.feed.happened.connect(self._happened)

    def begin(self) -> None:
        """The person has turned to it."""

    def choose(self, item: Any) -> None:
        """Show one of its chats, skills or sections."""

    def forget(self, gone: set[int]) -> None:
        """These cards have been removed."""

    def shown_card(self) -> int | None:
        return None

    def save(self) -> bool:
        """Store what is being edited. False if that failed, and the person has been told why."""
        return True

    def _happened(self, news: list[Event]) -> None:
        """Follow the board's events."""


@dataclass(frozen=True)
class PageEntry:
    target: str  # Its module and class.
    count: Callable[[Store], int] = lambda store: 0  # The number beside its name.
    keys: tuple[str, ...] = ()

    def make(self, controller: BoardController) -> Page:
        return cast(Page, resolve_name(f"{__package__}.{self.target}")(controller))


INBOX = later("Inbox")
PAGES = {
    INBOX: PageEntry("inbox.inbox_page:InboxPage", inbox.count, ("Ctrl+I",)),
    later("Chat"): PageEntry("chat.chat_page:ChatPage", cards.count_waiting_chats, ("Ctrl+Shift+C",)),
    later("Skills"): PageEntry("learning.skills_page:SkillsPage", skill_index.count),
    later("Memory"): PageEntry("learning.memory_page:MemoryPage", memory.count),
    later("Schedules"): PageEntry(
        "schedules.schedules_page:SchedulesPage", lambda store: len(schedules.due_times(store))
    ),
    later("Insights"): PageEntry("insights.insights_page:InsightsPage"),
    later("Search"): PageEntry("search.search_page:SearchPage", keys=("Ctrl+F",)),
    later("Settings"): PageEntry("settings.page:SettingsPage", keys=("Ctrl+,",)),
}
