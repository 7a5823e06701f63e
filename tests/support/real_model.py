"""Real models for tests, each downloaded once into a cache that outlasts the test run."""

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
_CACHES = user_cache_path("hermes-desktop-tests", appauthor=False)
_ENVIRONMENT = dict(os.environ)


def real_model_home(home, model=MODEL):
    """Make the real model installed in this home, and return the home. End with `server.stop(home)`."""
    if reason := _why_unavailable(kept := Home(_CACHES / model.revision), model):
        pytest.skip(f"The real model cannot be downloaded: {reason}")
    home.folder("models")
    source, target = catalog.location(kept, model), catalog.location(home, model)
    try:
        os.link(source, target)
    except OSError:
        try:
            target.symlink_to(source)
        except OSError:
            shutil.copyfile(source, target)
    return home


@cache
def _why_unavailable(kept, model):
    # In a thread, since the caller may have an event loop running.
    turn = FileLock(kept.folder("run") / "tests.lock")  # Tests run in several processes.
    with turn, mock.patch.dict(os.environ, _ENVIRONMENT, clear=True), ThreadPoolExecutor() as pool:
        try:
            pool.submit(asyncio.run, install(kept, model, lambda step: None)).result()
        except Unavailable as problem:
            return str(problem)
    return ""
