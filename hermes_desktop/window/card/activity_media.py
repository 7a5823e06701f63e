"""A picture, sound or video that a tool made, in a card's activity."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QProcess, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QImage, QImageReader, QMouseEvent, QPixmap
from PySide6.QtWidgets import QFrame, QLabel

from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

_LARGEST = QSize(340, 260)
# Programs that play a sound and end, with the types that each can; an empty one stands for all.
_PLAYERS = (
    (("afplay",), ""),
    (("ffplay", "-nodisp", "-autoexit", "-loglevel", "quiet"), ""),
    (("mpv", "--no-video", "--really-quiet"), ""),
    (("pw-play",), "wav"),
    (("paplay",), "wav"),
    (("aplay", "-q"), "wav"),
)
_decoder = ThreadPoolExecutor(1)


class Picture(QLabel):
    clicked = Signal()

    def __init__(self, path: str) -> None:
        super().__init__()
        self.setAccessibleName(tr("Picture {name}", name=Path(path).name))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._decoded = _decoder.submit(_decode, path, self.devicePixelRatioF())
        self._timer = common.timer(self, 30, self._show)  # Not a signal from the thread: the row may be gone by then.
        self._timer.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def _show(self) -> None:
        if self._decoded.done():
            self._timer.stop()
            self.setPixmap(QPixmap.fromImage(self._decoded.result()))


def _decode(path: str, scale: float) -> QImage:
    reader = QImageReader(path)
    reader.setAutoTransform(True)
    size = reader.size()
    reader.setScaledSize(size.scaled(size.boundedTo(_LARGEST * scale), Qt.AspectRatioMode.KeepAspectRatio))
    picture = reader.read()
    picture.setDevicePixelRatio(scale)
    return picture


class MediaRow(QFrame):
    def __init__(self, path: str, mime: str) -> None:
        super().__init__()
        self._path, self._mime = Path(path), mime
        self._name = common.paragraph(self._path.name, "small")
        self._player = QProcess(self)
        self._player.finished.connect(self._ended)
        pictures = [Picture(path)] if mime.startswith("image/") else []
        self.button = common.button(tr("Open") if pictures else tr("Play"), self._pressed)
        self.button.setAccessibleDescription(self._path.name)
        for picture in pictures:
            picture.clicked.connect(self._pressed)
        self.setLayout(common.stack(*pictures, common.row(self._name, self.button, grow=0), margins=(12, 8, 10, 8)))
        common.styled(self, role="bubble")

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _pressed(self) -> None:
        able = (command for command, kind in _PLAYERS if self._mime.startswith("audio/") and kind in self._mime)
        if self._player.state() != QProcess.ProcessState.NotRunning:
            self._stop()
        elif not self._path.is_file():
            self._name.setText(tr("{name} is no longer there.", name=self._path.name))
        elif player := next((command for command in able if shutil.which(command[0])), None):
            self.button.setText(tr("Stop"))
            self._player.start(player[0], [*player[1:], str(self._path)])
        else:
            self._hand_over()

    def _stop(self) -> None:
        self._player.kill()
        self._player.waitForFinished(500)

    def _ended(self, code: int, status: QProcess.ExitStatus) -> None:
        self.button.setText(tr("Play"))
        if code and status == QProcess.ExitStatus.NormalExit:
            self._hand_over()

    def _hand_over(self) -> None:
        if not common.open_file(self._path):
            self._name.setText(tr("No program here opens {name}; install one.", name=self._path.name))
