import array
import asyncio
import os
import shutil
import wave
from pathlib import Path
from unittest import mock

import pytest
from platformdirs import user_cache_path

from agent.config import config_file
from agent.providers.builtin.download import Unavailable
from agent.tools import requirements
from agent.tools.integrations import tts
from tests.support.scripted import call

VOICE = "en_US-ljspeech-medium"
# Both are read on import, before a test points HOME or the hub somewhere of its own.
CACHE, ENVIRONMENT = user_cache_path("hermes-desktop-tests", appauthor=False) / "voices", dict(os.environ)


@pytest.fixture
def voice(home):
    give_up = pytest.fail if ENVIRONMENT.get("CI") else pytest.skip
    if not requirements.piper_program():
        pytest.skip("Piper is not installed.")
    CACHE.mkdir(parents=True, exist_ok=True)
    try:
        with mock.patch.dict(os.environ, ENVIRONMENT, clear=True):
            asyncio.run(tts.voice(CACHE, VOICE, lambda line: None))
    except Unavailable as problem:
        give_up(str(problem))
    for each in CACHE.glob(f"{VOICE}.onnx*"):
        (home.folder("models") / each.name).symlink_to(each)


@pytest.fixture
def espeak(monkeypatch):
    if not shutil.which("espeak-ng"):
        (pytest.fail if ENVIRONMENT.get("CI") else pytest.skip)("espeak-ng is not installed.")
    monkeypatch.setattr(requirements, "piper_program", lambda: None)


def install(folder, script):
    (folder / "bin").mkdir(parents=True)
    (folder / "bin" / "piper").write_text(script)
    (folder / "bin" / "piper").chmod(0o755)
    return folder / "bin"


def assert_speaks(use, text):
    (path,) = use("tts", call("text_to_speech", text=text))
    with wave.open(str(Path(use.card.workspace, path))) as sound:
        samples = array.array("h", sound.readframes(sound.getnframes()))
        assert 1 < len(samples) / sound.getframerate() < 6
    assert sum(abs(each) > 1000 for each in samples) > len(samples) / 5


def test_a_card_speaks_with_a_real_voice(voice, use):
    assert_speaks(use, "The report is ready for your review.")


@pytest.mark.parametrize(
    ("name", "text"), [(VOICE, "--help\nThe report is ready."), ("ko_KR-kss-medium", "보고서가 준비되었습니다.")]
)
def test_without_piper_espeak_speaks_the_voices_language(espeak, use, home, name, text):
    config_file.change(home, {"tts.piper.voice": name})
    assert_speaks(use, text)
    assert not list(home.folder("models").glob("*.onnx*"))


def test_a_language_that_espeak_lacks_is_explained(espeak, use, home):
    config_file.change(home, {"tts.piper.voice": "zz_ZZ-nobody-low"})
    (told,) = use("tts", call("text_to_speech", text="Hello"))
    assert "espeak-ng failed" in told and "set tts.piper.voice" in told


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('#!/bin/sh\necho "Cannot say $(cat)" >&2; exit 1', "piper failed (Cannot say Hello)"),
        ("#!/bin/sh\n", "it made no sound"),
        ("#!/removed/python\n", "could not be started"),
    ],
)
def test_a_piper_that_fails_is_explained(use, home, tmp_path, monkeypatch, script, cause):
    monkeypatch.setenv("PATH", str(install(tmp_path / "tools", script)), prepend=os.pathsep)
    for ending in ("onnx", "onnx.json"):
        (home.folder("models") / f"{VOICE}.{ending}").write_text("{}")
    assert cause in use("tts", call("text_to_speech", text="Hello"))[0]


def test_the_piper_that_sets_up_mice_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(install(tmp_path / "usr", "")))
    (tmp_path / "usr/share/piper").mkdir(parents=True)
    (tmp_path / "usr/share/piper/piper.gresource").touch()
    assert "pipx install piper-tts" in requirements.speech()
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{install(tmp_path / 'own', '')}")
    assert requirements.piper_program() == str(tmp_path / "own/bin/piper") and requirements.speech() is None
