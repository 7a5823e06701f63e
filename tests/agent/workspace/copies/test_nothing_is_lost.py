"""The agent's edits, the person's, kills, Accept and Reject, in a seeded order, lose no version of a person's file."""

import os
import random
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from agent.workspace.accepting.queue import Worker
from agent.workspace.copies import git, trees
from board import cards
from board.errors import Problem
from board.statuses import Status
from tests.support.decoys import put
from tests.support.repository import LINES, Repository
from tests.support.scripted import call, title_of
from tests.support.waiting import eventually

NAMES = ["a.txt", "b.txt", "docs/c.txt", "docs/d.bin", "e", "f", "g", "docs/h"]
SEEDS = range(int(os.environ.get("SEEDS", "1")))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.relative_to(folder).parts)
    return {path: path.read_bytes() for path in files if not path.name.startswith(".writing-")}


class Story:
    def __init__(self, seed, act, folder, model, work, spawn):
        self.chance, self.act, self.store, self.folder = random.Random(seed), act, act.store, folder
        self.work, self.spawn, self.commands, self.saves = work, spawn, {}, 0
        model.script = lambda request: [call("terminal", command=self.commands[title_of(request)]), "Done."]
        for name in NAMES:
            put(folder / name, f"{name}\0" if name.endswith(".bin") else LINES + name + "\n")

    def person_saves(self):
        self.saves += 1
        path, line = self.folder / self.chance.choice(NAMES), self.chance.randint(1, 20)
        with suppress(OSError):
            old = path.read_text() if path.exists() else ""
            put(path, old.replace(f"line {line}\n", f"mine {self.saves}\n") + "!" * (f"line {line}\n" not in old))

    def add(self, pause=""):
        def edit():
            one, other = self.chance.sample(NAMES, 2)
            line = self.chance.randint(1, 20)
            edits = [f"sed -i '{line}s/.*/its/' {one}"] * 3 + [
                f"echo its > {one}",
                f"unlink {one}",
                f"mv {one} {other}",
            ]
            return self.chance.choice([*edits, f"unlink {one}; mkdir {one}; touch {one}/x"])

        self.commands[title := f"Card {len(self.commands)}"] = f"{edit()}; {pause}{edit()}; true"
        return self.act.add(title, ready=True, folder=str(self.folder))

    def agent_works(self):
        self.unchanged(lambda: self.work(self.add()))

    def engine_is_killed(self):
        def killed():
            card, engine = self.add("touch paused; sleep 60; "), self.spawn("serve", stderr=subprocess.DEVNULL)
            eventually(lambda: Path(cards.get(self.store, card.id).workspace, "paused").exists())
            engine.send_signal(signal.SIGKILL)
            engine.wait()
            self.work()

        self.unchanged(killed)

    def person_rejects(self):
        for card in self.waiting():
            self.unchanged(lambda card=card: self.act.reject(card.id))

    def person_accepts(self):
        for card in self.waiting():
            self.kept(lambda card=card: self.act.approve(card.id))

    def delivery_is_killed(self):
        """At one of its git commands or files. The person may save before the next process finishes it."""
        left = self.chance.randint(10, 45)

        def dying(function, cost):
            def counted(*arguments):
                nonlocal left
                if (left := left - cost) < 0:
                    raise KeyboardInterrupt
                return function(*arguments)

            return counted

        for card in self.waiting():
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(git, "run", dying(git.run, 0.6))
                patch.setattr(trees, "_put", dying(trees._put, 10))
                self.kept(lambda card=card: self.act.approve(card.id))
            self.person_saves()
            self.kept(lambda: Worker(self.store).finish())

    def waiting(self):
        return self.chance.sample(found := cards.select(self.store, Status.REVIEW), min(len(found), 1))

    def unchanged(self, step):
        before = contents(self.folder)
        step()
        assert contents(self.folder) == before

    def kept(self, step):
        before = contents(self.folder)
        with suppress(Problem, KeyboardInterrupt):
            step()
        now, replaced = contents(self.folder), self.store.home.root / "replaced"
        for path, data in before.items():
            kept = [
                file.read_bytes() for file in replaced.glob(f"*/*/{path.relative_to(self.folder)}") if file.is_file()
            ]
            assert now.get(path) == data or data in kept, path


@pytest.mark.parametrize("kind", ["repository", "plain folder"])
@pytest.mark.parametrize("seed", SEEDS)
def test_no_version_of_a_persons_file_is_lost(seed, kind, act, folder, model, work, spawn):
    repo = Repository(folder) if kind == "repository" else None
    story = Story(seed, act, folder, model, work, spawn)
    if repo:
        repo("add", "docs", "a.txt")
        repo("commit", "-qm", "Some")
    steps = [story.agent_works] * 5 + [story.person_saves] * 5 + [story.person_accepts, story.delivery_is_killed] * 3
    steps += [story.person_rejects, story.engine_is_killed]
    for step in [
        story.agent_works,
        story.person_accepts,
        story.agent_works,
        *story.chance.sample(steps, len(steps)),
        story.person_accepts,
    ]:
        step()
    assert not story.store.rows("SELECT * FROM deliveries") and cards.select(story.store, Status.DONE)
    assert repo is None or repo("fsck", "--no-dangling") == ""
