"""How to get an optional part of the app."""

import sys

from board.translatable import Text


def remedy(name: str) -> str:
    if getattr(sys, "frozen", False):
        return Text(
            "the packaged app cannot add it, so install the app from its source with `pipx install '.[{name}]'`",
            name=name,
        )
    return Text("run `pip install '.[{name}]'` in the app's folder, with its Python", name=name)
