"""Kills two competing engines at seeded moments, then checks the record: `python -m tests.soak [KILLS [SEED]]`."""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import psutil

from agent.actions.cards import Actions
from agent.config import config_file
from agent.run.finish import REMINDER
from board import cards
from board.cards import transcripts
from board.db import events
from board.db.store import Store
from board.home import VARIABLE, Home
from board.runs import leases
from board.statuses import Status
from tests.support.scripted import Say, ScriptedServer, call, title_of
from tests.support.waiting import eventually

AT_ONCE = 3  # Unfinished cards that the board is kept filled with.


def entry(name, step):
    """A command that leaves a line in the ledger, and another if a command of the same card is still running."""
    work = f"echo {name} {step} >> ledger; sleep 0.05"
    return ("terminal", {"command": f"flock -n {name}.lock sh -c '{work}' || echo {name} overlap >> ledger"})


def script_of(name):
    """`job-7` has the subagents `job-7a` and `job-7b`, and that one has `job-7bc`."""
    below = {"": "ab", "b": "c"}.get(re.sub(r"job-\d+", "", name), "")
    steps = [
        Say("First.", [entry(name, 1), ("write_file", {"path": f"{name}.txt", "content": name})]),
        call("terminal", command="setsid sleep 600 & sleep 600", background=True),
        *[call("delegate_task", tasks=[{"goal": name + letter} for letter in below])] * bool(below),
        *[call("clarify", question="Go on?")] * name.endswith("a"),
        Say(calls=[("kanban_create", {"title": f"After {name}"}), ("search_files", {"pattern": name}), entry(name, 2)]),
    ]
    return [*steps, Say(f"Finished {name}.")]


