import asyncio
import threading
from contextlib import closing, contextmanager

import pytest

from agent.engine.engine import Engine
from board.db.store import Store
from tests.support.scripted import results


@pytest.fixture
def use(act, model, work):
    """Works a card that makes these calls, with these toolsets. Gives their results; the card is then `use.card`."""

    def run(toolsets, *calls, **fields):
        model.script = [*calls, "Done."]
        run.card = work(act.add("Work", ready=True, toolsets=tuple(toolsets.split()), **fields))
        return results(model.requests[-1])

    return run


@pytest.fixture
def beside(home):
    """An engine on a thread of its own, for as long as the block lasts."""

    async def serve(ended):
        with closing(Store(home)) as store:
            engine = asyncio.create_task(Engine(store).serve())
            await asyncio.to_thread(ended.wait)
            engine.cancel()
            await asyncio.gather(engine, return_exceptions=True)

    @contextmanager
    def running():
        (thread := threading.Thread(target=asyncio.run, args=[serve(ended := threading.Event())])).start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    return running
