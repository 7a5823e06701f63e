"""E-mail, ntfy, webhooks and the rest, through Apprise. It blocks."""

import logging
import tempfile
from pathlib import Path

import apprise
from apprise.attachment.file import AttachFile

from board.errors import BadInput, Problem
from board.translatable import Text

logging.getLogger("apprise").propagate = False  # Its lines can quote an address, with its password.


def parsed(url: str) -> apprise.Apprise:
    asset = apprise.AppriseAsset(app_id="Hermes Desktop", app_desc="Hermes Desktop", async_mode=False)
    sender = apprise.Apprise(asset=asset)
    if not sender.add(url) or len(sender) != 1:
        remedy = Text("give one such as ntfys://HOST/TOPIC, mailtos://USER:PASSWORD@HOST or jsons://HOST/PATH")
        raise BadInput("That is not an address that Apprise knows", remedy)
    return sender


def send(url: str, text: str, file: tuple[str, bytes] | None = None) -> None:
    """The first line is the title too. A service that takes no files is told the file's name."""
    sender = parsed(url)
    sender[0].overflow_mode = apprise.OverflowMode.SPLIT
    with tempfile.TemporaryDirectory() as folder:
        attached = apprise.AppriseAttachment()
        if file:
            (path := Path(folder, "file")).write_bytes(file[1])
            attached.add(AttachFile(str(path), name=file[0]))  # type: ignore[no-untyped-call]
        title = " ".join(text.strip().partition("\n")[0].split())[:100]
        if not sender.notify(text, title, body_format=apprise.NotifyFormat.TEXT, attach=attached if file else None):
            raise Problem("It cannot be reached, or refused the message", "check its address")
