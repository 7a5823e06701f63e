"""How long the Changes tab keeps a person waiting, with a diff of 50,000 lines.

    python -m benchmarks.diff [--lines N] [--files N] [--profile]

It runs the real tab under Xvfb, at 1600 by 900. The figures are how late a 4 ms timer ran, as in `benchmarks.window`.
"""

import argparse
import os
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QApplication

from agent.actions.cards import Actions
from agent.workspace.checkpoints import contents
from benchmarks.window import measure, wait
from board import cards
from board.cards import CardSummary
from board.db.store import Store
from board.home import Home
from board.runs import edits
from hermes_desktop.window import garbage_collection
from hermes_desktop.window.card.changes_tab import Changes
from hermes_desktop.window.window_factory import create_window
from tests.support import screen

FUNCTION = '''def handle_{number}(event: Event, tries: int = {tries}) -> Receipt:
    """Deliver event {number},
    and say how it went."""
    body = event.to_json(indent={tries})  # It is signed as it is sent.
    reply = post("https://example.invalid/{number}", body, timeout={tries} * 1.5)
    if reply.status >= 500 and tries > {tries}:
        raise Undeliverable(event.id, "after {tries} tries")
    return Receipt(reply.status, {number})

'''
CHANGED_IN_EACH = 10  # Five lines are taken out, and five put in.


def fill(store: Store, lines: int, files: int) -> CardSummary:
    def version(first: int, tries: int) -> edits.Entry:
        numbers = range(first, first + each)
        data = "".join(FUNCTION.format(number=number, tries=tries) for number in numbers).encode()
        return edits.Entry("file", 0o644, contents.keep(store.home, data), len(data))

    each, card = lines // CHANGED_IN_EACH // files, Actions(store).add("A large change").id
    changes: edits.Changes = {
        f"package_{at // 20}/module_{at}.py": (version(at * each, 3), version(at * each, 5)) for at in range(files)
    }
    with store.write():
        store.update("cards", card, workspace="folder")
        edits.add(store, card, None, "folder", changes)
    return cards.summary(store, card)


class Scenes:
    """Each public method is one, in this order."""

    def __init__(self, tab: Changes, card: CardSummary) -> None:
        self._tab, self._card, self._bar = tab, card, tab.view.verticalScrollBar()

    def idle(self) -> str:
        wait(1000)
        return "the machine's own noise"

    def open(self) -> str:
        started = time.perf_counter()
        self._tab.show_for(self._card)
        while not self._tab.files:
            wait(10)
        seconds, changed = time.perf_counter() - started, sum(file.added + file.removed for file in self._tab.files)
        wait(500)
        return f"{changed:,} changed lines, shown after {seconds:.1f} s"

    def wheel(self) -> str:
        return self._scroll([self._bar.value() + 3 * self._bar.singleStep() * step for step in range(300)])

    def jump(self) -> str:
        return self._scroll(random.Random(0).sample(range(self._bar.maximum()), 200))

    def switch(self) -> str:
        for index in (1, 0) * 3:
            self._tab.mode.setCurrentIndex(index)
            self._tab.mode.activated.emit(index)
            wait(200)
        return "between split and unified, 6 times"

    def _scroll(self, places: list[int]) -> str:
        started = time.thread_time()
        for place in places:
            self._bar.setValue(place)
            wait(16)
        return f"{1000 * (time.thread_time() - started) / len(places):.1f} ms of the window's processor time for a step"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=50_000, help="that are taken out or put in")
    parser.add_argument("--files", type=int, default=1)
    parser.add_argument("--profile", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(Store(Home(Path(folder)))) as store, screen.xvfb() as display:
        card = fill(store, given.lines, given.files)
        os.environ.update(DISPLAY=display, QT_QPA_PLATFORM="xcb")
        app = QApplication([])
        window = create_window(store)
        tab = Changes(window.controller)
        tab.setGeometry(0, 0, 1600, 900)
        tab.show()
        wait(500)
        garbage_collection.take_over(app)
        scenes = Scenes(tab, card)
        print(f"{'Delay, ms':<12}{'median':>8}{'99%':>8}{'worst':>8}")
        for name in (name for name in vars(Scenes) if not name.startswith("_")):
            measure(name, getattr(scenes, name), given.profile)
        tab.close()
        window.close()
        app.shutdown()


if __name__ == "__main__":
    main()
