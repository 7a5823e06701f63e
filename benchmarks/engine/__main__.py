"""Our engine beside Hermes Agent's Kanban and Codex: `python -m benchmarks.engine [--ours] [ROW...]`.

All talk to one scripted server, in a network namespace of their own, since the peers try to reach outside hosts even
with a local model.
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
from benchmarks.engine.contestants import (
    Codex,
    Contestant,
    HermesAgent,
    OurCommand,
    Ours,
    install_codex,
    install_hermes_agent,
)
from benchmarks.engine.server import Server
from benchmarks.engine.workloads import Figures

INSIDE = "HERMES_BENCHMARK_INSIDE"
ROWS = ("start", "launch", "read", "terminal", "large", "bytes", "memory", "list")
_SET_FLAGS, _UP = 0x8914, 0x1 | 0x8 | 0x40


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


def _mib(size: float) -> str:
    return f"{size / 2**20:,.0f} MiB"


def _kb(size: float) -> str:
    return f"{size / 1000:,.0f} KB"


Kind = Callable[[Path, str], Contestant]
PEERS: dict[str, Kind] = {"Hermes Agent": HermesAgent, "Codex": Codex}


class Table:
    """Each public method prints the rows of one measure."""

    def __init__(self, has_peers: bool) -> None:
        self._server, self._has_peers = Server(), has_peers
        print("| Measure | Hermes Desktop | Peer | Its figure | Ratio | Target | Met |\n|---|---|---|---|---|---|---|")

    def start(self) -> None:
        ours, theirs = self._ours(workloads.start, 15), self._theirs("Hermes Agent", workloads.start, 3).get("best")
        self._row(
            "Card ready to first request (our median, its best)", _ms, ours["median"], "Hermes Agent", theirs, 100
        )
        self._row("… an engine's very first card", _ms, ours["first"], "Hermes Agent", theirs)

    def launch(self) -> None:
        ours, theirs = self._measure(OurCommand, workloads.launch), self._theirs("Codex", workloads.launch)
        name = "`run TITLE` in a repository, launch to first request"
        self._row(name, _ms, ours["median"], "Codex", theirs.get("median"), 1)
        self._row("… that request's size", _kb, ours["bytes"], "Codex", theirs.get("bytes"))

    def read(self) -> None:
        ours, theirs = self._ours(workloads.reading, 500), self._theirs("Hermes Agent", workloads.reading)
        self._row("Step with `read_file`", _ms, ours["median"], "Hermes Agent", theirs.get("median"), 25)
        self._row("… at step 500", _ms, ours["late"])

    def terminal(self) -> None:
        name, ours = "Step with a command that writes a file, 100 files", self._ours(workloads.commands)["median"]
        for peer, goal in (("Codex", 3), ("Hermes Agent", 6)):
            self._row(name, _ms, ours, peer, self._theirs(peer, workloads.commands).get("median"), goal)

    def large(self) -> None:
        ours, theirs = self._ours(workloads.commands, 10_000), self._theirs("Codex", workloads.commands, 10_000)
        self._row("… 10,000 files", _ms, ours["median"], "Codex", theirs.get("median"), 3)

    def bytes(self) -> None:
        ours, theirs = self._ours(workloads.traffic), self._theirs("Hermes Agent", workloads.traffic)
        name = f"Bytes sent for a 12-call card ({ours['requests']} and {theirs.get('requests', '–')} requests)"
        self._row(name, _kb, ours["bytes"], "Hermes Agent", theirs.get("bytes"), 5)

    def memory(self) -> None:
        one, theirs = self._measure(OurCommand, workloads.memory, 1), self._theirs("Codex", workloads.memory, 1)
        self._row("Memory, `run TITLE`", _mib, one["bytes"], "Codex", theirs.get("bytes"))
        ours, theirs = self._ours(workloads.memory), self._theirs("Hermes Agent", workloads.memory)
        self._row("Memory, 10 running cards", _mib, ours["bytes"], "Hermes Agent", theirs.get("bytes"), 10)
        many = self._ours(workloads.memory, 100)["bytes"]
        print(f"| … 100 running cards | {_mib(many)} | | | | 300 MiB | {'Yes' if many <= 300 * 2**20 else '**No**'} |")

    def list(self) -> None:
        ours, theirs = self._ours(workloads.listing), self._theirs("Hermes Agent", workloads.listing)
        self._row("`list`", _ms, ours["median"], "Hermes Agent", theirs.get("median"), 2)

    def _ours(self, workload: Callable[..., Figures], *size: int) -> Figures:
        return self._measure(Ours, workload, *size)

    def _theirs(self, peer: str, workload: Callable[..., Figures], *size: int) -> Figures:
        return self._measure(PEERS[peer], workload, *size) if self._has_peers else {}

    def _measure(self, kind: Kind, workload: Callable[..., Figures], *size: int) -> Figures:
        with tempfile.TemporaryDirectory() as folder, closing(kind(Path(folder, "home"), self._server.url)) as who:
            return workload(self._server, who, *size)

    def _row(
        self,
        name: str,
        shown: Callable[[float], str],
        ours: float,
        peer: str = "",
        theirs: float | None = None,
        goal: int = 0,
    ) -> None:
        cells = [peer, shown(theirs), _ratio(ours / theirs)] if theirs else ["", "", ""]
        cells += [_ratio(1 / goal), "Yes" if ours * goal <= theirs else "**No**"] if goal and theirs else ["", ""]
        print(f"| {name} | {shown(ours)} | {' | '.join(cells)} |", flush=True)


def _ratio(share: float) -> str:
    return f"1/{1 / share:.1f}".removesuffix(".0") if share < 1 else f"{share:.2f}".removesuffix(".00")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--ours", action="store_true", help="leave the peers out")
    given = parser.parse_args()
    if not os.environ.get(INSIDE):
        if not given.ours:
            install_hermes_agent()
            install_codex()
        again = [sys.executable, "-m", "benchmarks.engine", *sys.argv[1:]]
        os.execvpe("unshare", ["unshare", "--map-root-user", "--net", *again], os.environ | {INSIDE: "1"})
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP))
    table = Table(not given.ours)
    for name in (each for each in ROWS if each in (given.rows or ROWS)):
        getattr(table, name)()


if __name__ == "__main__":
    main()
