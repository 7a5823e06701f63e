"""The Settings page: every option, by section or by search, kept in step with `config.yaml`."""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from agent.config import config_file, keys, option_index
from agent.config.config_file import Config
from agent.config.options import Area
from agent.config.options.messaging import PLATFORMS
from agent.config.services import SERVICES
from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.error_handler import message_of
from hermes_desktop.window.pages import Page
from hermes_desktop.window.settings import data_section
from hermes_desktop.window.settings.agents_section import AgentList
from hermes_desktop.window.settings.keys_section import KeysPart
from hermes_desktop.window.settings.layout import Group, Part
from hermes_desktop.window.settings.mcp_section import ServerList
from hermes_desktop.window.settings.messaging_section import BotState, Destinations, PairedPeople
from hermes_desktop.window.settings.profiles_section import BoardList, ProfileList
from hermes_desktop.window.settings.rows import Row, row_for
from hermes_desktop.window.settings.sections import SECTIONS
from hermes_desktop.window.settings.special_rows import LoginRow, ModelRow, SpotifyRow
from hermes_desktop.window.settings.tool_grid import ToolGrid
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import tr

POLL_MS = 700  # An editor replaces the file, which a watch on it would not outlast.
WIDEST = 860
FIRST_GROUPS = 3  # Of a search's results. The rest follow one by one.


