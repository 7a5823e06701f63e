"""The `clarify` toolset: a question on the card."""

from typing import Annotated

from agent.tools.context import Context
from agent.tools.registry import Ask, describe, tool
from board.errors import ToolError

describe("clarify", about="Asks you, with up to four choices.")


@tool("clarify", doing="Asking: {question}", did="Asked: {question}")
def clarify(context: Context, question: str, choices: Annotated[list[str] | None, "Up to 4"] = None) -> Ask:
    """Ask the person, and wait for the answer. Only when you cannot go on well without it."""
    if not question.strip():
        raise ToolError("The question is empty.")
    return Ask("question", question.strip(), choices=tuple(filter(None, map(str.strip, choices or [])))[:4])
