"""The loop. Resuming a run is nothing more than calling it again on the stored transcript."""

from typing import Protocol

from board.cards.messages import Call
from board.runs.journal import Journal


class Inbox(Protocol):
    async def deliver(self) -> None:
        """Append to the transcript whatever has been said or given since the last step."""


class Model(Protocol):
    async def step(self) -> None:
        """Ask for the next reply, and store it."""


class Tools(Protocol):
    async def work(self, call: Call) -> bool:
        """Advance a call; False if it waits."""


class Finisher(Protocol):
    async def conclude(self) -> bool:
        """Hand the last reply in as the result; False if the model must go on."""


async def run(journal: Journal, inbox: Inbox, model: Model, tools: Tools, review: Finisher) -> None:
    """Work until the card has its result, waits for someone, or is paused."""
    while not journal.pause_if_asked():
        if calls := journal.open_calls():
            if not await tools.work(calls[0]):
                return
            continue
        await inbox.deliver()
        if not (journal.messages and journal.messages[-1].is_answer):
            await model.step()
        elif await review.conclude():
            return
