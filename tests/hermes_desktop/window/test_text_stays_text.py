"""HTML, `file:` images and `javascript:` links are shown as they were written, wherever they come from."""

import html
import shutil

import pytest
from jeepney import new_method_return
from PySide6 import QtGui
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QImage, QTextCursor, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QMenu,
    QTabWidget,
    QTextEdit,
    QToolTip,
    QWidget,
)

from board import cards
from board.cards import PlanItem, Verdict, Wait, boards
from board.cards.messages import Call
from board.statuses import Status
from hermes_desktop.window.pages import PAGES
from hermes_desktop.window.tray import notifier
from hermes_desktop.window.tray.tray import Tray
from hermes_desktop.window.widgets.text_view import TextView
from tests.support import bus, history, lessons, long_run

INK = QColor("#ff00fe")  # The picture's, and nothing else's.
TAG = "<b>zq&x</b>"  # Its word is found in no other text.
LINKS = [
    "[click](javascript:alert(1))",
    "[](javascript:alert(1))",
    "<javascript:alert(1)>",
    '<a href="javascript:alert(1)">click</a>',
    "<script>alert(1)</script>",
    "<!-- unseen -->",
]


@pytest.fixture
def picture(qapp, tmp_path):
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill(INK)
    assert image.save(str(tmp_path / "p.png"))
    return (tmp_path / "p.png").as_uri()


@pytest.fixture
def nasty(picture):
    return [TAG, f'<img src="{picture}">', f"![alt]({picture})", f"![]({picture})", f"[open]({picture})", *LINKS]


@pytest.fixture
def notified(monkeypatch):
    """The headings and bodies sent to a notification service that takes markup."""
    if not shutil.which("dbus-daemon"):
        pytest.skip("A private bus needs dbus-daemon.")

    def answer(connection, method, message):
        if method.endswith(".Notify"):
            found.append(message.body[3:5])
        reply = ("u", (len(found),)) if method.endswith(".Notify") else ("as", (["body", "body-markup"],))
        connection.send(new_method_return(message, *reply))

    found = []
    monkeypatch.setattr(notifier, "GATHER", 0.05)
    with bus.private() as address, bus.service(address, "org.freedesktop.Notifications", answer):
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        yield found


def formats(document):
    block = document.begin()
    while block.isValid():
        yield from (span.format.toCharFormat() for span in block.textFormats())
        block = block.next()


def as_shown(text, form=Qt.TextFormat.AutoText):
    if form == Qt.TextFormat.RichText or (form == Qt.TextFormat.AutoText and QtGui.Qt.mightBeRichText(text)):
        assert "<img" not in text and "<a " not in text, text
        return QTextDocumentFragment.fromHtml(text).toPlainText()
    return text


