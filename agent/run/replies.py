"""Making a model's reply safe to store and to send back."""

import difflib
import json
import re
from typing import Any

from agent.providers import arguments, text_calls, thinking, turns
from agent.providers.base import Reply
from board.cards.messages import Call, Message
from board.db.store import clean
from board.translatable import Text

CUT_OFF = "Error: the arguments were cut off before their end, so the call did not run. Send less at a time."
UNREADABLE = "Error: the arguments are not a JSON object, so the call did not run."
SIMILAR = 0.85  # Enough for a slip of one letter. At 0.7, write_file would pass for read_file.


def normalize(reply: Reply, earlier: list[Message], tools: list[dict[str, Any]]) -> Message:
    """Give every call an id of its own and arguments that parse. One that cannot be read is failed, never run."""
    message, offered = reply.message, [tool["name"] for tool in tools]
    message.text = thinking.strip(message.text)
    if offered:
        message.text, written = text_calls.split(message.text, offered)
        message.calls = message.calls or written
    for call in message.calls:
        call.name = _meant(call.name, offered)
        _read_arguments(call, cut=reply.cut and call is message.calls[-1])
    _drop_duplicates(message)
    taken = {call.ref for message in earlier for call in message.calls} if message.calls else set()
    number = len(earlier) * 1000
    for call in message.calls:
        while not call.ref or call.ref in taken:
            call.ref, number = f"c{number:08}", number + 1  # Nine letters and digits, which Mistral insists on.
        taken.add(call.ref)
    return message


def _meant(name: str, offered: list[str]) -> str:
    """The offered tool that this is a misspelling of; else the name, in characters that servers take back."""
    if name in offered:
        return name
    known = {_letters(tool): tool for tool in offered}
    plain = _letters(re.sub(r"^(functions?|tools?|default_api)[.:/]|<\|.*|:\d+$", "", name.strip()))
    for spelling in (plain, plain.removesuffix("tool"), re.sub(r"^(.+)\1$", r"\1", plain)):
        if spelling in known:
            return known[spelling]
    close = difflib.get_close_matches(plain, known, 2, SIMILAR)
    # A prefix makes another word, as in "unarchive".
    if len(close) == 1 and not plain.endswith(close[0]) and plain[:1] == close[0][:1]:
        return known[close[0]]
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:64] or "unnamed"


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _read_arguments(call: Call, cut: bool) -> None:
    try:
        if cut and not call.arguments.strip():
            raise arguments.CutOff
        given = arguments.read(call.arguments)
    except ValueError as error:
        # Servers refuse a history that holds broken JSON.
        call.arguments, call.state, call.outcome = "{}", "finished", "unreadable"
        call.result = CUT_OFF if cut or isinstance(error, arguments.CutOff) else UNREADABLE
        call.title = Text("Failed: {name}", name=call.name)
        return
    if "\\u" in call.arguments or not _is_exactly(call.arguments, given):
        call.arguments = clean(json.dumps(given, ensure_ascii=False))


def _is_exactly(text: str, value: dict[str, Any]) -> bool:
    """Text that needed no repair is kept as it was written, which is what a local server has in its cache."""
    try:
        return bool(json.loads(text) == value)
    except ValueError:
        return False


def _drop_duplicates(message: Message) -> None:
    first: dict[tuple[str, str, str], int] = {}
    for place, call in enumerate(message.calls):
        first.setdefault((call.name, json.dumps(json.loads(call.arguments), sort_keys=True), call.result), place)
    message.calls = [message.calls[place] for place in first.values()]
    if signatures := (echo := message.extra.get(turns.ECHO, {})).get("calls"):
        echo["calls"] = [signatures[place] for place in first.values()]
