"""Turns rows of Hermes Agent's messages into ours, in which a call holds its result."""

import json
import re
from dataclasses import dataclass
from typing import Any

from board.cards.messages import Call, Message
from hermes_desktop.transfer.readers.hermes.database import Row
from hermes_desktop.transfer.readers.hermes.source import cut, mapping, moment, sequence, string, unpacked

COLUMNS = "role content tool_calls tool_call_id tool_name timestamp"
NO_RESULT = "Hermes Agent recorded no result of this call."
_PARTS = "\0json:"
_SUMMARY = re.compile(r"\s*\[(CONTEXT COMPACTION|CONTEXT SUMMARY|PRIOR CONTEXT)")
_LONGEST_COPY = 500  # Rows.


@dataclass
class _Turn:
    row: Row
    text: str
    calls: list[dict[str, Any]]

    @property
    def fingerprint(self) -> tuple[str, ...]:
        """What a copy keeps. Compression shortens the results and arguments of calls."""
        if self.row["role"] == "tool":
            return ("tool", string(self.row["tool_call_id"]))
        return (self.row["role"], self.text, *(string(call.get("id")) for call in self.calls))


def content(value: Any) -> tuple[str, int]:
    """A message's text, and how many of its parts were something else."""
    whole = value if isinstance(value, str) else string(value)  # Cleaning would take the mark's NUL.
    if not whole.startswith(_PARTS) or (parts := unpacked(whole[len(_PARTS) :])) is None:
        return string(whole), 0
    if isinstance(parts, dict) and "type" not in parts:
        parts = parts.get("content") or json.dumps(parts, ensure_ascii=False)
    texts, media = [], 0
    for part in sequence(parts):
        if not isinstance(part, dict) or "text" in part:
            texts.append(string(part["text"] if isinstance(part, dict) else part))
        else:
            kind = re.search(r"image|audio|video", string(part.get("type")))
            texts.append(f"[{kind[0] if kind else 'file'}]")
            media += 1
    return "\n\n".join(texts), media


def messages(rows: list[Row], started: float, refs: set[str]) -> list[Message]:
    """`refs` are the names of the conversation's calls so far, which some servers use again and again."""
    turns = [
        _Turn(row, cut(content(row["content"])[0]), [mapping(call) for call in sequence(unpacked(row["tool_calls"]))])
        for row in rows
    ]
    found: list[Message] = []
    waiting: list[tuple[str, Call]] = []
    at = started
    for turn in _without_copies(turns):
        at = moment(turn.row["timestamp"]) or at
        if turn.row["role"] == "user":
            found.append(Message("user", turn.text, at=at))
        elif turn.row["role"] == "assistant" and (turn.text or turn.calls):
            waiting = [(string(call.get("id") or call.get("call_id")), _call(call, at, refs)) for call in turn.calls]
            found.append(Message("assistant", turn.text, [call for _, call in waiting], at=at))
        elif turn.row["role"] == "tool":
            ref = string(turn.row["tool_call_id"])
            place = next((n for n, (other, _) in enumerate(waiting) if other == ref or not (other and ref)), None)
            if place is None:  # Its call was lost, and the result is still worth finding.
                call = _call({"id": ref, "name": turn.row["tool_name"]}, at, refs)
                found.append(Message("assistant", "", [call], at=at))
            else:
                call = waiting.pop(place)[1]
            call.result, call.outcome, call.finished_at = turn.text, "failed" if _has_failed(turn.text) else "ok", at
    return found


def _without_copies(turns: list[_Turn]) -> list[_Turn]:
    """A compression stores the first turns again, then a summary, then the last turns again."""
    kept: list[_Turn] = []
    place = 0
    while place < len(turns):
        turn, place = turns[place], place + 1
        if turn.row["role"] == "tool" or not _SUMMARY.match(turn.text):
            kept.append(turn)
            continue
        head = _overlap(kept, kept[: len(kept) // 2])
        del kept[len(kept) - head :]
        if tail := _overlap(kept, turns[place : place + _LONGEST_COPY]):
            place += tail  # What the summary stands for is all here, so it goes too.
        else:
            kept.append(turn)
    return kept


def _overlap(earlier: list[_Turn], later: list[_Turn]) -> int:
    """How many turns both end the one and begin the other."""
    end = [turn.fingerprint for turn in earlier[-_LONGEST_COPY:]]
    start = [turn.fingerprint for turn in later[:_LONGEST_COPY]]
    return next((n for n in range(min(len(end), len(start)), 0, -1) if end[-n:] == start[:n]), 0)


def _call(written: dict[str, Any], at: float, refs: set[str]) -> Call:
    function = mapping(written.get("function")) or written
    name, arguments = string(function.get("name")) or "unknown", function.get("arguments") or "{}"
    ref = string(written.get("id") or written.get("call_id"))
    while not ref or ref in refs:
        ref = f"{ref or 'call'}_{len(refs)}"
    refs.add(ref)
    arguments = string(arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False))
    return Call(ref, name, arguments, NO_RESULT, "failed", "finished", title=name, started_at=at, finished_at=at)


def _has_failed(result: str) -> bool:
    facts = mapping(unpacked(result)) if result.startswith("{") else {}
    return bool(facts.get("error")) or facts.get("success") is False
