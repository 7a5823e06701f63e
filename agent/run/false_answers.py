"""Replies without a tool call that are no answer either. None of them may become a card's result."""

import re
from dataclasses import dataclass

from agent.providers.base import Request
from board.cards.messages import Message
from board.translatable import Text

_FENCED = re.compile(r"(```|~~~).*?(?:\1|\Z)", re.DOTALL)
_INLINE = re.compile(r"(?<!`)`[^`\n]+`")
_RESULT = re.compile(r"</?(?:tool_(?:response|result|output)|function_results?)>|\[TOOL_RESULTS\]")
_CALL_TAG = re.compile(r"^\s*(?:</?tool_call>|\[TOOL_CALLS\])|<tool_call>\s*[{<]", re.MULTILINE)
FAULT = "fault"  # In the `extra` of the message that corrects one: its name.
LONG_LINE = 40  # Characters. A shorter line may be the same as one of the prompt's by chance.


@dataclass(frozen=True)
class Fault:
    name: str
    for_model: str
    for_person: str

    def correction(self) -> Message:
        return Message("user", self.for_model, extra={FAULT: self.name})


GARBLED = Fault(
    "garbled",
    "You wrote a tool call as text, so nothing was run. Make it as a real tool call, and wait for its result.",
    Text("The model wrote a tool call that could not be run"),
)
INVENTED = Fault(
    "invented",
    "You wrote a tool's result yourself, so it is not real. Call the tool, and wait for its result.",
    Text("The model made up a tool's result"),
)
COPIED = Fault(
    "copied", "You repeated your instructions. Do what the card asks.", Text("The model only repeated its prompt")
)


def find(reply: Message, request: Request) -> Fault | None:
    if not (reply.is_answer and request.tools):
        return None
    if _is_a_copy(reply.text, request):
        return COPIED
    names = "|".join(re.escape(tool["name"]) for tool in request.tools)
    as_json = rf"""\{{\s*["']?(?:name|tool)["']?\s*:\s*["'](?:{names})["']\s*,\s*["']?(?:arguments|parameters|args)\b"""
    as_other = rf"(?m)^\s*\[?(?:{names})\(\s*(?:\w+\s*=|\{{)|<function=(?:{names})>"
    prose = _INLINE.sub(" ", _FENCED.sub(" ", reply.text))
    # Only a model that has shown that it can make calls may quote one as code, in a report about such things.
    has_called = any(message.calls for message in request.messages)
    if re.search(as_json, prose if has_called else reply.text) or re.search(as_other, prose) or _CALL_TAG.search(prose):
        return GARBLED
    return INVENTED if _RESULT.search(prose) else None


def wants_a_call(messages: list[Message]) -> bool:
    """Whether the model has just been told to make the call that it failed to make."""
    return messages[-1].extra.get(FAULT) in (GARBLED.name, INVENTED.name)


def _is_a_copy(text: str, request: Request) -> bool:
    """The card's own words are left out of it, since a card may well ask for some of them back."""
    prompt = " ".join(request.system.split())
    lines = (" ".join(line.split()) for line in text.splitlines())
    copied = sum(len(line) for line in lines if len(line) >= LONG_LINE and line in prompt)
    opening = request.messages[0].text.strip()
    has_all_of_it = "\n" in opening and opening in text
    return 2 * copied > len(text) or has_all_of_it or ("<tools>" in text and request.tools[0]["description"] in text)
