import asyncio
from contextlib import suppress

import pytest

from agent.engine import idle_learning
from agent.engine.engine import Engine
from tests.support.decoys import user_home


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    return user_home(tmp_path, monkeypatch)


@pytest.fixture
def serve_until(store, monkeypatch):
    """Runs an engine as the window does, until a condition holds. It takes any pause for idleness."""
    monkeypatch.setattr(idle_learning, "IDLE_SECONDS", 0)
    monkeypatch.setattr("agent.engine.engine.POLL_SECONDS", 0.05)

    async def until(condition):
        engine = asyncio.create_task(Engine(store, keeps_time=True).serve())
        try:
            async with asyncio.timeout(120):
                while not (condition() or engine.done()):
                    await asyncio.sleep(0.05)
        finally:
            engine.cancel()
            with suppress(asyncio.CancelledError):
                await engine

    return lambda condition: asyncio.run(until(condition))
