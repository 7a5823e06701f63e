import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from agent.config import config_file
from tests.support import screen
from tests.support.scripted import call, results

WINDOW = """
from PySide6.QtWidgets import QApplication, QLineEdit
app, field = QApplication([]), QLineEdit(styleSheet="background: red")
field.setGeometry(0, 0, 400, 200)
field.returnPressed.connect(lambda: (print(field.text(), flush=True), app.quit()))
field.show()
field.activateWindow()
app.processEvents()
print(flush=True)
app.exec()
"""


def test_each_action_is_asked_for_and_then_reaches_a_real_window(use, act, work, model, home, monkeypatch):
    if screen.missing():
        assert not os.environ.get("CI"), "CI must have a real screen."
        pytest.skip("It needs Xvfb.")
    config_file.change(home, {"profiles.ops.unasked": "computer_use"})
    steps = [
        call("computer_use", action="click", coordinate=[9000, 0]),
        call("computer_use", action="type", coordinate=[100, 50], text="Hello, World"),
        call("computer_use", action="scroll", text="sideways"),
        call("computer_use", action="key", text="+"),
        call("computer_use", action="screenshot"),
        call("computer_use", action="key", text="Return"),
    ]
    with screen.xvfb() as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        with subprocess.Popen([sys.executable, "-c", WINDOW], stdout=subprocess.PIPE, text=True) as window:
            try:
                window.stdout.readline()
                use("computer_use", *steps, profile="ops")
                card = use.card
                for _ in steps:
                    assert card.wait.detail.startswith("computer_use {")
                    card = work(act.approve(card.id))
                assert window.communicate(timeout=10)[0] == "Hello, World+\n"
            finally:
                window.kill()
    assert "left or right" in results(model.requests[-1])[2]
    [shot] = Path(card.workspace).glob("media/*.png")
    assert "within 1568 x 882" in results(model.requests[-1])[0] and Image.open(shot).getpixel((200, 20)) == (255, 0, 0)
