import asyncio
import threading
from contextlib import closing, contextmanager
from importlib import import_module

import pytest

from agent.config import config_file, keys
from agent.engine.engine import Engine
from board.db import key_values
from board.db.events import Actor
from board.db.store import Store
from board.messaging import pairing
from hermes_desktop.gateways import connection, host, sender
from tests.support.waiting import eventually


@pytest.fixture
def hosting(home, monkeypatch):
    """An engine and the gateways, as `serve` has them, on a thread for as long as the block lasts."""
    for module, name in ((host, "POLL_SECONDS"), (sender, "PACE"), (connection, "LONGEST_WAIT")):
        monkeypatch.setattr(module, name, 0.1)

    async def serve(ended):
        with closing(Store(home)) as store:
            tasks = [asyncio.create_task(each) for each in (Engine(store, keeps_time=True).serve(), host.serve(store))]
            await asyncio.to_thread(ended.wait)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    @contextmanager
    def running():
        (thread := threading.Thread(target=asyncio.run, args=[serve(ended := threading.Event())])).start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    return running


class Owner:
    """User 1, with a phone."""

    def __init__(self, platform, phone, store):
        self.platform, self.phone, self._store, self._read = platform, phone, store, 0

    def connects(self):
        eventually(lambda: "Connected" in (key_values.get(self._store, f"gateway.{self.platform}") or ""))

    def pair(self):
        self.connects()
        self.phone.say(1, pairing.new_code(self._store, Actor.PERSON).lower())
        self.gets("Paired.")

    def says(self, text, **options):
        self.phone.say(1, text, **options)

    def gets(self, words):
        """The next message that holds these words."""
        at, seen = eventually(lambda: self._find(words))
        self._read = at + 1
        return seen

    def _find(self, words):
        unread = list(enumerate(self.phone.seen_by(1)))[self._read :]
        return next((each for each in unread if words in (each[1].file[0] if each[1].file else each[1].text)), None)


@pytest.fixture(params=["telegram", "discord", "slack"])
def owner(request, home, store, model):
    platform = request.param
    with closing(import_module(f"tests.support.gateways.{platform}").StandIn()) as phone:
        for name, key in phone.keys.items():
            keys.save_named(home, name, key)
        config_file.change(home, {f"{platform}.enabled": True, f"{platform}.base_url": phone.url})
        yield Owner(platform, phone, store)
