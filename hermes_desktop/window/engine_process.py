"""The window's engine: a child process that ends with the window, and is started again if it dies."""

import os
import sys
import time

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

from board.home import VARIABLE, Home
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr


class EngineProcess(QObject):
    failing = Signal(str)

    def __init__(self, home: Home, parent: QObject) -> None:
        super().__init__(parent)
        self._rentals = home.root / "backends"
        self._began, self._failures = 0.0, 0
        self._again = common.timer(self, 0, self.start, once=True)
        variables = QProcessEnvironment.systemEnvironment()
        variables.insert(VARIABLE, str(home.root))
        self.process = QProcess(self)
        self.process.setProcessEnvironment(variables)
        self.process.setStandardOutputFile(os.devnull)
        self.process.stateChanged.connect(self._changed)

    def start(self) -> None:
        self._began = time.monotonic()
        self.process.blockSignals(False)
        self.process.start(sys.executable, ["-P", "-m", "hermes_desktop", "serve", "--until-input-ends"])

    def stop(self) -> None:
        """Its running cards go back to Ready, to be resumed."""
        self._again.stop()
        self.process.blockSignals(True)
        if self.process.state() != QProcess.ProcessState.NotRunning:
            self.process.closeWriteChannel()
            # A cloud sandbox that is not given time to stop loses its files, and goes on costing money.
            if not self.process.waitForFinished(130_000 if self._rentals.exists() else 8000):
                self.process.kill()
                self.process.waitForFinished(1000)

    def replace_if(self, pid: int | None) -> None:
        """End the child if it is that process. A new one starts, as after any death."""
        if pid == self.process.processId():
            self.process.kill()

    def _changed(self, state: QProcess.ProcessState) -> None:
        if state != QProcess.ProcessState.NotRunning:
            return
        self._failures = self._failures + 1 if time.monotonic() - self._began < 10 else 0
        if self._failures >= 3:
            stderr = bytes(self.process.readAllStandardError().data()).decode(errors="replace").strip()
            last = sentence(stderr.splitlines()[-1]) if stderr else ""
            self.failing.emit(tr("The engine keeps stopping, so no card can run. {reason}", reason=last))
        self._again.start(min(100 * 2**self._failures, 30_000))
