"""With the real pointer, under Xvfb."""

from PySide6.QtCore import QPoint, QTimer

from board import cards
from board.statuses import COLUMNS, Status
from tests.support.scripted import Say, call
from tests.support.waiting import is_alive

PLAN = [{"content": "Read", "status": "completed"}, {"content": "Write it", "status": "in_progress"}]


def test_from_backlog_to_ready_with_progress_and_from_review_to_done(ui, mouse, engine, model, store):
    gate = model.hold()
    model.script = [
        call("todo", todos=PLAN),
        Say("On it", [("write_file", {"path": "a", "content": "x"})], gate),
        "Made.",
    ]
    adder = ui.window.columns.quick_add
    mouse.click(adder.opener.mapToGlobal(QPoint(20, 10)))
    ui.window.activateWindow()
    ui.wait(adder.field.hasFocus)
    mouse.xdotool("type", "Write a file")
    mouse.xdotool("key", "Return")
    ui.wait(lambda: ui.titles(Status.BACKLOG) == ["Write a file"])
    card = cards.get(store, 1)
    ui.wait_for(card, Status.BACKLOG)

    mouse.drag(ui.at(card), ui.bottom_of(Status.READY))
    ui.wait_for(card, Status.RUNNING)
    ui.wait(lambda: "1 of 2 · Write it" in ui.tile(card) and "Writing" in ui.tile(card))
    gate.set()
    ui.wait_for(card, Status.REVIEW)
    assert "1 file" in ui.tile(card)

    mouse.drag(ui.at(card), ui.bottom_of(Status.DONE))
    ui.wait_for(card, Status.DONE)
    assert cards.get(store, card.id).status is Status.DONE


def test_within_a_column_with_a_marker_in_the_gap(ui, mouse, act):
    _, second, third = [act.add(title) for title in ("First", "Second", "Third")]
    ui.wait_for(third, Status.BACKLOG)
    marker, seen = ui.column(Status.BACKLOG).marker, []
    looking = QTimer(interval=10)
    looking.timeout.connect(lambda: marker.isVisible() and seen.append(marker.mapToGlobal(QPoint()).y()))
    looking.start()
    target = ui.at(second)
    mouse.drag(ui.at(third), target)
    looking.stop()
    ui.wait(lambda: ui.titles(Status.BACKLOG) == ["First", "Third", "Second"])
    assert target.y() - 22 <= seen[-1] <= target.y() - 14 and not marker.isVisible()


def test_a_refused_drop_says_why(ui, mouse, act):
    card = act.add("Card")
    ui.wait_for(card, Status.BACKLOG)
    mouse.drag(ui.at(card), ui.bottom_of(Status.REVIEW))
    ui.wait(ui.window.toast.isVisible)
    assert "finished work" in ui.window.toast.text.text() and ui.titles(Status.BACKLOG) == ["Card"]


def test_out_of_running_stops_the_tree(ui, mouse, engine, model, act, folder):
    model.script = [call("terminal", command="sleep 300 & echo $! > pid; wait")]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    ui.wait(lambda: (folder / "pid").exists() and (folder / "pid").read_text())
    ui.wait_for(card, Status.RUNNING)
    mouse.drag(ui.at(card), ui.bottom_of(Status.BACKLOG))
    ui.wait_for(card, Status.BACKLOG)
    ui.wait(lambda: not is_alive(int((folder / "pid").read_text())))


def test_allow_and_answer_on_the_face_and_a_click_to_open(ui, mouse, engine, model, act, folder):
    (folder / "old").mkdir()
    model.script = [call("terminal", command="rm -r old"), call("clarify", question="Go?", choices=["Yes"]), "Done."]
    card = act.add("Card", ready=True, folder=str(folder), in_place=True)
    for choice in ("Allow", "Yes"):
        ui.wait(lambda: ui.titles(Status.BLOCKED) and choice in ui.tile(card))  # noqa: B023
        ui.wait_for(card, Status.BLOCKED)
        mouse.click(ui.at(card, choice))
    ui.wait_for(card, Status.REVIEW)
    assert not (folder / "old").exists() and not ui.panel.isVisible()
    mouse.click(ui.at(card))
    ui.wait(ui.panel.isVisible)


def test_six_columns_fit_at_1280_by_720_with_a_card_open_too(ui, act, qtbot):
    for card_id in (None, act.add("W" * 1000, labels=["x" * 100]).id):
        ui.window.open_card(card_id)
        qtbot.wait(50)
        assert ui.window.size().toTuple() == (1280, 720)
        assert all(ui.column(each).visibleRegion().boundingRect() == ui.column(each).rect() for each in COLUMNS)
