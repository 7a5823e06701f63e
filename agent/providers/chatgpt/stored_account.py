"""The ChatGPT account that is signed in. Its tokens are kept as keys are, and the rest in `chatgpt.json`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from agent.config import config_file, keys
from agent.providers.base import TransientError
from board.errors import Problem
from board.home import Home
from board.translatable import Text

ACCESS_TOKEN, REFRESH_TOKEN = "HERMES_DESKTOP_CHATGPT_ACCESS_TOKEN", "HERMES_DESKTOP_CHATGPT_REFRESH_TOKEN"
USAGE_PAGE = "https://chatgpt.com/settings/usage"
LOCK_WAIT = 90.0  # Seconds, which is longer than any holder's requests may take.


@dataclass(frozen=True)
class Account:
    """It outlasts a sign-out, so that the next sign-in does not register the app again."""

    host_id: str = ""  # A random name for this installation.
    client_id: str = ""  # Issued by OpenAI for one account and workspace.
    subject: str = ""
    email: str = ""
    expires_at: float = 0.0  # Of the access token.
    declined: bool = False  # The person signed in, but did not let the app use their plan.


def load(home: Home) -> Account:
    try:
        return Account(**json.loads(_file(home).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):  # Signing in replaces a damaged file.
        return Account()
    except OSError as error:
        cause = Text("{path} cannot be read ({why})", path=_file(home), why=error.strerror)
        raise Problem(cause, "check its permissions") from error


def save(home: Home, account: Account) -> None:
    config_file.write_private(_file(home), json.dumps(asdict(account)).encode())


def is_signed_in(home: Home) -> bool:
    return REFRESH_TOKEN in keys.saved(home) and bool(load(home).client_id)


def token(home: Home, name: str) -> str:
    """Never from the environment, where a token could not be replaced when it rotates."""
    return keys.value(home, name) if name in keys.saved(home) else ""


def keep(home: Home, account: Account, access: str, refresh: str) -> None:
    """The refresh token goes first: with it, whatever a crash leaves unwritten can be had again."""
    keys.save_named(home.outer, REFRESH_TOKEN, refresh)
    keys.save_named(home.outer, ACCESS_TOKEN, access)
    save(home, account)


def forget_tokens(home: Home) -> None:
    for name in keys.saved(home).keys() & {ACCESS_TOKEN, REFRESH_TOKEN}:
        keys.remove_named(home.outer, name)


@contextmanager
def locked(home: Home) -> Iterator[Account]:
    """Across threads and processes, trials included. A refresh token that is used twice ends the sign-in."""
    try:
        with FileLock(home.outer.folder("run") / "chatgpt.lock", timeout=LOCK_WAIT):
            yield load(home)
    except Timeout:
        raise TransientError("Another process is still renewing the ChatGPT sign-in", "retry later") from None


def _file(home: Home) -> Path:
    return home.outer.root / "chatgpt.json"
