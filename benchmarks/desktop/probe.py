"""The app, with a timer on its event loop: for each line of input, it prints the delays of that many seconds."""

import json
import sys

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from benchmarks.window import delays, wait
from hermes_desktop import cli
from hermes_desktop.window.widgets import ime


def listen(app: QApplication) -> None:
    def answer() -> None:
        seconds = int(sys.stdin.readline())
        with delays() as late:
            wait(1000 * seconds)
        print(json.dumps(late), flush=True)

    QSocketNotifier(0, QSocketNotifier.Type.Read, app).activated.connect(answer)
    guard(app)


guard, ime.guard = ime.guard, listen  # The first step of a start that is handed the application.
sys.exit(cli.main([]))
