"""The pages beside the board, in the sidebar's order. Each is imported and made when it is first wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from PySide6.QtWidgets import QWidget

from board import cards
from board.db.store import Store
from board.schedules import schedules
from hermes_desktop.window.controller import BoardController
from hermes_desktop.wording.language import later
from skills import memory
from skills.library import skill_index


@dataclass(frozen=True)
class Page:
    module: str
    maker: str
    count: Callable[[Store], int] = lambda store: 0  # The number beside its name.
    keys: tuple[str, ...] = ()

    def make(self, controller: BoardController) -> QWidget:
        made: QWidget = getattr(import_module(f"{__package__}.{self.module}"), self.maker)(controller)
        return made


PAGES = {
    later("Chat"): Page("chat.chat_page", "ChatPage", cards.count_waiting_chats, ("Ctrl+Shift+C",)),
    later("Skills"): Page("learning.skills_page", "SkillsPage", skill_index.count),
    later("Memory"): Page("learning.memory_page", "MemoryPage", memory.count),
    later("Schedules"): Page(
        "schedules.schedules_page", "SchedulesPage", lambda store: len(schedules.due_times(store))
    ),
    later("Insights"): Page("insights.insights_page", "InsightsPage"),
    later("Search"): Page("search.search_page", "SearchPage", keys=("Ctrl+F",)),
    later("Settings"): Page("settings.page", "SettingsPage", keys=("Ctrl+,",)),
}
