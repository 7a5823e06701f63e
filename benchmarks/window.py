"""How long the window keeps a person waiting, with many cards and a card of many steps.

    python -m benchmarks.window [--cards N] [--steps N] [--only SCENE] [--profile]

It runs the real window under Xvfb, with xdotool's pointer and keys. A timer asks to run every 4 ms, and the figures
are how late it was. Another process writes the streaming run, as an engine would.
"""

import argparse
import cProfile
import multiprocessing
import os
import pstats
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from agent.actions.cards import Actions
from benchmarks import large_board
from board import cards
from board.db.store import Store
from board.home import Home
from board.search import insights
from board.statuses import Status
from hermes_desktop.window import garbage_collection
from hermes_desktop.window.card.activity import Activity
from hermes_desktop.window.main_window import MainWindow
from hermes_desktop.window.window_factory import create_window
from tests.support import long_run, screen

TICK_MS = 4
TYPED = "the quick brown fox jumps over the lazy dog " * 2


def stream(folder: Path, card: int, steps: int) -> None:
    """About 50 steps a second, far more than a model makes; now and then, a long reply in pieces."""
    with closing(Store(Home(folder))) as store:
        Actions(store).move(card, Status.READY)
        with long_run.running(store, card) as run:
            for step in range(steps):
                if step % 1000 == 0:
                    for _ in range(40):
                        run.stream("A **long** reply, with `code` and more words in it. " * 5 + "\n\n")
                        time.sleep(0.1)
                run.go_on()
                time.sleep(0.02)


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def point(widget: QWidget, y: int) -> QPoint:
    return widget.mapToGlobal(QPoint(40, y))


class Scenes:
    """Each public method is one, in this order."""

    def __init__(self, window: MainWindow, card: int, steps: int) -> None:
        self._window, self._card, self._steps = window, card, steps
        self._backlog = window.columns.by_status[Status.BACKLOG].list

    def idle(self) -> str:
        wait(1000)
        return "the machine's own noise"

    def scroll(self) -> str:
        bar = self._backlog.verticalScrollBar()
        for _ in range(400):
            bar.triggerAction(bar.SliderAction.SliderPageStepAdd)
            wait(16)
        at = point(self._backlog, 100)
        screen.xdotool("mousemove", at.x(), at.y(), "click", "--repeat", 60, "--delay", 16, 5)
        return f"down to row {self._backlog.cards.skip + self._backlog.indexAt(QPoint(40, 40)).row():,}"

    def drag(self) -> str:
        done, store = self._window.columns.by_status[Status.DONE].list, self._window.controller.store
        before = cards.counts(store)[1, Status.DONE]
        for _ in range(4):
            box = self._backlog.visualRect(self._backlog.indexAt(QPoint(40, 200)))
            screen.drag(point(self._backlog.viewport(), (box.top() or 186) + 14), point(done, 100))
            wait(200)
        return f"{cards.counts(store)[1, Status.DONE] - before} of 4 moved"

    def quick_add(self) -> str:
        store = self._window.controller.store
        before = cards.counts(store)[1, Status.BACKLOG]
        self._window.columns.quick_add.begin()
        screen.xdotool("type", "--delay", 30, "a quick new card\r" * 4)
        wait(200)
        return f"{cards.counts(store)[1, Status.BACKLOG] - before} of 4 added"

    def open(self) -> str:
        for card in (None, self._card) * 3:
            self._window.open_card(card)
            wait(300)
        return "3 times"

    def comment(self) -> str:
        composer = self._window.panel.composer
        self._story()
        composer.clear()
        composer.setFocus()
        screen.xdotool("type", "--delay", 30, TYPED)
        wait(100)
        return f"{len(composer.toPlainText())} of {len(TYPED)} keys arrived"

    def wheel_back(self) -> str:
        story = self._story()
        at, first = point(story, 100), min(story.calls)
        screen.xdotool("mousemove", at.x(), at.y(), "click", "--repeat", 300, "--delay", 16, 4)
        return f"{first - min(story.calls)} earlier steps came"

    def page_back(self) -> str:
        story, pages = self._story(), 0
        while story.earlier.isVisible():
            story.verticalScrollBar().setValue(0)
            story.earlier.click()
            pages += 1
            wait(30)
            while story.is_paging:
                wait(10)
        return f"{pages} pages"

    def stream(self) -> str:
        self._window.open_card(None)  # It opens again at its end.
        story, most = self._story(), 0
        arguments = (self._window.controller.store.home.state.parent, self._card, self._steps)
        writer = multiprocessing.get_context("spawn").Process(target=stream, args=arguments)
        writer.start()
        wait(2000)
        typed = self.comment()
        while writer.is_alive():
            wait(500)
            most = max(most, len(story.entries))
        return f"{self._steps:,} steps, at most {most} entries; {typed}"

    def insights(self) -> str:
        found, started = [], time.perf_counter()
        self._window.controller.run(lambda actions: insights.report(actions.store, 90), found.append, background=True)
        while not found:
            wait(10)
        return f"counted in {time.perf_counter() - started:.2f} s"

    def _story(self) -> Activity:
        if not self._window.panel.activity:
            self._window.open_card(self._card)
            wait(100)
        assert self._window.panel.activity
        return self._window.panel.activity


@contextmanager
def delays() -> Iterator[list[float]]:
    """Yields a list that gets, at the end, how many milliseconds late each tick was, the least first."""
    ticks, late = [time.perf_counter()], list[float]()
    timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    yield late
    wait(2 * TICK_MS)
    timer.stop()
    late += sorted(max(0, (after - before) * 1000 - TICK_MS) for before, after in pairwise(ticks))


def measure(name: str, scene: Callable[[], str], profiles: bool) -> None:
    with delays() as late, cProfile.Profile() if profiles else nullcontext() as profile:
        note = scene()
    figures = "".join(f"{late[int(share * (len(late) - 1))]:8.1f}" for share in (0.5, 0.99, 1))
    print(f"{name:<12}{figures}  {note}", flush=True)
    if profile:
        pstats.Stats(profile).strip_dirs().sort_stats("cumulative").print_stats(25)


def main() -> None:
    names = [name for name in vars(Scenes) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=10_000)
    parser.add_argument("--steps", type=int, default=5_000, help="of the long card; it then streams two fifths more")
    parser.add_argument("--only", choices=names, action="append")
    parser.add_argument("--profile", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(Store(Home(Path(folder)))) as store, screen.xvfb() as display:
        large_board.fill(store, given.cards)
        card = large_board.add_long_card(store, given.steps)
        os.environ.update(DISPLAY=display, QT_QPA_PLATFORM="xcb")
        app = QApplication([])
        window = create_window(store)
        window.setGeometry(0, 0, 1600, 900)
        window.show()
        window.activateWindow()
        garbage_collection.take_over(app)
        window.panel.hide()  # The app makes it just after its first paint.
        wait(500)
        scenes = Scenes(window, card, given.steps * 2 // 5)
        print(f"{'Delay, ms':<12}{'median':>8}{'99%':>8}{'worst':>8}")
        for name in given.only or names:
            measure(name, getattr(scenes, name), given.profile)
        window.close()
        app.shutdown()


if __name__ == "__main__":
    main()
