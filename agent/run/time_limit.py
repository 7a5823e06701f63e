"""The time limit of a subagent or a scheduled run. It counts the time at work, over waits, restarts and crashes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from agent.config.budget import RunStopped
from agent.config.config_file import Config
from board.cards import run_state
from board.errors import Problem
from board.runs.journal import Journal
from board.translatable import Text

STORED_EVERY = 2.0  # Seconds. A crash loses at most this much of the count.


@asynccontextmanager
async def of(journal: Journal, configured: Config) -> AsyncIterator[asyncio.Timeout]:
    """A subagent has one, as its parent waits and nobody may be watching."""
    card, loop = journal.summary(), asyncio.get_running_loop()
    seconds = min(
        filter(None, [card.parent and configured.delegation_child_timeout_seconds, card.settings.max_seconds]),
        default=0,
    )
    deadline = asyncio.timeout(seconds - (journal.recall("seconds_used") or 0) if seconds else None)

    def store_the_count() -> None:
        """Not through the journal, as a run that waits has given up its lease."""
        if end := deadline.when():
            with suppress(Problem), journal.store.write(durable=False):
                run_state.put(journal.store, card.id, "seconds_used", seconds - (end - loop.time()))

    async def count() -> None:
        while seconds:
            await asyncio.sleep(STORED_EVERY)
            store_the_count()

    counting = asyncio.create_task(count())
    try:
        async with deadline:
            yield deadline
    except TimeoutError as error:
        if not deadline.expired():
            raise
        cause = Text("It was still at work after {seconds:,} s", seconds=seconds)
        raise RunStopped(cause, "retry to give it as long again", kind="timeout") from error
    finally:
        counting.cancel()
        store_the_count()
