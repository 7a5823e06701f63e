"""What the app is given. Every function returns its figures by name."""

import csv
import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from agent.actions.cards import Actions
from benchmarks import large_board
from benchmarks.desktop.stage import APP, App
from benchmarks.engine.contestants import until
from benchmarks.engine.server import Call
from benchmarks.engine.workloads import RESULT, Figures, pss
from board import cards
from board.db.store import Store
from board.home import Home
from board.runs import queue
from board.search import fulltext
from board.statuses import Status
from skills.library import skill_index

BARE = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.resize(1600, 880)
window.show()
app.exec()
"""
# It reports its own peak, as the one that a parent is told includes the parent's size at the launch.
WITH_PEAK = """
from hermes_desktop import cli
status = cli.main()
print(open("/proc/self/status").read())
raise SystemExit(status)
"""
ROOT = Path(__file__).parents[2]
PROBED = ("-c", f"import sys; sys.path.append({str(ROOT)!r}); import benchmarks.desktop.probe")
WRITE: Call = ("write_file", {"path": "notes.txt", "content": RESULT})
BLACK, CARD = "#000000", "#ffffff"
LINE = (200, 600, 180)  # Of pixels, across the Backlog column.


def fill(folder: Path) -> None:
    """10,000 cards."""
    with closing(Store(Home(folder))) as store:
        large_board.fill(store, 10_000)
        fulltext.catch_up(store)


def start(app: App, times: int = 9) -> Figures:
    """From the launch until the screen shows a card, or the bare window; by turns, after one of each to warm up."""

    def launch(arguments: tuple[str, ...], is_painted: Callable[[set[str]], bool]) -> float:
        until(lambda: app.screen.colours(*LINE) == {BLACK})
        began = time.monotonic()
        with app.screen.python(app.store.home.root, *arguments):
            until(lambda: is_painted(app.screen.colours(*LINE)), 60, every=0.003)
            return time.monotonic() - began

    with app.open():
        pass
    pairs = [
        (launch(APP, lambda seen: CARD in seen), launch(("-c", BARE), lambda seen: BLACK not in seen))
        for _ in range(times + 1)
    ][1:]
    return {"ours": statistics.median(each[0] for each in pairs), "bare": statistics.median(each[1] for each in pairs)}


def streaming(app: App, count: int = 50, seconds: int = 20) -> Figures:
    """Each card gets 30 chunks a second, in replies of 100 to 400 that each end in a command."""
    workload = app.talker.script([("terminal", {"command": "echo step"})] * 100, range(100, 400), 1 / 30)
    added = [Actions(app.store).add(f"Streaming card {number}").id for number in range(count)]
    with app.open(added[0], PROBED) as window:
        for card in added:
            Actions(app.store).move(card, Status.READY)
        until(lambda: len(workload.at_step(0)) == count)
        late = _delays(window, str(seconds))
        assert cards.counts(app.store)[1, Status.RUNNING] == count and "step" in workload.last_results[-1]
    return {"most": late[int(0.99 * len(late))], "worst": late[-1]}


def idle(app: App, seconds: int = 20) -> Figures:
    with app.open():
        before = app.cpu()
        time.sleep(seconds)
        return {"share": (app.cpu() - before) / seconds, "bytes": pss(app.processes())}


def earlier_steps(app: App, steps: int) -> Figures:
    """From the end of an open card back to its first step, by its button."""
    card = large_board.add_long_card(app.store, steps)
    with app.open(card, PROBED) as window:
        return {"worst": _delays(window, "page_back")[-1]}


def peak_memory(app: App, count: int) -> Figures:
    """Of two commands that go through every card."""
    large_board.repeat(app.store, count, RESULT)
    sheet = app.store.home.root.with_name("board.csv")
    listed, listing = _peak(app, "list", "--json")
    _, exporting = _peak(app, "export", str(sheet))
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        assert listed.count('{"id": ') == sum(1 for _ in csv.DictReader(file)) == count
    return {"list": listing, "export": exporting}


def many_cards(app: App, count: int) -> Figures:
    with app.open(), _cost(app) as figures:
        _finish_cards(app, count)
    return figures


def many_events(app: App, steps: int) -> Figures:
    """Of one open card; a step makes about four."""
    app.talker.script(
        [("write_file", {"path": "notes.txt", "content": f"{each}"}) for each in range(steps)], range(9, 10)
    )
    return _one_card(app)


def many_skills(app: App, count: int) -> Figures:
    """They appear on disk, and a card lists them."""

    def plant() -> None:
        for name in (f"skill-{number}" for number in range(count)):
            (folder := skill_index.root(app.store.home) / name).mkdir()
            (folder / "SKILL.md").write_text(f"---\nname: {name}\ndescription: Do the work.\n---\n{RESULT * 10}")

    app.talker.script([("skills_list", {})])
    figures = _one_card(app, plant)
    assert skill_index.count(app.store) >= count
    return {name: figures[name] for name in ("time", "memory")}


def many_chunks(app: App, count: int) -> Figures:
    """Of one reply to an open card, 2,000 a second."""
    app.talker.script([], range(count, count + 1), 1 / 2000)
    return _one_card(app)


def _delays(window: "subprocess.Popen[str]", request: str) -> list[float]:
    assert window.stdin and window.stdout
    print(request, file=window.stdin, flush=True)
    return list(json.loads(window.stdout.readline()))


def _peak(app: App, *command: str) -> tuple[str, int]:
    """What it printed, and the most bytes that it had in memory."""
    with app.screen.python(app.store.home.root, "-c", WITH_PEAK, *command) as process:
        printed, _, status = process.communicate()[0].rpartition("VmHWM:")
    assert process.returncode == 0
    return printed, int(status.split()[0]) * 1024


def _one_card(app: App, prepare: Callable[[], None] = lambda: None) -> Figures:
    card = Actions(app.store).add("Do the work").id
    with app.open(card):
        prepare()
        with _cost(app) as figures:
            Actions(app.store).move(card, Status.READY)
            until(lambda: not queue.is_busy(app.store), every=0.2)
    assert (ended := cards.summary(app.store, card)).status is Status.REVIEW, ended.reason
    return figures


def _finish_cards(app: App, count: int) -> None:
    """Ten at a time, each writes a file, answers and is accepted."""
    app.talker.script([WRITE], range(20, 21))
    actions = Actions(app.store)
    for _ in range(count // 10):
        added = [actions.add("Do the work", ready=True).id for _ in range(10)]
        until(lambda: not queue.is_busy(app.store), every=0.02)
        for card in added:
            assert (ended := cards.summary(app.store, card)).status is Status.REVIEW and ended.files, ended.reason
            actions.move(card, Status.DONE)


@contextmanager
def _cost(app: App) -> Iterator[Figures]:
    figures, cpu, written = Figures(), app.cpu(), app.written()
    yield figures
    memory = pss(app.processes())
    app.settle()
    figures.update(time=app.cpu() - cpu, memory=max(memory, pss(app.processes())), written=app.written() - written)
