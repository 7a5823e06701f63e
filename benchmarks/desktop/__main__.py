"""The window and the store against their targets: `python -m benchmarks.desktop [ROW...]`.

It starts the real app under Xvfb, with its engine, the sandbox and a scripted model.
"""

import argparse
import shutil
import statistics
import tempfile
from collections.abc import Callable
from contextlib import closing
from itertools import chain
from pathlib import Path

from benchmarks import search
from benchmarks.desktop import workloads
from benchmarks.desktop.stage import App, Screen, Talker
from benchmarks.engine.workloads import Figures
from board.db.store import Store

ROWS = ("start", "delay", "earlier", "idle", "peak", "search", "cards", "events", "skills", "chunks")
MB, MIB = 10**6, 2**20
COSTS = {"time": "times the time", "memory": "the memory", "written": "the bytes"}


class Table:
    """Each public method prints the rows of one measure."""

    def __init__(self, folder: Path, screen: Screen) -> None:
        self._folder, self._screen, self._talker = folder, screen, Talker()
        print("| Measure | Figure | Target | Met |\n|---|---|---|---|")

    def start(self) -> None:
        ours, bare = self._measure(workloads.start, is_full=True).values()
        figure = f"{ours * 1000:,.0f} ms, {ours / bare:.1f} times a bare window's {bare * 1000:,.0f} ms"
        _row("Start to a painted board, 10,000 cards", figure, "2 times", ours <= 2 * bare)

    def delay(self) -> None:
        most, worst = self._measure(workloads.streaming, is_full=True).values()
        _row("Event-loop delay, 50 cards streaming and one open", f"99% under {most:.1f} ms", "16 ms", most < 16)
        _row("… the worst", f"{worst:.0f} ms", "100 ms", worst <= 100)

    def earlier(self) -> None:
        [worst] = self._measure(workloads.earlier_steps, 1_000, is_full=True).values()
        _row("Longest stall, showing a long card's earlier steps", f"{worst:.0f} ms", "100 ms", worst <= 100)

    def idle(self) -> None:
        share, size = self._measure(workloads.idle, is_full=True).values()
        _row("Idle, window and engine, 10,000 cards", f"{share:.2%} of a core", "0.5%", share < 0.005)
        _row("… their memory", f"{size / MIB:.0f} MiB", "180 MiB", size < 180 * MIB)

    def peak(self) -> None:
        listing, exporting = self._measure(workloads.peak_memory, 100_000, is_full=True).values()
        for name, size in (
            ("Peak memory of `list --json`, 100,000 cards", listing),
            ("… of the CSV export", exporting),
        ):
            _row(name, f"{size / MB:.0f} MB", "100 MB", size < 100 * MB)

    def search(self) -> None:
        with closing(Store(search.prepared(1_000_000))) as store:
            found = search.timed(store, search.Language("english"))
        every = statistics.quantiles(chain(*found.values()), n=20)[-1] * 1000
        _row("Search over a million messages", f"95% under {every:.0f} ms", "50 ms", every < 50)
        common = statistics.quantiles(found["Three common words"], n=20)[-1] * 1000
        _row("… for three common words", f"95% under {common:.0f} ms", "50 ms", common < 50)

    def cards(self) -> None:
        self._tenfold("cards", workloads.many_cards, 50)

    def events(self) -> None:
        self._tenfold("steps and their events", workloads.many_events, 50)

    def skills(self) -> None:
        self._tenfold("skills", workloads.many_skills, 200)

    def chunks(self) -> None:
        self._tenfold("streamed chunks", workloads.many_chunks, 2_000)

    def _tenfold(self, name: str, workload: Callable[..., Figures], size: int) -> None:
        few, many = self._measure(workload, size), self._measure(workload, 10 * size)
        ratios = {each: many[each] / few[each] for each in few}
        figure = ", ".join(f"{ratio:.1f} {COSTS[cost]}" for cost, ratio in ratios.items())
        _row(f"Ten times the {name}, {size:,} to {10 * size:,}", figure, "12 times", max(ratios.values()) <= 12)

    def _measure(self, workload: Callable[..., Figures], *size: int, is_full: bool = False) -> Figures:
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder, "home")
            if is_full:
                shutil.copytree(self._full_home(), home)
            with closing(App(home, self._screen, self._talker)) as app:
                return workload(app, *size)

    def _full_home(self) -> Path:
        if not (home := self._folder / "full").exists():
            workloads.fill(home)
        return home


def _row(name: str, figure: str, target: str, is_met: bool) -> None:
    print(f"| {name} | {figure} | {target} | {'Yes' if is_met else '**No**'} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    rows = parser.parse_args().rows or ROWS
    if unknown := [each for each in rows if each not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(ROWS)}")
    with tempfile.TemporaryDirectory() as folder, closing(Screen(Path(folder))) as screen:
        table = Table(Path(folder), screen)
        for name in (each for each in ROWS if each in rows):
            getattr(table, name)()


if __name__ == "__main__":
    main()
