"""The agent loop. Resuming a run is nothing more than calling it again on the stored transcript."""

from agent.run import inputs
from agent.run.finish import Finisher
from agent.run.model_step import ModelStep
from agent.run.tool_runner import ToolRunner
from agent.tools import addresses
from agent.tools.context import RunContext


async def run(context: RunContext, model: ModelStep, tools: ToolRunner, finisher: Finisher) -> None:
    """Work until the card has its result, waits for someone, or is paused."""
    journal = context.journal
    while not journal.pause_if_asked():
        context.require_room()
        if calls := journal.open_calls():
            if not await tools.work(calls[0]):
                return
            continue
        if addresses.ask_about_refused(journal):
            return
        await inputs.deliver(context)
        if not (journal.messages and journal.messages[-1].is_answer):
            await model.step()
        elif await finisher.conclude():
            return
