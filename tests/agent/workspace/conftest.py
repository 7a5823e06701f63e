import pytest

from agent.config import config_file
from board import cards
from board.cards import boards
from board.statuses import Status
from tests.support.repository import Repository
from tests.support.scripted import call


@pytest.fixture
def repo(folder):
    return Repository(folder)


@pytest.fixture
def run(act, model, work, repo):
    def commands(*steps, title="Work", **fields):
        model.script = [*(call("terminal", command=step) for step in steps), "Done."]
        return work(act.add(title, ready=True, **{"folder": str(repo.folder)} | fields))

    return commands


@pytest.fixture
def board(act, store):
    return lambda **changes: act.boards.set_up_board(boards.every(store)[0], **changes)


@pytest.fixture
def again(act, model, work, store):
    def send_back(card, *steps):
        done = cards.get(store, card.id).usage.steps
        model.script = ["" for _ in range(done)] + [*(call("terminal", command=step) for step in steps), "Done."]
        return work(act.move(card.id, Status.READY))

    return send_back


@pytest.fixture
def plain(act, model, work, folder):
    """The same as `run`, in a folder that is no repository."""

    def commands(*steps, **fields):
        model.script = [*(call("terminal", command=step) if isinstance(step, str) else step for step in steps), "Done."]
        return work(act.add("Work", ready=True, **{"folder": str(folder)} | fields))

    return commands


@pytest.fixture
def sandboxed(home, model):
    config_file.change(home, {"terminal.backend": "sandbox"})
