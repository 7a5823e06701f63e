import asyncio
import base64
import io
import os
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from agent.config import config_file
from agent.providers.anthropic import request_body
from agent.providers.base import Request
from agent.tools import registry
from agent.tools.context import Context
from agent.tools.integrations import media_files, video_frames, vision
from board.cards.messages import Message
from board.db import events
from board.errors import ToolError
from tests.support.scripted import Raw, Say, call

ANSWER = 'data: {"choices":[{"delta":{"content":"Red."},"finish_reason":"stop"}],"usage":{"prompt_tokens":900000,"completion_tokens":2}}\n\ndata: [DONE]\n\n'  # noqa: E501


def png(width):
    out = io.BytesIO()
    Image.new("RGB", (width, 100), "red").save(out, "PNG")
    return out.getvalue()


@pytest.fixture
def film(tmp_path):
    """Makes two seconds that go from black to red."""
    if not shutil.which("ffmpeg"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("ffmpeg is not installed.")

    def make(name, *options):
        source = ["-f", "lavfi", "-i", "color=red:size=64x48:rate=8:duration=2,fade=in:0:16"]
        subprocess.run(["ffmpeg", "-nostdin", "-loglevel", "error", *source, *options, tmp_path / name], check=True)
        return (tmp_path / name).read_bytes()

    return make


@pytest.fixture
def look(home, standin, use):
    vision = {"auxiliary.vision.model": "eyes", "auxiliary.vision.base_url": standin.url}
    config_file.change(home, vision | {"web.allow_private": ["127.0.0.1"]})
    standin.routes = {
        "GET /wide": Raw(png(3000)),
        "GET /text": Raw("Hello"),
        "POST /chat/completions": Raw(ANSWER, content_type="text/event-stream"),
    }
    return lambda name: use("vision", call("vision_analyze", image_url=f"{standin.url}/{name}", question="Colour?"))[0]


def test_a_large_picture_is_shrunk_and_charged_to_the_card(look, use, standin):
    assert "Red." in look("wide")
    url = standin.asked[-1].json["messages"][-1]["content"][0]["image_url"]["url"]
    assert Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).width == 1568
    assert use.card.usage.input_tokens >= 900_000


def test_what_is_no_picture_and_a_model_that_cannot_see(look, standin):
    assert "not a picture" in look("text")
    standin.routes["POST /chat/completions"] = Raw({"error": {"message": "Image input is not supported"}}, 400)
    assert "auxiliary.vision.model" in look("wide")


def test_a_video_is_sampled(film, look, use, standin):
    standin.routes["GET /film"] = Raw(film("film.mp4"))
    calls = (call("video_analyze", video_url=f"{standin.url}/{each}", question="What?") for each in ("text", "film"))
    text, film = use("video", *calls)
    assert "not a video" in text and "From 8 frames, without the sound: Red." in film
    assert len({str(each) for each in standin.asked[-1].json["messages"][-1]["content"]}) == 9


def test_anthropic_gets_the_picture_before_the_question():
    body = request_body.body(Request("", [], [Message("user", "What?", pictures=(b"abc",))]), "", False)
    picture, question = body["messages"][0]["content"]
    assert (picture["source"]["data"], question["text"]) == ("YWJj", "What?")


@pytest.mark.parametrize("is_own", [True, False])
def test_kept_media_is_typed_by_its_bytes_and_stays_out_of_a_persons_folder(use, store, monkeypatch, tmp_path, is_own):
    async def vision_analyze(context: Context) -> str:
        return await media_files.save(context, "../shot.exe", png(10))

    drawing = registry.Tool(vision_analyze, "vision", "Drawing", "Drew", False, False, None)
    monkeypatch.setitem(registry.every(), "vision_analyze", drawing)
    (folder := tmp_path / "theirs").mkdir()
    (path,) = use("vision", call("vision_analyze"), folder=None if is_own else str(folder))
    assert path.endswith(".png") and path.startswith("media/") == is_own
    assert Path(use.card.workspace, path).read_bytes() == png(10)
    assert not list(folder.iterdir())
    assert [each.data["type"] for each in events.after(store, 0, use.card.id) if "media" in each.data] == ["image/png"]


def test_the_cards_own_model_looks_at_an_attachment(use, model, tmp_path):
    (tmp_path / "shot.png").write_bytes(png(10))
    model.reply_to = lambda request, usual=model.reply_to: usual(request) if request.get("tools") else Say("Red.")
    look = call("vision_analyze", image_url="shot.png", question="?")
    # The turn that stands between the card and its picture counts as the script's first.
    assert "Red." in use("vision", look, look, attach=[str(tmp_path / "shot.png")])[0]


@pytest.mark.parametrize(
    ("reply", "told"), [(Raw({}, 429), "vision model failed"), (Raw("", content_type="text/event-stream"), "Error")]
)
def test_a_limited_or_silent_vision_model_does_not_stop_the_card(reply, told, look, use, standin):
    standin.routes["POST /chat/completions"] = reply
    assert told in look("wide") and use.card.status == "review"


def test_a_16_bit_scan_keeps_its_greys():
    Image.new("I;16", (8, 8), 100 * 257).save(out := io.BytesIO(), "PNG")
    assert Image.open(io.BytesIO(vision.shrink(out.getvalue()))).getpixel((1, 1)) == (100, 100, 100)


def frames(data):
    return {seconds: Image.open(io.BytesIO(jpeg)) for seconds, jpeg in asyncio.run(video_frames.sample(data)).items()}


@pytest.mark.parametrize("made", [("recording.webm", "-live", "1"), ("old.avi", "-bf", "2"), ("loop.gif",)])
def test_frames_span_the_video_even_if_it_states_no_length(film, made):
    found = frames(film(*made))
    reds = [picture.getpixel((9, 9))[0] for picture in found.values()]
    assert len(found) == 8 and 1.5 < max(found) < 2
    assert reds == sorted(reds) and reds[0] < 40 and reds[-1] > 180


def test_a_phones_video_is_upright(film):
    level, turned = (
        struct.pack(">9i", a, b, 0, -b, a, 0, 0, 0, 1 << 30) for a, b in ((1 << 16, 0), (0, 1 << 16))
    )  # The track's display matrix.
    [picture] = frames(turned.join(film("phone.mp4", "-frames:v", "1").rsplit(level, 1))).values()
    assert picture.size == (48, 64)


def test_a_playlist_does_not_get_another_file_read(film, tmp_path):
    film("private.ts")
    playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{tmp_path / 'private.ts'}\n#EXT-X-ENDLIST\n"
    with pytest.raises(ToolError, match="not a video"):
        frames(playlist.encode())


def test_without_ffmpeg_it_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match="needs ffmpeg; install it"):
        frames(b"")
