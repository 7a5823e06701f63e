"""Which toolsets are on: in general and by where a card came from, or by profile."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout

from agent.config import option_index, profiles
from agent.config.config_file import Config
from agent.tools import registry, toolsets
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings import titles
from hermes_desktop.window.settings.layout import Part
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import later, sentence, tr

Scope = tuple[str | None, str | None]  # A platform, or a profile, or neither.
MOST_COLUMNS = 7
WIDEST_HEAD = 90
ROWS_TO_A_HEAD = 13  # So that a head is in sight in the smallest window.
_PLATFORMS = {"desktop": later("Window"), "cli": later("Command line"), "cron": later("Schedules")}
_DOWN: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_RIGHT: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class ToolGrid(Part):
    """It is one stop for Tab, and the arrow keys move inside it."""

    moved_to = Signal(QCheckBox)

    def __init__(self, controller: BoardController, by_profile: bool) -> None:
        about = tr(
            "A card gets a toolset only if it is on for all cards, for where the card was created, and for its profile."
        )
        self._names = registry.toolsets()
        set_here = [name for name, option in option_index.OPTIONS.items() if option.set_by == "grid" and not by_profile]
        super().__init__(*set_here, about, *self._names, *map(titles.toolset, self._names))
        self._controller, self._by_profile = controller, by_profile
        self._scopes: dict[Scope, str] = {}
        self._checked: Config | None = None
        self._missing = {} if by_profile else {name: common.paragraph("", "warning") for name in self._names}
        self.boxes: dict[tuple[str, Scope], QCheckBox] = {}
        self._body = common.stack(gap=14)
        self.setLayout(common.stack(common.paragraph(about, "small"), self._body, *self._missing.values()))

    def show_config(self, configured: Config) -> None:
        scopes: dict[Scope, str] = {(None, None): tr("All cards")}
        scopes |= {(name, None): tr(_PLATFORMS.get(name, name.capitalize())) for name in option_index.PLATFORMS}
        if self._by_profile:
            scopes = {(None, name): profiles.title(name) for name in profiles.names(configured)}
        if (scopes, names := sorted(toolsets.every(configured), key=_by_title)) != (self._scopes, self._names):
            self._scopes, self._names, self.boxes = scopes, names, {}
            common.clear(self._body)
            for start in range(0, len(scopes), MOST_COLUMNS):
                # In a frame, they are shown together. One by one, each box would lay the whole page out again.
                self._body.addWidget(common.frame("", self._grid(list(scopes)[start : start + MOST_COLUMNS])))
            self._stop_at(next(iter(self.boxes.values())))
        on = {scope: toolsets.enabled(configured, *scope) for scope in scopes}
        for (name, scope), box in self.boxes.items():
            box.setChecked(name in on[scope])
        if configured != self._checked:  # Finding missing requirements is too slow for every refresh.
            self._checked = configured
            self._show_missing(configured, {name for names in on.values() for name in names})

    def hideEvent(self, event: QHideEvent) -> None:
        self._checked = None

    def _show_missing(self, configured: Config, on_somewhere: set[str]) -> None:
        for name, label in self._missing.items():
            missing = name in on_somewhere and toolsets.missing_requirement(self._controller.home, configured, name)
            common.show_text(
                label,
                tr("{toolset} needs {what}", toolset=titles.toolset(name), what=sentence(missing)) if missing else "",
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (key := common.pressed_key(event)) not in _DOWN | _RIGHT:
            return False
        name, scope = next(place for place, box in self.boxes.items() if box is watched)
        scopes = list(self._scopes)
        row, column = self._names.index(name) + _DOWN.get(key, 0), scopes.index(scope) + _RIGHT.get(key, 0)
        if 0 <= row < len(self._names) and 0 <= column < len(scopes):
            self._stop_at(box := self.boxes[self._names[row], scopes[column]])
            box.setFocus(Qt.FocusReason.TabFocusReason)
            self.moved_to.emit(box)
        return True

    def _stop_at(self, stop: QCheckBox) -> None:
        for box in self.boxes.values():
            box.setFocusPolicy(Qt.FocusPolicy.StrongFocus if box is stop else Qt.FocusPolicy.ClickFocus)

    def _grid(self, scopes: list[Scope]) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(7)
        grid.setHorizontalSpacing(4)
        grid.setColumnMinimumWidth(0, 116)
        for at, name in enumerate(self._names):
            if at % ROWS_TO_A_HEAD == 0:
                self._head(grid, scopes)
            row = grid.rowCount()
            title, about = common.label(titles.toolset(name)), sentence(registry.toolset_info(name).about)
            title.setToolTip(common.tip(f"{name}: {about}" if about else name))
            grid.addWidget(title, row, 0)
            for column, scope in enumerate(scopes, 1):
                box = self.boxes[name, scope] = common.named(QCheckBox(), f"{title.text()}: {self._scopes[scope]}")
                box.setToolTip(about)
                box.clicked.connect(partial(self._switch, name, scope))
                box.installEventFilter(self)
                grid.addWidget(box, row, column, Qt.AlignmentFlag.AlignCenter)
        return grid

    def _head(self, grid: QGridLayout, scopes: list[Scope]) -> None:
        row = grid.rowCount()
        for column, scope in enumerate(scopes, 1):
            head = common.Line(self._scopes[scope], "caption")
            head.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
            grid.addWidget(head, row, column)
            grid.setColumnStretch(column, min(head.sizeHint().width(), WIDEST_HEAD) + 8)

    def _switch(self, name: str, scope: Scope, *_: bool) -> None:
        on = self.boxes[name, scope].isChecked()
        self._controller.run(lambda actions: toolsets.switch(actions, name, on, *scope), finished=self.changed.emit)


def _by_title(name: str) -> str:
    return titles.toolset(name).casefold()
