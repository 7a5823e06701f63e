"""Where messages may go: to paired people, and to addresses that the person has stored under a name."""

import re

from agent.config import keys
from agent.config.options.messaging import PLATFORMS
from board import remedies
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from board.messaging import outbox, pairing
from board.translatable import Text

KEY = "SEND_TO_"  # An address often holds a password, so it is kept as a key.


def stored(home: Home) -> list[str]:
    saved = (name for name in keys.saved(home) if re.fullmatch(rf"{KEY}[A-Z0-9_]+", name))
    return sorted(name.removeprefix(KEY).lower() for name in saved)


def every(store: Store) -> list[str]:
    """A platform's name stands for all who are paired on it."""
    return [*dict.fromkeys(person.platform for person in pairing.every(store)), *stored(store.home)]


def addresses(store: Store, name: str) -> list[str]:
    """Empty if there is no such destination, or none any more."""
    paired = [person.address for person in pairing.every(store) if name in (person.platform, person.address)]
    return paired or ([name] if name in stored(store.home) else [])


def checked(store: Store, name: str) -> str:
    for spelled in (name.strip(), name.strip().lower()):
        if addresses(store, spelled):
            return spelled
    remedy = Text("the person can set one up under Settings › Messaging")
    if known := ", ".join(every(store)):
        remedy = Text("choose from {known}", known=known)
    raise BadInput("There is no destination “{name}”", remedy, name=name)


def contains_secret(mask: keys.Mask, file: bytes) -> bool:
    """Such a file is not sent, as masking could spoil it."""
    return mask(text := file.decode(errors="replace")) != text


def url_of(home: Home, name: str) -> str:
    return keys.value(home, KEY + name.upper())


def add(home: Home, name: str, url: str) -> None:
    from agent.actions import apprise_sender

    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,39}", name) or name.lower() in (*PLATFORMS, "none"):
        raise BadInput("A destination's name is one word, in Latin letters, that is not a platform's", "choose another")
    apprise_sender.parsed(url.strip())
    keys.save_named(home, KEY + name.upper(), url)


def test(store: Store, name: str) -> str:
    """It blocks."""
    name, message = checked(store, name), Text("This is a test from Hermes Desktop.")
    if name in stored(store.home):
        from agent.actions import apprise_sender

        apprise_sender.send(url_of(store.home, name), message)
        return Text("A test message was sent.")
    with store.write():
        for address in addresses(store, name):
            outbox.post(store, address, message)
    return Text("A test message is queued for the bot.")


def remove(home: Home, name: str) -> None:
    if name.lower() not in stored(home):
        raise BadInput("There is no destination “{name}”", remedies.SEE_MESSAGING, name=name)
    keys.remove_named(home, KEY + name.upper())
