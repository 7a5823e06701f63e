"""Cards, plans, the person's edits, accepts, reverts and kills, in a seeded order.

The project is a folder of modules, each of which names the one that it needs. The check is that all of those exist.
"""

import os
import random
from contextlib import suppress

import pytest

from agent.workspace.accepting import command_runner, records
from agent.workspace.accepting.queue import Worker
from agent.workspace.copies import git, trees
from board import cards
from board.cards import merge_queue, plans
from board.cards.merge_queue import Options
from board.errors import Problem
from board.statuses import Status
from tests.support.decoys import put
from tests.support.scripted import call, title_of

SEEDS = range(int(os.environ.get("SEEDS", "1")))
CHECK = "for need in $(cat m/*); do test -e m/$need || exit 1; done"
UNNEEDED = "$(cd m; for name in $(ls | sort {}); do grep -qx $name * || {{ echo $name; break; }}; done)"


class Killed(BaseException):
    pass


class Story:
    def __init__(self, seed, act, repo, model, work):
        self.chance, self.act, self.store, self.repo, self.work = random.Random(seed), act, act.store, repo, work
        self.commands, self.accepted, self.saves, self.checked = {}, set(), 0, 0
        model.script = lambda request: [call("terminal", command=self.commands[title_of(request)]), "Done."]
        repo.commit("Modules", **{f"m/{name}": "" for name in "abcd"})

    def add(self, after=()):
        """Each card leaves a mark, and passes the check by itself. Many add or remove what another does too."""
        title, some = f"card{len(self.commands) + 1}", UNNEEDED.format(self.chance.choice(["", "-r"]))
        needs, removes = f"echo {some} > m/b{title}", f'name={some}; test -z "$name" || unlink m/$name'
        edit = self.chance.choice([needs, needs, removes, removes, f"sed -i '1s/.*/{title}/' a.txt"])
        self.commands[title] = f"touch {title}; {edit}"
        return self.act.add(title, folder=str(self.repo.folder), after=after, accepts_steps=bool(after)).id

    def cards_work(self):
        for _ in range(2):
            self.act.move(self.add(), Status.READY)
        self.unchanged(self.work)

    def plan_works(self):
        first = [self.add() for _ in range(self.chance.randint(1, 2))]
        self.act.start_plan(self.add(first))
        self.unchanged(self.work)

    def person_edits(self):
        self.saves += 1
        put(self.repo / (name := f"m/mine{self.saves}"), self.chance.choice(["", *os.listdir(self.repo / "m")]))
        if self.chance.random() < 0.6 and self.holds((self.repo / name).read_text()):
            self.repo("add", name)
            self.repo("commit", "-qm", "Mine", "--", name)

    def person_accepts(self, finish=lambda accept: accept()):
        for card in self.some(Status.REVIEW, 2):
            is_forced, tip = self.chance.random() < 0.1, self.repo("rev-parse", "main")
            if not plans.passes_on(self.store, card):
                self.accepted |= set(plans.with_earlier(self.store, card.id))
            with suppress(Problem):
                finish(lambda card=card, force=is_forced: self.act.accepting.accept(card.id, Options(force=force)))
            if self.repo("rev-parse", "main") != tip and not is_forced:
                self.checked += 1
                assert all(map(self.holds, self.needs())), f"#{card.id} broke main"

    def accepting_is_killed(self):
        self.person_accepts(self.killed)

    def person_reverts(self):
        for card in self.some(Status.DONE, 1, lambda card: card.can_revert):
            with suppress(Problem):
                self.killed(lambda card=card: self.act.accepting.revert(card.id))
            assert cards.get(self.store, card.id).accepted or not (self.repo / card.title).exists()

    def person_rejects(self):
        for card in self.some(Status.REVIEW, 1):
            self.unchanged(lambda card=card: self.act.reject(card.id))

    def killed(self, action):
        """At one of its git commands, files, checks or records. Another process then goes on with the queue."""
        left = self.chance.uniform(0, 100)

        def dying(function, cost):
            def counted(*arguments):
                nonlocal left
                if (left := left - cost) < 0:
                    raise Killed
                return function(*arguments)

            return counted

        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            for module, name, cost in (git, "run", 0.3), (trees, "_put", 6), (command_runner, "run", 10):
                patch.setattr(module, name, dying(getattr(module, name), cost))
            for name in ("written", "close"):
                patch.setattr(records, name, dying(getattr(records, name), 25))
            action()
        Worker(self.store).finish()

    def some(self, status, count, suits=lambda card: True):
        found = sorted(filter(suits, cards.select(self.store, status)), key=lambda card: card.id)
        return self.chance.sample(found, min(len(found), count))

    def holds(self, module):
        return not module or f"m/{module}" in self.on_main()

    def needs(self):
        return [self.repo("show", f"main:{path}") for path in self.on_main() if path.startswith("m/")]

    def on_main(self):
        return self.repo("ls-tree", "-r", "--name-only", "main").split()

    def unchanged(self, step):
        before = self.repo("rev-parse", "main"), self.repo.status()
        step()
        assert (self.repo("rev-parse", "main"), self.repo.status()) == before

    def holds_only_what_was_accepted(self):
        """And all that was: a card's mark is in the folder just when the board says that it is delivered."""
        every = [cards.get(self.store, number) for number in range(1, len(self.commands) + 1)]
        delivered = {card.title for card in every if card.accepted and not card.is_held}
        assert delivered <= {f"card{number}" for number in self.accepted}
        assert {path.name for path in self.repo.folder.glob("card*")} == delivered
        assert {path for path in self.on_main() if path.startswith("card")} <= delivered
        assert not merge_queue.card_ids(self.store)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_base_passes_its_check_and_holds_only_what_was_accepted(seed, act, repo, model, work, board):
    story = Story(seed, act, repo, model, work)
    board(check=CHECK)
    steps = [story.cards_work, story.plan_works, story.person_edits, story.person_accepts, story.accepting_is_killed]
    steps = [*steps * 2, story.person_reverts, story.person_rejects]
    for step in (story.cards_work, story.person_accepts, *story.chance.sample(steps, len(steps)), story.person_accepts):
        step()
        story.holds_only_what_was_accepted()
    assert story.checked and repo("fsck", "--no-dangling") == ""
