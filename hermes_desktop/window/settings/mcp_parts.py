"""The MCP servers: their list, and the editor of one."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QLineEdit, QPlainTextEdit, QWidget

from agent.config import mcp_servers, option_index
from agent.config.config_file import Config
from agent.config.mcp_servers import Server
from agent.config.options import parsers
from agent.config.options.mcp import OF_A_SERVER
from agent.tools import toolsets
from board.errors import BadInput, Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.parts import ErrorLine, Part
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import sentence, tr, trn

_LINES = ("timeout", "connect_timeout", "tools.include", "tools.exclude")


class ServerList(Part):
    def __init__(self, controller: BoardController) -> None:
        about = tr("A server gives cards more tools. It runs with your rights, outside the sandbox.")
        super().__init__(about, "MCP mcp_servers")
        self._controller = controller
        self._shown: object = None
        self._trials: dict[str, str | None] = {}  # By fingerprint: why it failed, or None while it is being tried.
        self._list = common.stack(gap=12)
        adder = common.button(tr("Add a server"), partial(self._edit, None))
        head = common.row(common.label(about, "small", wrap=True), adder)
        head.setStretch(0, 1)
        self.setLayout(common.stack(head, self._list, gap=12))

    def show_config(self, configured: Config) -> None:
        on, servers = toolsets.enabled(configured), mcp_servers.every(configured).values()
        found = [(each, each.toolset in on, *self._state(each)) for each in servers]
        if found != self._shown:
            self._shown = found
            common.clear(self._list)
            for each in found:
                self._list.addLayout(self._line(*each))

    def _state(self, server: Server) -> tuple[str, str]:
        """A line about it, and that line's role."""
        home, failure = self._controller.store.home, self._trials.get(server.fingerprint, "")
        if lack := mcp_servers.missing_requirement(home, server):
            return tr("{toolset} needs {what}", toolset=server.name, what=sentence(lack)), "warning"
        if failure is None:
            return tr("Starting…"), "small"
        if failure:
            return sentence(failure), "bad"
        if (tools := mcp_servers.tools(home, server)) is None:
            return tr("Not started yet"), "small"
        return trn("{count} tool", "{count} tools", len(tools)), "small"

    def _line(self, server: Server, is_on: bool, state: str, role: str) -> QLayout:
        box = QCheckBox()
        box.setChecked(is_on)
        box.setAccessibleName(tr("Use {name}", name=server.name))
        box.clicked.connect(partial(self._switch, server))
        title = common.row(common.label(server.name, "strong"), common.Line(server.target, "muted"))
        title.setStretch(1, 1)
        line = common.row(box, common.stack(title, common.label(state, role, wrap=True), gap=2))
        line.setStretch(1, 1)
        for text, action in ((tr("Test"), self._test), (tr("Edit…"), self._edit), (tr("Remove"), self._remove)):
            line.addWidget(button := common.button(text, partial(action, server), "quiet"))
            button.setAccessibleName(f"{text} {server.name}")
        return line

    def _switch(self, server: Server, on: bool) -> None:
        self._controller.act(lambda actions: toolsets.switch(actions, server.toolset, on))
        self.changed.emit()

    def _test(self, server: Server) -> None:
        def failure() -> str:
            from agent.tools.integrations import mcp_client

            try:
                mcp_client.check(self._controller.store.home, server)
            except Problem as problem:
                return str(problem)
            return ""

        def note(outcome: str | None) -> None:
            self._trials[server.fingerprint] = outcome
            self.changed.emit()

        note(None)
        self._controller.aside(failure, lambda found: note(found or ""))

    def _edit(self, server: Server | None) -> None:
        dialog = ServerDialog(self._controller, server, self.window())
        dialog.accepted.connect(lambda: self._test(dialog.saved) if dialog.saved else None)
        dialog.open()

    def _remove(self, server: Server) -> None:
        def restore() -> None:
            had = {leaf: _value(server, leaf) for leaf in OF_A_SERVER}
            own = {leaf: value for leaf, value in had.items() if value != OF_A_SERVER[leaf].default}
            self._controller.act(lambda actions: toolsets.put_server(actions, server.name, own, is_new=False))
            self.changed.emit()

        if self._controller.act(lambda actions: toolsets.remove_server(actions, server.name)):
            self._controller.told.emit(tr("Removed {name}.", name=server.name), Choice(tr("Undo"), restore))
        self.changed.emit()


class ServerDialog(QDialog):
    def __init__(self, controller: BoardController, server: Server | None, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self.saved = controller, server
        self.name = QLineEdit(server.name if server else "", placeholderText=tr("One word"))
        self.name.setEnabled(server is None)
        self.target = QLineEdit(server.target if server else "", placeholderText="uvx mcp-server-time")
        self.pairs = QPlainTextEdit(option_index.shown(server and (server.headers if server.url else server.env)))
        self.pairs.setPlaceholderText(OF_A_SERVER["env"].help)
        self.pairs.setFixedHeight(70)
        self.pairs.setTabChangesFocus(True)
        self.lines = {
            leaf: QLineEdit(
                option_index.shown(server and _value(server, leaf)), placeholderText=tr(OF_A_SERVER[leaf].help)
            )
            for leaf in _LINES
        }
        self.trusted = QCheckBox(tr(OF_A_SERVER["trusted"].title))
        self.trusted.setChecked(bool(server and server.trusted))
        self.error = ErrorLine()
        self._shown = self._typed() if server else {}
        titled = [common.titled(tr(OF_A_SERVER[leaf].title), line) for leaf, line in self.lines.items()]
        hint = tr("One NAME=value to a line. {example} stands for a key from Settings › Keys.", example="${NAME}")
        cancel, save = common.button(tr("Cancel"), self.reject), common.button(tr("Save"), self._save, "primary")
        self.setLayout(
            common.stack(
                common.label(tr("MCP server"), "heading"),
                common.titled(tr("Name"), self.name),
                common.titled(tr("Command or address"), self.target),
                common.titled(tr("Variables; for an address, headers"), self.pairs),
                common.label(hint, "small", wrap=True),
                common.row(*titled[:2]),
                common.row(*titled[2:]),
                self.trusted,
                self.error,
                common.row(cancel, None, save),
                gap=10,
                margins=(22, 22, 22, 22),
            )
        )
        self.setWindowTitle(tr("MCP server"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(540)

    def _typed(self) -> dict[str, Any]:
        typed: dict[str, Any] = dict.fromkeys(("command", "args", "env", "url", "headers"))
        target, pairs = self.target.text().strip(), self.pairs.toPlainText().strip() or None
        if target.startswith(("http://", "https://")):
            typed |= {"url": target, "headers": pairs}
        elif target:
            try:
                command, *rest = parsers.arguments(target)
            except ValueError as error:
                raise BadInput("A quote in the command is not closed", "close it") from error
            typed |= {"command": command, "args": rest, "env": pairs}
        return typed | {leaf: line.text() for leaf, line in self.lines.items()} | {"trusted": self.trusted.isChecked()}

    def _save(self) -> None:
        try:
            changed = {leaf: value or None for leaf, value in self._typed().items() if value != self._shown.get(leaf)}
            self.saved = toolsets.put_server(
                self._controller.actions, self.name.text().strip(), changed, not self._shown
            )
        except Problem as problem:
            self.error.say(sentence(str(problem)))
        else:
            self.accept()


def _value(server: Server, leaf: str) -> Any:
    return getattr(server, leaf.removeprefix("tools."))
