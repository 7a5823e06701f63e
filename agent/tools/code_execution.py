"""The `code_execution` toolset."""

from typing import Annotated

from agent.backends import requirements
from agent.tools import registry
from agent.tools.context import Context
from agent.tools.registry import Failed, tool

registry.describe(
    "code_execution",
    on="preset",
    about="Runs Python in the card's backend, where it can call the card's other tools.",
    needs=requirements.missing,
)


@tool("code_execution", doing="Running a script", did="Ran a script", runs_commands=True)
async def execute_code(context: Context, code: str, timeout: Annotated[int, "Seconds"] = 300) -> str | Failed:
    """Run Python, to chain many calls or to sift long results; you see only what it prints. Your tools are functions
    there: `from hermes_tools import read_file`. Each returns text, or raises ToolError."""
    from agent.tools.integrations import script_runner

    return await script_runner.run(context, code, timeout if timeout > 0 else 300)
