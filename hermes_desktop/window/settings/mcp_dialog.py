"""The editor of one MCP server."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from agent.actions.cards import Actions
from agent.config import mcp_servers, option_index
from agent.config.mcp_servers import Server
from agent.config.options import parsers
from agent.config.options.mcp import OF_A_SERVER
from agent.tools import toolsets
from board.errors import BadInput
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import tr

_CLIENT = ("oauth.client_id", "oauth.client_secret", "oauth.scope")
_LINES = ("timeout", "connect_timeout", "tools.include", "tools.exclude", *_CLIENT)
_ADDRESS = ("http://", "https://")


class ServerDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, server: Server | None, parent: QWidget) -> None:
        super().__init__(parent, tr("MCP server"))
        self.saved = server
        self.name = QLineEdit(server.name if server else "", placeholderText=tr("One word"))
        self.name.setEnabled(server is None)
        self.target = QLineEdit(server.target if server else "", placeholderText="uvx mcp-server-time")
        self.pairs = QPlainTextEdit(option_index.shown(server and (server.headers if server.url else server.env)))
        self.pairs.setFixedHeight(70)
        self.pairs.setTabChangesFocus(True)
        shown = {leaf: option_index.shown(server and server.value(leaf)) for leaf in _LINES}
        self.lines = {leaf: QLineEdit(shown[leaf], placeholderText=tr(OF_A_SERVER[leaf].help)) for leaf in _LINES}
        self.lines["oauth.client_secret"].setEchoMode(QLineEdit.EchoMode.Password)
        self.trusted = common.check_box(tr(OF_A_SERVER["trusted"].title), bool(server and server.trusted))
        self.error = common.Message()
        self._shown = self._typed() if server else {}
        titled = [common.titled(tr(OF_A_SERVER[leaf].title), line) for leaf, line in self.lines.items()]
        hint = tr("One NAME=value to a line. {example} stands for a key from Settings › Keys.", example="${NAME}")
        when = tr(
            "Most servers sign you in without these. If one needs a client, register it with the redirect URI {uri}",
            uri=mcp_servers.redirect_uri(server.oauth_redirect_port if server else None),
        )
        about = common.paragraph(when, "small")
        about.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._client = common.frame("", common.stack(common.row(*titled[4:]), about, gap=10))
        self.target.textChanged.connect(self._follow_target)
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
            common.row(*titled[2:4]),
            self._client,
        )
        self.lay_out(self.heading, *fields, self.trusted, self.error, buttons, gap=10)
        self.setMinimumWidth(540)
        self._follow_target()

    def _follow_target(self) -> None:
        is_address = self.target.text().strip().startswith(_ADDRESS)
        self._client.setVisible(is_address)
        self.pairs.setPlaceholderText(OF_A_SERVER["headers" if is_address else "env"].help)

    def _typed(self) -> dict[str, Any]:
        typed: dict[str, Any] = dict.fromkeys(("command", "args", "env", "url", "headers"))
        target, pairs = self.target.text().strip(), self.pairs.toPlainText().strip() or None
        if target.startswith(_ADDRESS):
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
