"""Adding MCP servers by pasting their JSON."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from agent.actions.cards import Actions
from agent.tools import mcp_import
from board.translatable import Text
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import sentence, tr

_EXAMPLE = '{"mcpServers": {"time": {"command": "uvx", "args": ["mcp-server-time"]}}}'


class PasteDialog(dialogs.Dialog):
    added = Signal(object)  # A server.

    def __init__(self, controller: BoardController, parent: QWidget) -> None:
        super().__init__(parent, tr("Paste MCP servers"))
        about = common.paragraph(
            tr("Paste the JSON from a server's README, Claude, Cursor, VS Code or Cline."), "muted"
        )
        self.snippet = common.named(QPlainTextEdit(placeholderText=_EXAMPLE), tr("Paste MCP servers"))
        self.snippet.setTabChangesFocus(True)
        self.error = common.Message()
        adder = common.button(tr("Add"), partial(controller.run, self._add, self._show, self.error.say), "primary")
        buttons = common.row(common.button(tr("Cancel"), self.reject), None, adder)
        self.lay_out(self.heading, about, self.snippet, self.error, buttons, gap=10)
        self.resize(600, 420)

    def _add(self, actions: Actions) -> mcp_import.Imported:
        return mcp_import.add_servers(actions, self.snippet.toPlainText(), Text("The pasted text"))

    def _show(self, imported: mcp_import.Imported) -> None:
        for server in imported.added:
            self.added.emit(server)
        self.error.say("\n".join(map(sentence, imported.refusals)))
        if not imported.refusals:
            self.accept()
