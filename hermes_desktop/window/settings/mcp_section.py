"""The MCP servers: their list, and the editor of one."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QLineEdit, QPlainTextEdit, QWidget

from agent.actions.cards import Actions
from agent.config import mcp_servers, option_index
from agent.config.config_file import Config
from agent.config.mcp_servers import Server
from agent.config.options import parsers
from agent.config.options.mcp import OF_A_SERVER
from agent.tools import toolsets
from board.errors import BadInput
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.layout import ListPart, described, item_button
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import sentence, tr, trn

_LINES = ("timeout", "connect_timeout", "tools.include", "tools.exclude")


class ServerList(ListPart):
    def __init__(self, controller: BoardController) -> None:
        about = tr("A server gives cards more tools. It runs with your permissions, outside the sandbox.")
        super().__init__(controller, about, "MCP mcp_servers", gap=12)
        self._trials: dict[str, str | None] = {}  # By fingerprint: why it failed, or None while it is being tried.
        adder = common.button(tr("Add a server"), partial(self._edit, None))
        self.setLayout(common.stack(described(about, adder), self._list, gap=12))

    def show_config(self, configured: Config) -> None:
        on, servers = toolsets.enabled(configured), mcp_servers.every(configured).values()
        self._show_list([(server, server.toolset in on, *self._state(server)) for server in servers], self._line)

    def _state(self, server: Server) -> tuple[str, str]:
        """A line about it, and that line's role."""
        home, failure = self._controller.home, self._trials.get(server.fingerprint, "")
        if missing := mcp_servers.missing_requirement(home, server):
            return tr("{toolset} needs {what}", toolset=server.name, what=sentence(missing)), "warning"
        if failure is None:
            return tr("Starting…"), "small"
        if failure:
            return failure, "bad"
        if (tools := mcp_servers.tools(home, server)) is None:
            return tr("Not started yet"), "small"
        return trn("{count} tool", "{count} tools", len(tools)), "small"

    def _line(self, server: Server, is_on: bool, state: str, role: str) -> QLayout:
        box = common.check_box("", is_on, tr("Use {name}", name=server.name))
        box.clicked.connect(lambda on: self._change(lambda actions: toolsets.switch(actions, server.toolset, on)))
        title = common.row(common.label(server.name, "strong"), common.Line(server.target, "muted"), grow=1)
        choices = {tr("Test"): self._test, tr("Edit…"): self._edit, tr("Remove"): self._remove}
        buttons = (item_button(text, server.name, partial(do, server)) for text, do in choices.items())
        return common.row(box, common.stack(title, common.paragraph(state, role), gap=2), *buttons, grow=1)

    def _test(self, server: Server) -> None:
        def check(_: Actions) -> None:
            from agent.tools.integrations import mcp_client

            mcp_client.check(self._home, server)

        def note(failure: str | None) -> None:
            self._trials[server.fingerprint] = failure
            self.changed.emit()

        note(None)
        self._controller.run(check, None, note, lambda: note(self._trials[server.fingerprint] or ""), background=True)

    def _edit(self, server: Server | None) -> None:
        dialog = ServerDialog(self._controller, server, self.window())
        dialog.accepted.connect(lambda: self._test(dialog.saved) if dialog.saved else None)
        dialog.open()

    def _remove(self, server: Server) -> None:
        def restore() -> None:
            had = {leaf: _value(server, leaf) for leaf in OF_A_SERVER}
            own = {leaf: value for leaf, value in had.items() if value != OF_A_SERVER[leaf].default}
            self._change(lambda actions: toolsets.put_server(actions, server.name, own, is_new=False))

        if self._change(lambda actions: toolsets.remove_server(actions, server.name)):
            self._controller.toast(tr("Removed {name}.", name=server.name), Choice(tr("Undo"), restore))


class ServerDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, server: Server | None, parent: QWidget) -> None:
        super().__init__(parent, tr("MCP server"))
        self.saved = server
        self.name = QLineEdit(server.name if server else "", placeholderText=tr("One word"))
        self.name.setEnabled(server is None)
        self.target = QLineEdit(server.target if server else "", placeholderText="uvx mcp-server-time")
        self.pairs = QPlainTextEdit(option_index.shown(server and (server.headers if server.url else server.env)))
        self.pairs.setPlaceholderText(OF_A_SERVER["env"].help)
        self.pairs.setFixedHeight(70)
        self.pairs.setTabChangesFocus(True)
        shown = {leaf: option_index.shown(server and _value(server, leaf)) for leaf in _LINES}
        self.lines = {leaf: QLineEdit(shown[leaf], placeholderText=tr(OF_A_SERVER[leaf].help)) for leaf in _LINES}
        self.trusted = common.check_box(tr(OF_A_SERVER["trusted"].title), bool(server and server.trusted))
        self.error = common.Message()
        self._shown = self._typed() if server else {}
        titled = [common.titled(tr(OF_A_SERVER[leaf].title), line) for leaf, line in self.lines.items()]
        hint = tr("One NAME=value to a line. {example} stands for a key from Settings › Keys.", example="${NAME}")
        save = partial(controller.run, self._save, lambda _: self.accept(), self.error.say)
        saver = common.button(tr("Save"), save, "primary")
        saver.setDefault(True)
        buttons = common.row(common.button(tr("Cancel"), self.reject), None, saver)
        fields = (
            common.titled(tr("Name"), self.name),
            common.titled(tr("Command or address"), self.target),
            common.titled(tr("Environment variables, or headers for an address"), self.pairs),
            common.paragraph(hint, "small"),
            common.row(*titled[:2]),
            common.row(*titled[2:]),
        )
        self.lay_out(self.heading, *fields, self.trusted, self.error, buttons, gap=10)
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

    def _save(self, actions: Actions) -> None:
        changed = {leaf: value or None for leaf, value in self._typed().items() if value != self._shown.get(leaf)}
        self.saved = toolsets.put_server(actions, self.name.text().strip(), changed, not self._shown)


def _value(server: Server, leaf: str) -> Any:
    return getattr(server, leaf.removeprefix("tools."))
