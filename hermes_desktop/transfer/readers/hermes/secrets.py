"""Keys: those of `.env`, and those written into `config.yaml`. No report ever quotes one."""

import io
import re
from typing import Any

from dotenv.parser import parse_stream

from agent.config import keys, option_index
from board import text
from board.errors import BadInput
from hermes_desktop.transfer.readers.hermes.source import Source, some, string

VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)\}")
SECRET_NAME = re.compile(
    r"(?i)(key|token|secret|passw(or)?d|pass|pwd|credentials?|auth|authorization|cookie|webhook|(?<![a-z])(pat|dsn))"
    r"(?![a-z])"
)
_OTHER_NAMES = {"GOOGLE_API_KEY": "GEMINI_API_KEY", "VOICE_TOOLS_OPENAI_KEY": "VOICE_OPENAI_API_KEY"}


def read_env(source: Source) -> None:
    with source.part(".env"):
        if (whole := source.text(".env")).count("\n") > keys.MOST_LINES:
            raise BadInput("it is over the limit of {lines:,} lines", lines=keys.MOST_LINES)
        for line in parse_stream(io.StringIO(whole)):
            if line.error or (line.key and (line.value is None or not line.key.isidentifier())):
                written = line.original.string
                number = line.original.line + written[: len(written) - len(written.lstrip())].count("\n")
                source.leave(f"Line {number} of .env", "it is not NAME=value")
            elif line.key and line.value:
                source.env[line.key] = expanded(source, text.unquoted(line.value))


def take_env(source: Source, used: set[str]) -> None:
    """`used` are the variables that became settings. Those that the imported settings name are keys, whatever else."""
    wanted = {name for area in option_index.AREAS for name in area.keys}
    wanted |= {*VARIABLE.findall(repr(source.records.settings)), source.records.settings.get("model.key_env", "")}
    rest = []
    for name, value in source.env.items():
        if "REFRESH_TOKEN" in name:
            source.leave(f"{name} in .env", "using it here could end the sign-in of Hermes Agent")
        elif name in wanted or (SECRET_NAME.search(name) and name not in used):
            keep(source, name, value)
            if (ours := _OTHER_NAMES.get(name)) and ours not in source.env:
                keep(source, ours, value)
        elif name not in used:
            rest.append(name)
    if rest:
        source.leave(f"{some(rest, 100)} in .env", "neither keys nor settings that exist here")


def expanded(source: Source, value: Any) -> str:
    """With what `.env` says. A variable that it lacks stays as it is written."""
    return VARIABLE.sub(lambda found: source.env.get(found[1], found[0]), string(value))[: 10 * keys.LONGEST]


def keep(source: Source, name: str, written: Any) -> bool:
    value, what = expanded(source, written).strip(), f"The key {name[:100]}"
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]{0,299}", name):
        source.leave(what, "a key's name has only letters, digits and _")
    elif missing := VARIABLE.search(value):
        source.leave(what, f"it stands for {missing[1][:100]}, which is not in .env")
    elif not value or not value.isprintable() or len(value) > keys.LONGEST or value == keys.IN_KEYRING:
        source.leave(what, f"a key is one line of up to {keys.LONGEST:,} characters")
    elif source.records.keys.setdefault(name, value) != value:
        source.leave(what, "another key of that name is imported, and all profiles share their keys here")
    else:
        return True
    return False


def name_for(*words: str) -> str:
    """A name by which it is known to be a secret, and so hidden in what tools print."""
    name = re.sub(r"[^A-Z0-9]+", "_", "_".join(words).upper()).strip("_")[:200]
    return name if re.search(r"_(API_?KEY|TOKEN|SECRET|PASSWORD)$", name) else f"{name}_SECRET"
