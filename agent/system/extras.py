"""How to get an optional part of the app."""

import sys


def remedy(name: str) -> str:
    if getattr(sys, "frozen", False):
        return f"the packaged app cannot add it, so install the app from its source with `pipx install '.[{name}]'`"
    return f"run `pip install '.[{name}]'` in the app's folder, with its Python"
