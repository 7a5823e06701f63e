"""What is known of each MCP server's sign-in. It holds no secret, so it is shown without the keyring or the SDK."""

import hashlib
import json
import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from agent.config import config_file
from board.errors import unwritable
from board.home import Home

FOLDER = "mcp-sign-ins"


@dataclass(frozen=True)
class SignIn:
    has_tokens: bool = False
    needed: Literal["to_start", "for_a_call"] | None = None  # What the server last refused.
    challenge: dict[str, str] = field(default_factory=dict)  # What it then asked for, such as more scopes.


def folder(home: Home, name: str) -> Path:
    """The server's encrypted tokens are in it too."""
    return home.outer.root / FOLDER / name.lower()


def load(home: Home, name: str, url: str | None) -> SignIn:
    try:
        return SignIn(**json.loads(_file(home, name, url).read_bytes()))
    except (OSError, ValueError, TypeError):  # The next connection finds it out again.
        return SignIn()


def save(home: Home, name: str, url: str | None, sign_in: SignIn) -> None:
    if sign_in != load(home, name, url):
        try:
            home.outer.folder(FOLDER, name.lower())
        except OSError as error:
            raise unwritable(folder(home, name), error) from error
        config_file.write_private(_file(home, name, url), json.dumps(asdict(sign_in)).encode())


def forget(home: Home, name: str) -> None:
    """With the tokens of every address that the server has had."""
    try:
        shutil.rmtree(folder(home, name))
    except FileNotFoundError:
        pass
    except OSError as error:
        raise unwritable(folder(home, name), error) from error


def _file(home: Home, name: str, url: str | None) -> Path:
    return folder(home, name) / f"{hashlib.sha256(json.dumps(url).encode()).hexdigest()[:16]}.json"
