"""The `spotify` commands."""

import asyncio
import sys
import threading
import webbrowser
from argparse import Namespace

from agent.tools.integrations import spotify_account
from board.db.store import Store
from hermes_desktop.cli import console


def login(store: Store, arguments: Namespace) -> None:
    place = asyncio.run(spotify_account.sign_in(store.home, _show))
    console.answer(arguments, {"kept_in": place}, f"Signed in. The token is in {place}.")


def _show(address: str) -> None:
    sys.stderr.write(f"Sign in at {address}\n")
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()  # Some browsers block until closed.
