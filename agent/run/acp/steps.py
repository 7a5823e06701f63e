"""One tool call of another agent's, pieced together from its updates, and put in the terms of our own calls."""

import json
import shlex
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from acp import schema

from agent.tools import registry
from board import limits
from board.cards import PlanItem
from board.translatable import Text, texts

Update = schema.ToolCallStart | schema.ToolCallProgress | schema.ToolCallUpdate
Used = tuple[registry.Tool, dict[str, Any]]  # One of our tools, with its arguments.
RESULT_BYTES = 30_000
OUTPUT_CHARACTERS = 1_000_000
_TITLES = {
    "execute": texts("Running {command}", "Ran {command}"),
    "read": texts("Reading {path}", "Read {path}"),
    "edit": texts("Editing {path}", "Edited {path}"),
}


@dataclass
class Step:
    folder: str  # The card's, as the agent sees it.
    call: int = 0  # Its row.
    kind: str = "other"
    status: str = "pending"
    label: str = ""
    given: dict[str, Any] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)
    changes: dict[str, str] = field(default_factory=dict)
    output: str = ""
    exit_code: int | None = None
    our_tool: Used | None = None  # Known once the call has reached us.

    def take(self, update: Update) -> None:
        self.kind, self.status = update.kind or self.kind, update.status or self.status
        self.label = update.title or self.label
        self.given |= update.raw_input if isinstance(update.raw_input, dict) else {}
        if self.kind == "execute" and {"server", "tool"} <= self.given.keys():  # As Codex reports an MCP call.
            self.kind = "other"
        diffs = [part for part in update.content or [] if isinstance(part, schema.FileEditToolCallContent)]
        located = [part.path for part in diffs] or [place.path for place in update.locations or []]
        self.paths = [path.removeprefix(f"{self.folder}/") for path in located] or self.paths
        self.changes |= {part.path.removeprefix(f"{self.folder}/"): part.new_text for part in diffs}
        if self.our_tool is None:
            self._take_output(update)

    def _take_output(self, update: Update) -> None:
        """Each agent has its own place for a command's output and exit code."""
        blocks = (part.content for part in update.content or [] if isinstance(part, schema.ContentToolCallContent))
        if said := "\n".join(block.text for block in blocks if isinstance(block, schema.TextContentBlock)):
            self.output = said
        extra, raw = update.field_meta or {}, update.raw_output
        for name in ("terminal_output", "terminal_output_delta"):
            self.output += str(_member(extra, name, "data") or "")
        if raw and not self.output:
            self.output = raw if isinstance(raw, str) else json.dumps(raw, ensure_ascii=False)
        self.output = self.output[-OUTPUT_CHARACTERS:]
        codes = (
            _member(extra, "terminal_exit", "exit_code"),
            _member(raw, "metadata", "exit"),
            _member(raw, "exit_code"),
        )
        self.exit_code = next((code for code in codes if isinstance(code, int)), self.exit_code)

    @property
    def is_over(self) -> bool:
        return self.status in ("completed", "failed")

    @property
    def has_failed(self) -> bool:
        return self.status == "failed" or bool(self.exit_code)

    @property
    def reads(self) -> bool:
        return self.kind in ("read", "search", "think", "fetch") or self.our_tool is not None

    @property
    def name(self) -> str:
        return self.our_tool[0].name if self.our_tool else "terminal" if self.kind == "execute" else self.kind

    @property
    def command(self) -> str:
        command = self.given.get("command") or self.label
        if isinstance(command, list):
            return shlex.join(map(str, command))
        with suppress(ValueError):  # Codex quotes a script as the one word that its shell is given.
            if str(command).startswith(("'", '"')) and len(words := shlex.split(str(command))) == 1:
                return words[0]
        return str(command)

    @property
    def arguments(self) -> dict[str, Any]:
        if self.our_tool:
            return self.our_tool[1]
        if self.kind == "execute":
            return {"command": self.command}
        return self.given or self.changes

    @property
    def request(self) -> str:
        """What a person is asked to allow."""
        if self.name == "terminal":
            return self.command
        if self.kind in ("edit", "delete", "move", "read") and self.paths:
            return "\n".join(f"{self.kind} {path}" for path in self.paths)
        return f"{self.label} {json.dumps(self.given, ensure_ascii=False) if self.given else ''}".strip()

    def title(self, done: bool, mask: Callable[[str], str]) -> str:
        """Masked before it is cut, or the start of a secret would be left."""
        if self.our_tool:
            tool, arguments = self.our_tool
            return tool.title({name: mask(str(value)) for name, value in arguments.items()}, done)
        subject = self.command if self.kind == "execute" else ", ".join(self.paths)
        is_ours = self.kind in _TITLES and subject
        words = limits.shortened(" ".join(mask(subject if is_ours else self.label)[:400].split()), 180)
        return Text(_TITLES[self.kind][done], command=words, path=words) if is_ours else words or self.kind

    def plan(self) -> list[PlanItem] | None:
        """OpenCode keeps its plan with a tool, and sends none."""
        todos = self.given.get("todos")
        if not (isinstance(todos, list) and all(isinstance(todo, dict) for todo in todos)):
            return None
        return plan_of([(str(todo.get("content", "")), str(todo.get("status", "pending"))) for todo in todos])


def plan_of(entries: list[tuple[str, str]]) -> list[PlanItem]:
    return [PlanItem(str(at), content[:500], status) for at, (content, status) in enumerate(entries[:100], 1)]


def _member(value: object, *names: str) -> object:
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value
