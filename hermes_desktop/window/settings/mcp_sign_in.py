"""One sign-in to an MCP server that is under way: it opens the browser, and can be cancelled."""

import asyncio
import threading

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication

from agent.config.mcp_servers import Server
from board.home import Home
from hermes_desktop.wording.language import tr

POLL = 0.05  # Seconds between looks at whether it was cancelled.


class SignInAttempt(QObject):
    changed = Signal()
    _address_known = Signal(str)

    def __init__(self, home: Home, server: Server) -> None:
        super().__init__()
        self._home, self._server, self._cancelled = home, server, threading.Event()
        self.address, self.progress = "", tr("Asking the server…")
        self._address_known.connect(self._open)

    def run(self) -> Server | None:
        """It blocks, so it is for a thread. Returns the server as it is afterwards, or None if it was cancelled."""
        return asyncio.run(self._until_cancelled())

    def cancel(self) -> None:
        self._cancelled.set()

    def copy_address(self) -> None:
        QGuiApplication.clipboard().setText(self.address)

    async def _until_cancelled(self) -> Server | None:
        from agent.tools.integrations import mcp_oauth

        signing_in = asyncio.create_task(mcp_oauth.sign_in(self._home, self._server, self._address_known.emit))
        while not (signing_in.done() or self._cancelled.is_set()):
            await asyncio.wait([signing_in], timeout=POLL)
        return signing_in.result() if signing_in.done() else None  # `asyncio.run` cancels what is left.

    def _open(self, address: str) -> None:
        if self._cancelled.is_set():
            return
        self.address = address
        if QDesktopServices.openUrl(QUrl(address)):
            self.progress = tr("Finish signing in in your browser…")
        else:
            self.copy_address()
            self.progress = tr("No browser could be opened. The sign-in address is copied; paste it into one.")
        self.changed.emit()