class Soak:
    def __init__(self, folder, seed):
        self.home, self.random = Home(folder / "home"), random.Random(seed)
        self.store, self.server = Store(self.home), ScriptedServer()
        self.act, self.added, self.tally = Actions(self.store), [], Counter()
        self.server.script = self._reply
        settings = {"model.base_url": self.server.url, "model.default": "scripted", "model.context_length": 32768}
        config_file.change(self.home, settings)
        self.engines = [self._start(), self._start()]

    def close(self):
        for engine in self.engines:
            engine.kill()
            engine.wait()
        self.server.close()
        self.store.close()

    def kill_one(self):
        """After a random amount of work. One kill in ten waits for none, and so can hit an engine as it starts."""
        moment = events.last_id(self.store) + self.random.randint(1, 60) * (self.random.random() < 0.9)
        eventually(lambda: self._tend(refill=True) or events.last_id(self.store) >= moment, 60)
        time.sleep(self.random.uniform(0, 0.05))
        busy = self._busy()
        at = self.random.choice(busy or [0, 1])
        self.engines[at].kill()
        self.engines[at].wait()
        self.engines[at] = self._start()
        self.tally.update({"kills": 1, "of an engine at work": bool(busy)})

    def finish(self):
        """Lets the engines end the work, and returns what is wrong."""
        with suppress(AssertionError):
            eventually(lambda: not self._tend(refill=False) and not self._unfinished(), 90)
            eventually(lambda: not self._processes("sleep"), 10)
        faults = [f"left running: {each}" for each in self._processes("sleep")]
        for engine in self.engines:
            engine.kill()
        with suppress(AssertionError):
            eventually(lambda: not self._processes(), 10)
        faults += [f"outlived its engine: {each}" for each in self._processes()]
        return faults + list(self._faults())

    def _start(self):
        own = {VARIABLE: str(self.home.root), "SHELL": "/bin/true"}
        own["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
        command = [sys.executable, "-P", "-m", "hermes_desktop", "serve"]
        return subprocess.Popen(command, env=os.environ | own, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def _reply(self, request):
        del self.server.requests[:-1], self.server.bodies[:-1], self.server.headers[:-1]
        return script_of(title_of(request))

    def _busy(self):
        pids = {row[0] for row in self.store.rows("SELECT pid FROM engines JOIN leases ON engine_id = engines.id")}
        return [at for at, engine in enumerate(self.engines) if engine.pid in pids]

    def _unfinished(self):
        return self.store.value(
            "SELECT count(*) FROM cards WHERE parent IS NULL AND status IN ('ready', 'running', 'blocked')"
        )

    def _tend(self, refill):
        """The person's part: answering questions, and adding cards."""
        for card in cards.select(self.store, Status.BLOCKED):
            if card.wait.kind != "question":
                raise RuntimeError(f"{card.title} failed: {card.reason}")
            self.act.comment(card.id, "Yes")
        while refill and self._unfinished() < AT_ONCE:
            name = f"job-{len(self.added)}"
            self.added.append(self.act.add(name, ready=True, check="sleep 0.05").id)

    def _processes(self, name=None):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                # The sandbox passes no such variable on, so it is known by its arguments or its folder.
                is_ours = process.environ().get(VARIABLE) == str(self.home.root)
                is_ours |= process.name() == "bwrap" and str(self.home.root) in " ".join(process.cmdline())
                if (is_ours or Path(process.cwd()).is_relative_to(self.home.root)) and name in (None, process.name()):
                    found += [" ".join(process.cmdline())] * (process.pid != os.getpid())
        return found

    def _faults(self):
        everything = cards.select(self.store)
        names = [f"job-{number}{part}" for number in range(len(self.added)) for part in ("", "a", "b", "bc")]
        wanted, found = Counter(names + [f"After {name}" for name in names]), Counter(each.title for each in everything)
        yield from (f"lost: {title}" for title in wanted - found)
        yield from (f"made twice: {title}" for title in found - wanted)
        ledger = Counter(
            line for path in self.home.root.glob("workspaces/*/ledger") for line in path.read_text().splitlines()
        )
        yield from (f"ran twice, or at once: {line}" for line in ledger if ledger[line] > 1 or "overlap" in line)
        for card in (each for each in everything if each.title.startswith("job-")):
            yield from (f"{card.title}: {fault}" for fault in self._faults_of(card, ledger))
        if leases.slots_taken(self.store) or self.store.value("PRAGMA integrity_check") != "ok":
            yield "the state file is not sound"

    def _faults_of(self, card, ledger):
        if card.status is not (Status.DONE if card.parent else Status.REVIEW):
            yield f"is {card.status} ({card.reason})"
        replies = [each for each in transcripts.messages(self.store, card.id) if each.role == "assistant"]
        said = [(reply.text, [each.name for each in reply.calls]) for reply in replies]
        # It is reminded of its background command, unless a kill has ended that, and then repeats its last reply.
        said = said[: len(said) - sum(REMINDER in each.text for each in transcripts.messages(self.store, card.id))]
        if said != [(step.text, [name for name, _ in step.calls]) for step in script_of(card.title)]:
            yield f"its conversation is not its script, as under two writers: {said}"
        for each in (each for reply in replies for each in reply.calls):
            unknown = "outcome is unknown" in each.result
            self.tally.update({"calls": 1, "of unknown outcome": unknown})
            line = re.search(r"echo (\S+ \d)", each.arguments)
            if not unknown and (each.failed or (line and line[1] not in ledger)):
                yield f"{each.name} did not do its work: {each.result}"
        held, finished = False, set()
        for event in events.after(self.store, 0, card.id):
            if event.kind == "moved":
                held = event.data["to"] == Status.RUNNING
            elif event.kind in ("message", "call") and event.actor == "agent" and not held:
                yield f"event {event.id} was written by an engine that did not hold it"
            if event.kind == "call" and event.data["call"] in finished:
                yield f"call {event.data['call']} went on after it had finished"
            if event.kind == "call" and event.data["state"] == "finished":
                finished.add(event.data["call"])
        self.tally["cards"] += 1


def soak(folder, kills, seed):
    """The faults, and a tally of what happened."""
    with closing(Soak(folder, seed)) as running:
        for _ in range(kills):
            running.kill_one()
        return running.finish(), running.tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        given = [int(each) for each in sys.argv[1:]]
        faults, tally = soak(Path(temporary).resolve(), *given, *[1000, 1][len(given) :])
    print(", ".join(f"{count:,} {what}" for what, count in tally.items()))
    print("\n".join(faults) or "No faults.")
    sys.exit(bool(faults))
