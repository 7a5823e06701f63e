from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QPushButton

from hermes_desktop.window.card.activity_media import MediaRow, Picture


def test_a_picture_shows_shrunk_and_opens(qtbot, tmp_path, monkeypatch):
    Image.new("RGB", (2800, 1400), "red").save(path := tmp_path / "fox.png")
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()) or True)
    qtbot.addWidget(row := MediaRow(str(path), "image/png"))
    qtbot.waitUntil(lambda: row.findChild(Picture).pixmap().size() == QSize(340, 170))
    row.findChild(QPushButton).click()
    assert opened == [str(path)]


def test_a_sound_plays_until_it_is_stopped(qtbot, tmp_path, monkeypatch):
    (player := tmp_path / "afplay").write_text('#!/bin/sh\necho played > "$1"; exec /bin/sleep 60')
    player.chmod(0o755)
    (sound := tmp_path / "speech.wav").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    qtbot.addWidget(row := MediaRow(str(sound), "audio/x-wav"))
    row.button.click()
    qtbot.waitUntil(lambda: sound.read_text() == "played\n" and row.button.text() == "Stop")
    row.button.click()
    assert row.button.text() == "Play"
