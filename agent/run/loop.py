"""The agent loop. Resuming a run is nothing more than calling it again on the stored transcript."""

from agent.run.finish import Finisher
from agent.run.inputs import Inbox
from agent.run.model_step import ModelStep
from agent.run.tool_runner import ToolRunner
from board.runs.journal import Journal


async def run(journal: Journal, inbox: Inbox, model: ModelStep, tools: ToolRunner, finisher: Finisher) -> None:
    """Work until the card has its result, waits for someone, or is paused."""
    while not journal.pause_if_asked():
        if calls := journal.open_calls():
            if not await tools.work(calls[0]):
                return
            continue
        await inbox.deliver()
        if not (journal.messages and journal.messages[-1].is_answer):
            await model.step()
        elif await finisher.conclude():
            return
