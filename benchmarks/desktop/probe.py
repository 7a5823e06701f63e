"""The app, with a timer on its event loop.

Each line of input is a number of seconds, or a scene to play on the open card. It prints the delays of that time.
"""

import json
import sys

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from benchmarks.window import Scenes, delays, wait
from hermes_desktop import cli
from hermes_desktop.window.main_window import MainWindow
from hermes_desktop.window.widgets import ime


def listen(app: QApplication) -> None:
    def answer() -> None:
        request = sys.stdin.readline().strip()
        [window] = [widget for widget in app.topLevelWidgets() if isinstance(widget, MainWindow)]
        scenes = Scenes(window, window.columns.selection.opened or 0, steps=0)
        with delays() as late:
            wait(1000 * int(request)) if request.isdigit() else getattr(scenes, request)()
        print(json.dumps(late), flush=True)

    QSocketNotifier(0, QSocketNotifier.Type.Read, app).activated.connect(answer)
    guard(app)


guard, ime.guard = ime.guard, listen  # The first step of a start that is handed the application.
sys.exit(cli.main([]))