def has_ink(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    return bytes(INK.getRgb()[:3]) * 8 in bytes(image.constBits())


def words_of(widget):
    if isinstance(widget, QLabel):
        return [as_shown(widget.text(), widget.textFormat())]
    if isinstance(widget, QTextEdit):
        for style in formats(widget.document()):
            assert not style.isImageFormat() and not style.isAnchor(), widget.toPlainText()
        return [widget.toPlainText()]
    marked = [each.text() for each in widget.actions()] if isinstance(widget, QMenu) else []
    marked += [widget.text()] if isinstance(widget, QAbstractButton) else []
    return ["&".join(part.replace("&", "") for part in each.split("&&")) for each in marked]


def tips_of(widget):
    tips = [widget.toolTip()]
    if isinstance(widget, QAbstractItemView):
        for at in (QPoint(40, y) for y in range(14, 200, 30)):
            port = widget.viewport()
            QApplication.sendEvent(port, QHelpEvent(QHelpEvent.Type.ToolTip, at, port.mapToGlobal(at)))
            tips.append(QToolTip.text())
    return list(map(as_shown, tips))


class Sweep:
    def __init__(self, window, qtbot):
        self._window, self._qtbot = window, qtbot

    def look(self):
        """Everything on screen, with its tooltips and menus. Returns what it says."""
        self._qtbot.wait(30)
        said = []
        # Qt deletes the label of one tooltip when it shows the next.
        for widget in [each for each in self._window.findChildren(QWidget) if not each.inherits("QTipLabel")]:
            if isinstance(widget, QMenu):
                widget.aboutToShow.emit()
            if widget.isVisible() or isinstance(widget, QMenu):
                for text in words_of(widget) + tips_of(widget):
                    assert "zq" not in text or "<b>zq&x" in text or text.endswith("…"), (widget, text)
                    said.append(text)
        assert not any(has_ink(each) for each in QApplication.topLevelWidgets() if each.isVisible())
        return "\n".join(said)

    def tabs(self):
        said = self.look()
        for tabs in (each for each in self._window.findChildren(QTabWidget) if each.isVisible()):
            for number in filter(tabs.isTabVisible, range(1, tabs.count())):
                tabs.setCurrentIndex(number)
                said += self.look()
        return said


def test_markdown_shows_each_as_its_text(nasty, qtbot, opened):
    for each in nasty:
        for text in (each, f"Before {each} after"):
            view = TextView(text, markdown=True)
            assert words_of(view) == [text]
    view = TextView("[a *b* c][1] ![d][2]\n\n[1]: javascript:x\n[2]: file:///p.png", markdown=True)
    assert words_of(view) == ["[a b c](javascript:x) ![d](file:///p.png)"]


def test_a_web_link_opens_and_its_tooltip_is_its_address(picture, qtbot, opened):
    view = TextView(
        f"[the docs](https://example.org/?a&lt '<img src=\"{picture}\">') [no](javascript:x)", markdown=True
    )
    qtbot.addWidget(view)
    view.show()
    assert [as_shown(each.toolTip()) for each in formats(view.document()) if each.toolTip()] == [
        "https://example.org/?a&lt"
    ]
    for position in (2, 11):
        cursor = QTextCursor(view.document())
        cursor.setPosition(position)
        qtbot.mouseClick(view.windowHandle(), Qt.MouseButton.LeftButton, pos=view.cursorRect(cursor).center())
    assert opened == ["https://example.org/?a&lt"]


def test_everywhere(notified, ui, act, store, nasty, opened, qtbot):
    window, sweep, text, title = ui.window, Sweep(ui.window, qtbot), "\n\n".join(nasty), " ".join(nasty[:3])
    done, asking = (act.add(title, body=text, labels=[TAG], board=TAG, ready=True) for _ in range(2))
    act.comment(done.id, text)
    with long_run.running(store, done.id) as run:
        run.journal.set_plan([PlanItem("1", title, "in_progress")])
        run.journal.finish(run.start(f"{text}\n\nFirst", title), text, title)
        run.journal.note(title)
        run.journal.note_files({TAG: "made"})
        run.say(text)
        run.journal.submit(text, Verdict(title, missing=[title]))
    with long_run.running(store, asking.id) as run:
        run.say("", question := Call("ref", "clarify", "{}"))
        run.journal.wait(question, title, title, Wait("question", choices=[TAG, title]))
    history.spent(store, done.id, 0, TAG, 10, 0, None)
    memory = lessons.remember(act, f"{TAG} {LINKS[0]}", source=done)
    recurring = act.add(title, board=TAG, schedule={"typed": "@daily"})
    window.controller.feed.read()
    window.show_board(boards.named(store, TAG))

    assert TAG in sweep.look()
    for card, status in ((done, Status.REVIEW), (asking, Status.BLOCKED)):
        assert TAG in ui.tile(card)
        port, at = ui.column(status).list.viewport(), ui.at(card)
        QApplication.sendEvent(port, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, port.mapFromGlobal(at), at))
        sweep.look()
        QApplication.activePopupWidget().close()

    window.open_card(done.id)
    assert TAG in sweep.look()
    story = ui.panel.activity
    story.calls[1].toggle()
    comment, words = [each for each in story.entries if each not in story.calls.values()][:2]
    for view in (
        story.body,
        comment.findChild(TextView),
        words,
        story.calls[1].details,
        *ui.panel.result.document.parts,
    ):
        assert all(each in view.toPlainText() for each in nasty)
    assert title in sweep.tabs()
    for card in (asking, memory, recurring):
        window.open_card(card.id)
        assert TAG in sweep.tabs()

    act.approve(memory.id)
    for name in PAGES:
        window.show_page(name)
        page = window.pages[name]
        if name == "Search":
            page.field.setText("zq")
            ui.wait(lambda page=page: page.rows)
        elif name == "Insights":
            ui.wait(lambda page=page: page.report)
        assert TAG in sweep.tabs() or name not in ("Search", "Schedules", "Memory")

    window.controller.toast(title)
    assert title in sweep.look()

    tray = Tray(window)
    try:
        assert TAG in "".join(words_of(tray.icon.menu)) and "<" not in tray.icon.toolTip()
        ui.wait(lambda: notified)
    finally:
        tray.close()
    assert "<" not in notified[0][1] and TAG in html.unescape(notified[0][1])
    assert opened == [] and cards.get(store, done.id).title == title
