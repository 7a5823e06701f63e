import array
import asyncio
import os
import wave
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import pytest
from platformdirs import user_cache_path

from agent.providers.builtin.download import Unavailable
from agent.tools.integrations import tts
from tests.support.scripted import call

VOICE = "en_US-ljspeech-medium"
# Both are read on import, before a test points HOME or the hub somewhere of its own.
CACHE, ENVIRONMENT = user_cache_path("hermes-desktop-tests", appauthor=False) / "voices", dict(os.environ)


@pytest.fixture
def voice(home):
    give_up = pytest.fail if ENVIRONMENT.get("CI") else pytest.skip
    if not find_spec("piper"):
        give_up("Piper is not installed.")
    CACHE.mkdir(parents=True, exist_ok=True)
    try:
        with mock.patch.dict(os.environ, ENVIRONMENT, clear=True):
            asyncio.run(tts.voice(CACHE, VOICE, lambda line: None))
    except Unavailable as problem:
        give_up(str(problem))
    for each in CACHE.glob(f"{VOICE}.onnx*"):
        (home.folder("models") / each.name).symlink_to(each)


def test_a_card_speaks_with_a_real_voice(voice, use):
    (path,) = use("tts", call("text_to_speech", text="The report is ready for your review."))
    with wave.open(str(Path(use.card.workspace, path))) as sound:
        samples = array.array("h", sound.readframes(sound.getnframes()))
        assert 1 < len(samples) / sound.getframerate() < 6
    assert sum(abs(each) > 1000 for each in samples) > len(samples) / 5
