import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractSlider, QApplication, QWidget

from board.cards import Verdict
from hermes_desktop.window.card.activity import MOST, PAGE, SLICE
from hermes_desktop.window.widgets.text_view import SHOWN, TextView
from tests.support import long_run


@pytest.fixture
def run(ui, act, store):
    with long_run.running(store, act.add("Long", ready=True).id) as made:
        yield made


@pytest.fixture
def settle(ui, qtbot):
    def settled():
        ui.window.controller.feed.read()
        for _ in range(6):  # Each level of a layout takes a turn of the event loop.
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    return settled


@pytest.fixture
def story(ui, run, settle):
    run.go_on(30)
    ui.window.open_card(run.journal.card_id)
    settle()
    return ui.panel.activity


def steps(story):
    return [int(each.text.split()[1][:-1]) for each in story.entries if isinstance(each, TextView)]


def height_of(story, part):
    return part.y() - story.verticalScrollBar().value()


def select(view, words):
    view.setTextCursor(view.document().find(words))
    assert view.textCursor().selectedText() == words


def test_a_long_run_is_followed_without_piling_up_widgets(story, run, settle):
    for burst in [15] * 8 + [100]:
        run.go_on(burst)
        settle()
        assert steps(story) == list(range(steps(story)[0], run.steps + 1))
        assert len(story.entries) <= MOST and len(story.findChildren(QWidget)) < MOST * 8
        assert story.verticalScrollBar().value() == story.verticalScrollBar().maximum() > 0


def test_a_reader_keeps_their_place_selection_and_comment(ui, story, run, settle, qtbot):
    story.verticalScrollBar().setValue(300)
    view = next(each for each in story.entries if isinstance(each, TextView) and height_of(story, each) > 0)
    select(view, "run the tests")
    qtbot.keyClicks(ui.panel.composer, "half typ")
    place = height_of(story, view)
    next(iter(story.calls.values())).toggle()  # What is above the view grows.
    for _ in range(4):
        run.go_on(40)
        run.stream("More")
        settle()
    assert height_of(story, view) == place and view.textCursor().selectedText() == "run the tests"
    assert ui.panel.composer.toPlainText() == "half typ" and len(story.entries) <= MOST + PAGE
    ui.press("Go to the latest")
    settle()
    assert steps(story)[-1] == run.steps and story.follows


def test_a_selection_in_streaming_text_outlasts_the_run(story, run, settle):
    pieces = ["🙂 **One two three", "** four.\n\n", "More words. " * (SHOWN // 16), "The end."]
    run.stream(pieces[0])
    settle()
    view = story.streaming
    select(view, "two three")
    place = height_of(story, view)
    for piece in pieces[1:]:
        run.stream(piece)
        settle()
        assert (view.textCursor().selectedText(), height_of(story, view)) == ("two three", place)
    assert view.toPlainText().endswith("The end.")
    run.say("".join(pieces))
    settle()
    assert view.isVisible() and (view.textCursor().selectedText(), height_of(story, view)) == ("two three", place)
    run.journal.submit("".join(pieces), Verdict())
    settle()
    assert view.isVisible() and view.textCursor().selectedText() == "two three"


def test_a_selection_in_live_output_outlasts_the_command(story, run, settle):
    call = run.start("Now")
    run.stream("first line\n", call.id)
    settle()
    details = story.calls[call.id].details
    select(details, "first line")
    run.stream("second line\n", call.id)
    settle()
    run.journal.finish(call, "Exit 0\nfirst line\nsecond line", "Ran it")
    settle()
    assert details.isVisible() and details.textCursor().selectedText() == "first line"


def test_paging_reaches_every_step_and_holds_the_view(ui, story, run, settle):
    run.go_on(100)
    settle()
    for button, edge, end in ((story.earlier, 0, 1), (story.later, -1, run.steps)):
        while button.isVisible():
            story.ensureWidgetVisible(button)
            part = story.entries[edge]
            place = height_of(story, part)
            button.click()
            ui.wait(lambda: not story.is_paging, 5)
            settle()
            assert height_of(story, part) == place or not button.isVisible()
            assert len(story.entries) <= MOST and steps(story) == list(range(steps(story)[0], steps(story)[-1] + 1))
        assert steps(story)[edge] == end
    story.reveal(7)
    settle()
    assert story.calls[7].details.text.endswith("7 passed") and 0 <= height_of(story, story.calls[7]) <= 60


def test_a_page_comes_a_slice_at_a_time_unless_the_reader_goes_elsewhere(ui, story, run, settle):
    run.go_on(100)
    settle()
    first, a_slice, a_page = steps(story)[0], SLICE // 3, PAGE // 3
    story.earlier.click()
    assert steps(story)[0] == first - a_slice
    ui.wait(lambda: not story.is_paging, 5)
    assert steps(story)[0] == first - a_page
    story.earlier.click()
    story.reveal(7)
    assert not story.is_paging and steps(story) == list(range(8, 8 + a_page))


def test_scrolling_up_brings_earlier_steps(ui, story, settle):
    first = steps(story)[0]
    story.verticalScrollBar().triggerAction(QAbstractSlider.SliderAction.SliderToMinimum)
    part = story.entries[0]
    place = height_of(story, part)
    ui.wait(lambda: steps(story)[0] < first, 5)
    settle()
    assert height_of(story, part) == place


def test_by_keyboard(ui, story, settle, qtbot):
    def press(key):
        qtbot.keyClick(ui.window.focusWidget(), key)
        settle()

    bar = story.verticalScrollBar()
    story.setFocus()
    press(Qt.Key.Key_PageUp)
    assert bar.value() < bar.maximum()
    press(Qt.Key.Key_End)
    for _ in range(25):  # Past the first page.
        press(Qt.Key.Key_Left)
    row = story.calls[6]
    assert ui.window.focusWidget() is row and 0 <= height_of(story, row) < story.height()
    press(Qt.Key.Key_Return)
    press(Qt.Key.Key_Down)
    assert row.details.isVisible() and row.details.verticalScrollBar().value() > 0
