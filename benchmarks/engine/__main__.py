"""Our engine beside Hermes Agent's Kanban, on one scripted server: `python -m benchmarks.engine [--ours] [ROW...]`.

It runs in a network namespace of its own, since the peer tries to reach outside hosts even with a local model.
"""

import argparse
import fcntl
import os
import socket
import struct
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from benchmarks.engine import workloads
from benchmarks.engine.contestants import Ours, Peer, install_peer
from benchmarks.engine.server import Server
from benchmarks.engine.workloads import Figures

INSIDE = "HERMES_BENCHMARK_INSIDE"
ROWS = ("start", "read", "terminal", "bytes", "memory", "list")
_SET_FLAGS, _UP = 0x8914, 0x1 | 0x8 | 0x40


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


def _mib(size: float) -> str:
    return f"{size / 2**20:,.0f} MiB"


def _kb(size: float) -> str:
    return f"{size / 1000:,.0f} KB"


class Table:
    """Each public method prints the rows of one measure."""

    def __init__(self, has_peer: bool) -> None:
        self._server, self._has_peer = Server(), has_peer
        print("| Measure | Hermes Desktop | Hermes Agent | Ratio | Target | Met |\n|---|---|---|---|---|---|")

    def start(self) -> None:
        ours, theirs = self._ours(workloads.start, 15), self._theirs(workloads.start, 3)
        self._row("Card ready to first request (our median, its best)", _ms, ours["median"], theirs.get("best"), 100)
        self._row("… an engine's very first card", _ms, ours["first"], theirs.get("best"))

    def read(self) -> None:
        ours, theirs = self._ours(workloads.reading, 500), self._theirs(workloads.reading).get("median")
        self._row("Reply to next request, `read_file`", _ms, ours["median"], theirs, 20)
        self._row("… at step 500", _ms, ours["late"], None)

    def terminal(self) -> None:
        ours, theirs = self._ours(workloads.commands)["median"], self._theirs(workloads.commands).get("median")
        self._row("The same for `terminal`, with 100 files", _ms, ours, theirs, 4)

    def bytes(self) -> None:
        ours, theirs = self._ours(workloads.traffic), self._theirs(workloads.traffic)
        requests = f"{ours['requests']} and {theirs.get('requests', '–')} requests"
        self._row(f"Bytes sent for a 12-call card ({requests})", _kb, ours["bytes"], theirs.get("bytes"), 5)

    def memory(self) -> None:
        ours, theirs = self._ours(workloads.memory)["bytes"], self._theirs(workloads.memory).get("bytes")
        self._row("Memory, 10 running cards", _mib, ours, theirs, 10)
        many = self._ours(workloads.memory, 100)["bytes"]
        print(f"| … 100 running cards | {_mib(many)} | | | 300 MiB | {'Yes' if many <= 300 * 2**20 else '**No**'} |")

    def list(self) -> None:
        self._row(
            "`list`", _ms, self._ours(workloads.listing)["median"], self._theirs(workloads.listing).get("median"), 2
        )

    def _ours(self, workload: Callable[..., Figures], *size: int) -> Figures:
        return self._measure(Ours, workload, *size)

    def _theirs(self, workload: Callable[..., Figures], *size: int) -> Figures:
        return self._measure(Peer, workload, *size) if self._has_peer else {}

    def _measure(self, kind: type[Ours | Peer], workload: Callable[..., Figures], *size: int) -> Figures:
        with tempfile.TemporaryDirectory() as folder, closing(kind(Path(folder, "home"), self._server.url)) as who:
            return workload(self._server, who, *size)

    def _row(self, name: str, shown: Callable[[float], str], ours: float, theirs: float | None, goal: int = 0) -> None:
        cells = [shown(theirs), f"1/{theirs / ours:.1f}"] if theirs else ["", ""]
        cells += [f"1/{goal}", "Yes" if ours * goal <= theirs else "**No**"] if goal and theirs else ["", ""]
        print(f"| {name} | {shown(ours)} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--ours", action="store_true", help="leave the peer out")
    given = parser.parse_args()
    if not os.environ.get(INSIDE):
        if not given.ours:
            install_peer()
        again = [sys.executable, "-m", "benchmarks.engine", *sys.argv[1:]]
        os.execvpe("unshare", ["unshare", "--map-root-user", "--net", *again], os.environ | {INSIDE: "1"})
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP))
    table = Table(not given.ours)
    for name in (each for each in ROWS if each in (given.rows or ROWS)):
        getattr(table, name)()


if __name__ == "__main__":
    main()
