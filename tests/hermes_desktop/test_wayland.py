"""The real app under a real Wayland compositor, with no XWayland."""

import os

import pytest

from board import cards
from board.statuses import Status
from tests.support import screen, wayland
from tests.support.waiting import eventually

A_CARD, END_OF_BACKLOG, READY = (300, 200), (300, 965), (660, 400)
MIDDLE_OF_BACKLOG, TRAY = (220, 300, 420, 600), (1890, 1050, 1920, 1080)


@pytest.fixture
def sway():
    if missing := screen.missing(*wayland.PROGRAMS):
        assert not os.environ.get("CI"), "CI must have a Wayland compositor."
        pytest.skip(f"Wayland needs {', '.join(missing)}.")
    with wayland.running() as started:
        yield started


def test_cards_are_dragged_and_the_tray_brings_the_window_back(sway, spawn, model, act, store, home):
    def backlog():
        return [card.id for card in cards.column(store, 1, Status.BACKLOG, 100)]

    def keeps_scrolling():
        seen.add(sway.picture(MIDDLE_OF_BACKLOG).tobytes())
        return len(seen) > 4

    def has_focus():
        return (window := sway.window()) and window["focused"]

    for number in range(60):
        act.add(f"Card {number}")
    sway.start("swaybar", "--bar_id", "tray")
    app = spawn(env=sway.env)
    window = eventually(sway.window)
    assert (window["shell"], window["app_id"]) == ("xdg_shell", "hermes-desktop")
    eventually(lambda: sway.has_blue(TRAY))
    eventually(lambda: min(sway.picture().getpixel((2, 2))) > 200)  # It has been drawn at its full size.

    sway.hold(A_CARD, READY)
    sway.release()
    eventually(lambda: len(backlog()) == 59)
    before, seen = backlog(), set()
    sway.hold(A_CARD, END_OF_BACKLOG)
    eventually(keeps_scrolling)
    sway.release()
    eventually(lambda: backlog() != before)

    sway.ask("kill")  # Asks the window to close.
    eventually(lambda: not sway.window())
    sway.click(1905, 1065)
    eventually(has_focus)
    sway.ask("workspace 2")  # The bar gives no activation token with which to raise it from there.
    sway.click(1905, 1065)
    eventually(has_focus)
    sway.xdotool("sleep", 0.3, "key", "ctrl+q")
    assert app.wait(20) == 0 and not (home.root / "logs" / "window.log").exists()