class SettingsPage(Page):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller)
        self._home = controller.home
        self._known: tuple[Config, dict[str, bool]] | None = None
        self.section = next(iter(SECTIONS))
        self.search = QLineEdit(placeholderText=tr("Search settings"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search settings"))
        self.search.setFixedWidth(230)
        self.menu = common.named(QListWidget(), tr("Sections"))
        for title in SECTIONS.values():
            QListWidgetItem(tr(title), self.menu).setSizeHint(QSize(0, 30))
        self.menu.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.menu.setFixedWidth(136)
        self.cause = TextView("", "bad")
        self.fixer = common.button(tr("Open config.yaml"), self._open_file, "primary")
        fixing = common.row(self.fixer, None)
        headline = common.label(tr("The settings cannot be read"), "strong")
        self.broken = common.frame("notice", common.stack(headline, self.cause, fixing, margins=(14, 12, 14, 12)))
        self.nothing = common.paragraph(tr("No setting matches. Try another word."), "muted")
        self.rows: dict[str, Row] = {}
        chosen = [name for name, option in option_index.OPTIONS.items() if option.set_by == "chooser"]
        self.model, self.at_login = ModelRow(controller, chosen), LoginRow(controller)
        self.tools, self.profile_tools = ToolGrid(controller, by_profile=False), ToolGrid(controller, by_profile=True)
        self.boards, self.servers = BoardList(controller), ServerList(controller)
        known = [name for area in option_index.AREAS for name in area.keys]
        known += [service.key_variable for service in SERVICES.values() if service.key_variable]
        self.keys = KeysPart(controller, sorted(set(known)), any_name=True)
        self._groups = sorted(self._make_groups(), key=lambda group: list(SECTIONS).index(group.section))
        self._form = common.frame("", common.stack(*self._groups, gap=18))
        column = common.frame("", common.stack(self.broken, self.nothing, self._form, None, gap=14))
        column.setMaximumWidth(WIDEST)
        self.scroller = common.Scroller(common.row(column, 0, gap=0, margins=(0, 4, 16, 16)))
        opener = common.button(tr("Open config.yaml"), self._open_file, "quiet")
        head = common.row(common.label(tr("Settings"), "heading"), None, opener, self.search, margins=(18, 14, 16, 8))
        self.setLayout(common.stack(head, common.row(self.menu, self.scroller, gap=14, margins=(14, 0, 0, 0)), gap=0))

        self._to_show: list[tuple[Group, list[Part]]] = []
        self._soon = common.timer(self, 10, self._show_more, once=True)
        self._regularly = common.timer(self, POLL_MS, self.refresh)
        self.search.textChanged.connect(self._show_wanted)
        self.menu.currentRowChanged.connect(self._section_picked)
        for part in self._parts():
            part.changed.connect(self.refresh)
        for grid in (self.tools, self.profile_tools):
            grid.moved_to.connect(self.scroller.ensureWidgetVisible)
        self._show_wanted()

    def choose(self, name: str) -> None:
        self.section = name
        self.search.clear()
        self._show_wanted()

    def save(self) -> bool:
        """Store what is still being typed. False if something cannot be stored; it is then shown."""
        if self._form.isHidden():
            return True
        refused = [(group, part) for group in self._groups for part in group.parts if not part.save()]
        if refused:
            group, part = refused[0]
            self.choose(group.section)
            QTimer.singleShot(0, self, lambda: self.scroller.ensureWidgetVisible(part))
        return not refused

    def refresh(self) -> None:
        try:
            configured = config_file.load(self._home)
        except Problem as problem:
            if self.cause.text != (cause := message_of(problem)):
                self.cause.set_text(cause)
                self.scroller.verticalScrollBar().setValue(0)
            self._show_broken(True)
            return
        self._show_broken(False)
        _fill([part for part in self._parts() if isinstance(part, Row) or part.isVisibleTo(self)], configured)
        kept = {}
        with suppress(Problem):
            kept = keys.saved(self._home)
        before, self._known = self._known, (configured, kept)
        if before not in (None, self._known):
            self._controller.settings_changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._regularly.start()
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._regularly.stop()

    def _make_groups(self) -> Iterator[Group]:
        yield Group("tools", tr("Toolsets"), [self.tools])
        yield Group("agents", tr("Other agents"), [AgentList(self._controller)])
        yield Group("mcp", tr("MCP servers"), [self.servers])
        yield Group("profiles", tr("Profiles"), [ProfileList(self._controller)])
        yield Group("profiles", tr("Boards"), [self.boards])
        yield Group("profiles", tr("Toolsets by profile"), [self.profile_tools])
        yield Group("messaging", tr("Paired people"), [PairedPeople(self._controller)])
        yield Group("data", tr("Import and export"), [data_section.Transfers(self._controller)])
        yield Group("data", tr("Checks"), [data_section.Checks(self._controller)])
        yield Group("keys", tr("Keys"), [self.keys])
        for area in option_index.AREAS:
            yield Group(area.section.name, tr(area.title), list(self._parts_of(area)))
        yield Group("data", tr("Disk space"), [data_section.Space(self._controller)])
        yield Group("messaging", tr("Destinations"), [Destinations(self._controller)])

    def _parts_of(self, area: Area) -> Iterator[Part]:
        if "model.default" in area.options:
            yield self.model
        for platform in (name for name in PLATFORMS if f"{name}.enabled" in area.options):
            yield BotState(self._controller, platform)
        for name, option in area.options.items():
            if option.set_by == "row":
                self.rows[name] = row_for(self._home, name, option)
                yield self.rows[name]
        if "desktop.close_to_tray" in area.options:
            yield self.at_login
        if "backups.keep" in area.options:
            yield data_section.Backups(self._controller)
        if "spotify.client_id" in area.options:
            yield SpotifyRow(self._controller)
        if area.keys:
            yield KeysPart(self._controller, list(area.keys))

    def _parts(self) -> list[Part]:
        return [part for group in self._groups for part in group.parts]

    def _section_picked(self, row: int) -> None:
        if row >= 0:
            self.choose(list(SECTIONS)[row])

    def _show_wanted(self) -> None:
        wanted = self.search.text().casefold().split()
        with QSignalBlocker(self.menu):
            self.menu.setCurrentRow(-1 if wanted else list(SECTIONS).index(self.section))
        self._to_show.clear()
        for group in self._groups:
            parts = (
                group.matching(wanted, tr(SECTIONS[group.section])) if wanted or group.section == self.section else []
            )
            if parts and group.isHidden():
                self._to_show.append((group, parts))
            else:
                group.show_only(parts)
        self._show_more(FIRST_GROUPS if wanted else len(self._groups))
        self.nothing.setVisible(all(group.isHidden() for group in self._groups))
        self.scroller.verticalScrollBar().setValue(0)

    def _show_more(self, count: int = 1) -> None:
        """One letter matches nearly every setting. Styling and laying them all out at once would hold up the typing."""
        for group, parts in self._to_show[:count]:
            if self._known:
                _fill(parts, self._known[0])  # While they are hidden, so that they are laid out only once.
            group.show_only(parts)
        del self._to_show[:count]
        if self._to_show:
            self._soon.start()
        self.refresh()

    def _show_broken(self, broken: bool) -> None:
        self.broken.setVisible(broken)
        self._form.setHidden(broken)

    def _open_file(self) -> None:
        path = self._home.config
        if not path.exists():
            with suppress(OSError):
                path.touch(0o600)
        if not common.open_file(path):
            self._controller.toast(tr("No program on this machine opens {path}.", path=path))


def _fill(parts: list[Part], configured: Config) -> None:
    for part in parts:
        with suppress(Problem):  # A broken `.env`, which the Keys section reports.
            part.show_config(configured)
