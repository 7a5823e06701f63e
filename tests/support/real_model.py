"""The real SmolLM2 for tests, downloaded once into a cache that outlasts the test run."""

import asyncio
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from unittest import mock

import pytest
from filelock import FileLock
from platformdirs import user_cache_path

from agent.providers.builtin import catalog
from agent.providers.builtin.download import Unavailable
from agent.providers.builtin.install import install
from board.home import Home

MODEL = catalog.FALLBACK

# Both are read on import, before a test points HOME, HF_ENDPOINT or the proxies somewhere of its own.
_CACHE = Home(user_cache_path("hermes-desktop-tests", appauthor=False) / MODEL.revision)
_ENVIRONMENT = dict(os.environ)


def real_model_home(home):
    """Make the real model installed in this home, and return the home. End with `server.stop(home)`."""
    if reason := _why_unavailable():
        pytest.skip(f"The real model cannot be downloaded: {reason}")
    home.folder("models")
    source, target = catalog.location(_CACHE, MODEL), catalog.location(home, MODEL)
    try:
        os.link(source, target)
    except OSError:
        try:
            target.symlink_to(source)
        except OSError:
            shutil.copyfile(source, target)
    return home


@cache
def _why_unavailable():
    # In a thread, since the caller may have an event loop running.
    turn = FileLock(_CACHE.folder("run") / "tests.lock")  # Tests run in two processes.
    with turn, mock.patch.dict(os.environ, _ENVIRONMENT, clear=True), ThreadPoolExecutor() as pool:
        try:
            pool.submit(asyncio.run, install(_CACHE, MODEL, lambda step: None)).result()
        except Unavailable as problem:
            return str(problem)
    return ""
