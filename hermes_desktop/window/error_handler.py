"""An error that nobody foresaw is logged and shown, from whichever thread or task, and the app goes on."""

import asyncio
import logging
import sys
import threading
from types import TracebackType
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from board.errors import Problem
from board.home import Home
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import sentence, tr

log = logging.getLogger(__name__)


def message_of(error: Exception) -> str:
    """In the window's language."""
    return sentence(str(error))


class ErrorHandler(QObject):
    happened = Signal(str, object)  # A sentence, and a Choice.
    _caught = Signal(object)

    def __init__(self, home: Home, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__()
        self._logs, self._last = home.root / "logs", ""
        self._caught.connect(self._tell, Qt.ConnectionType.QueuedConnection)  # Never in the middle of a paint.
        sys.excepthook = self._catch
        threading.excepthook = lambda it: self._catch(it.exc_type, it.exc_value or it.exc_type(), it.exc_traceback)
        loop.set_exception_handler(self._from_a_task)

    def _from_a_task(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if error := context.get("exception"):
            self._catch(type(error), error, error.__traceback__)
        else:
            log.error(context["message"])

    def _catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if repr(error) != self._last:  # One in a timer or a paint comes again and again.
            log.error("Unexpected error in the window", exc_info=(kind, error, trace))
        self._last = repr(error)
        self._caught.emit(error)

    def _tell(self, error: BaseException) -> None:
        unforeseen = tr("Something unexpected went wrong ({error}), and was logged.", error=repr(error)[:200])
        opener = Choice(tr("Open the logs"), lambda: common.open_file(self._logs))
        self.happened.emit(message_of(error) if isinstance(error, Problem) else unforeseen, opener)
