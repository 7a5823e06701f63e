"""The guide's commands, and the scripted model whose work it shows."""

import re
from dataclasses import dataclass, replace

from tests.support.scripted import ScriptedServer, call, title_of

FIX = "In greet.sh, replace Helo with Hello. Change nothing else."
SKILL = """---
name: new-shell-script
description: Use when writing a new shell script.
---
Make every new script executable with `chmod +x`.
"""
SCRIPTS = {
    "Write the word hello to greeting.txt": [
        call("write_file", path="greeting.txt", content="hello\n"),
        "I wrote hello to greeting.txt.",
    ],
    FIX: [
        call("read_file", path="greet.sh"),
        call("patch", path="greet.sh", old_string="Helo", new_string="Hello"),
        "I corrected the spelling in greet.sh.",
    ],
    "Write the word Greeter to README.md": [call("write_file", path="README.md", content="Greeter\n"), "Done."],
    "Write the number 1 to version.txt": [call("write_file", path="version.txt", content="1\n"), "Done."],
    "Write a script bye.sh with the one line: echo Goodbye": [
        call("write_file", path="bye.sh", content="echo Goodbye\n"),
        "I wrote bye.sh.",
        call("terminal", command="chmod +x bye.sh"),
        "bye.sh is now executable.",
        call("skill_manage", action="create", name="new-shell-script", content=SKILL, reason="You asked for this."),
    ],
}
_BLOCK = re.compile(r"(?ms)^(<!-- not run -->\n)?```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```)?")


@dataclass(frozen=True)
class Block:
    """A fenced `sh` block. `output` is the `text` block that follows it, if one does."""

    commands: str
    output: str | None
    is_run: bool


def blocks(page):
    return [Block(found[2], found[3], not found[1]) for found in _BLOCK.finditer(page.read_text(encoding="utf-8"))]


def script(request):
    """With a fixed count of tokens, so that a change to the prompt does not change the guide."""
    reply = ScriptedServer.pick(SCRIPTS[title_of(request)], request)
    return replace(reply, usage={"prompt_tokens": 2500, "completion_tokens": 50})
