"""The real app, on a desktop with a real tray and a real notification daemon."""

import os
import subprocess
import time

import pytest

from agent.config import config_file
from board import cards
from board.cards import holds
from board.runs import leases
from board.statuses import Status
from tests.support import desktop as desktops
from tests.support import screen
from tests.support.scripted import Say, by_title, call
from tests.support.waiting import eventually

STILL_RUNNING = "Hermes Desktop is still running"


@pytest.fixture
def desktop(tmp_path):
    if missing := screen.missing(*desktops.PROGRAMS):
        assert not os.environ.get("CI"), "CI must have a real tray."
        pytest.skip(f"A real tray needs {', '.join(missing)}.")
    with desktops.running(tmp_path) as started:
        yield started


@pytest.fixture
def launch(desktop, spawn, model, home):
    yield lambda *arguments: spawn(*arguments, env=desktop.env, stderr=subprocess.PIPE)
    log = home.root / "logs" / "window.log"
    assert not log.exists(), log.read_text()


def headings(desktop):
    return [heading for heading, _ in desktop.notifications()]


def choose(desktop, from_the_bottom):
    desktop.click(desktop.find("--class", "trayer"), 16, 16, button=3)
    desktop.run("xdotool", "sleep", 0.3, "key", *["Up"] * from_the_bottom, "Return")


def test_with_the_window_closed_a_recurring_card_runs_and_its_notification_opens_it(desktop, launch, cli, store, model):
    model.script = by_title({"Other": call("clarify", question="Which <b>one</b> & why?")})
    desktop.start_tray()
    app = launch()
    desktop.close_window()
    eventually(lambda: headings(desktop) == [STILL_RUNNING])
    desktop.run("dunstctl", "close-all")

    cli.json("add", "Summarize", "--every", "weekdays at 9am", "--board", "Reports")
    with store.write():
        store.execute("UPDATE schedules SET next_at = ?", time.time())
    eventually(lambda: len(headings(desktop)) == 2)
    [made] = cards.select(store, Status.REVIEW)
    assert headings(desktop)[1] == f"Ready for review: {made.title}" and made.title.startswith("Summarize")
    cli.json("add", "Other", "--ready")
    eventually(lambda: len(headings(desktop)) == 3)
    assert desktop.notifications()[2] == ("Needs you: Other", "Which &lt;b&gt;one&lt;/b&gt; &amp; why?")
    assert not desktop.window()

    desktop.click(eventually(lambda: desktop.find("--class", "Dunst")), 150, 20)  # The older of the two.
    eventually(desktop.is_active)
    desktop.run("xdotool", "windowsize", "--sync", desktop.window(), 1000, 560, "sleep", 0.3)
    desktop.click(desktop.window(), -250, -45)  # A comment goes to whichever card is open.
    desktop.run("xdotool", "type", "Seen\r")
    assert eventually(lambda: store.value("SELECT card_id FROM comments WHERE text = 'Seen'"), 5) == made.id

    desktop.close_window()
    time.sleep(0.6)
    choose(desktop, 1)
    assert app.wait(20) == 0 and len(headings(desktop)) == 3


def test_from_the_tray_a_card_is_added_and_quit_leaves_it_to_resume(desktop, launch, store, model):
    model.script = [Say("Thinking", hold=model.hold())]
    app = launch("--hidden")
    eventually(lambda: leases.living_engines(store))
    desktop.start_tray()  # At login, the tray may come second.
    time.sleep(1)
    choose(desktop, 3)
    eventually(lambda: desktop.is_active("Add a card"), 5)
    desktop.run("xdotool", "type", "Later\rNow")
    desktop.run("xdotool", "key", "ctrl+Return", "Escape")
    eventually(lambda: model.requests)
    assert [(card.title, card.status) for card in cards.select(store)] == [("Later", "backlog"), ("Now", "running")]
    choose(desktop, 2)
    eventually(lambda: holds.is_paused(store), 5)
    assert not desktop.window()
    choose(desktop, 1)
    assert app.wait(20) == 0 and cards.get(store, 2).status is Status.READY and not leases.living_engines(store)


def test_a_second_launch_raises_the_first_and_the_window_returns_when_the_tray_goes(desktop, launch, store):
    tray = desktop.start_tray()
    both = [launch(), launch()]
    eventually(lambda: any(each.poll() == 0 for each in both))
    [first] = [each for each in both if each.poll() is None]
    desktop.close_window()
    assert launch("--hidden").wait(20) == 0 and not desktop.window()
    assert launch().wait(20) == 0
    eventually(desktop.is_active)
    desktop.close_window()
    tray.terminate()
    eventually(desktop.window)
    desktop.close_window()
    assert first.wait(20) == 0


def test_what_came_up_meanwhile_is_told_once_and_a_crash_blocks_no_launch(desktop, launch, act, work, store):
    desktop.start_tray()
    for title in ("One", "Two"):
        act.add(title, ready=True)
    work()
    crashing = launch("--hidden")
    [(heading, text)] = eventually(desktop.notifications)
    assert heading == "2 ready for review" and sorted(text.split()) == ["One", "Two"]
    crashing.kill()
    app = launch()
    eventually(desktop.is_active)
    time.sleep(1.5)
    desktop.run("xdotool", "key", "ctrl+q")
    assert app.wait(20) == 0 and len(desktop.notifications()) == 1


def test_closing_quits_when_the_tray_is_not_wanted(desktop, launch, home):
    config_file.change(home, {"desktop.close_to_tray": False})
    desktop.start_tray()
    app = launch()
    desktop.close_window()
    assert app.wait(20) == 0 and not desktop.notifications()
