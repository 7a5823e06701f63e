import base64
import io
from pathlib import Path

import av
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
from tests.support.scripted import Raw, Say, call

ANSWER = 'data: {"choices":[{"delta":{"content":"Red."},"finish_reason":"stop"}],"usage":{"prompt_tokens":900000,"completion_tokens":2}}\n\ndata: [DONE]\n\n'  # noqa: E501


def png(width):
    out = io.BytesIO()
    Image.new("RGB", (width, 100), "red").save(out, "PNG")
    return out.getvalue()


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


def test_a_video_is_sampled(look, use, standin):
    with av.open(out := io.BytesIO(), "w", format="mp4") as video:
        stream = video.add_stream("mpeg4", rate=8)
        for shade in range(16):
            video.mux(stream.encode(av.VideoFrame.from_image(Image.new("RGB", (64, 48), (shade * 15, 0, 0)))))
        video.mux(stream.encode())
    standin.routes["GET /film"] = Raw(out.getvalue())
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


@pytest.mark.parametrize(
    ("kind", "codec", "turn", "size"), [("webm", "libvpx", 0, (64, 48)), ("mp4", "mpeg4", 90, (48, 64))]
)
def test_a_recording_with_no_length_and_a_phones_video_are_seen_whole_and_upright(kind, codec, turn, size):
    with av.open(out := io.BytesIO(), "w", format=kind, options={"live": "1"}) as video:
        stream = video.add_stream(codec, rate=8, width=64, height=48)
        stream.set_display_rotation(turn)
        for _ in range(16):
            video.mux(stream.encode(av.VideoFrame.from_image(Image.new("RGB", (64, 48)))))
        video.mux(stream.encode())
    assert [Image.open(io.BytesIO(each)).size for each in video_frames.sample(out.getvalue()).values()] == [size] * 8
