import base64
from pathlib import Path

import pytest
from openai.types import ImageGenerateParams, ImagesResponse
from openai.types.audio import SpeechCreateParams
from openai.types.chat import ChatCompletion, CompletionCreateParams

from agent.config import config_file, keys
from board.db import events
from board.statuses import Status
from tests.agent.tools.integrations.test_vision import png
from tests.support import sdk_types
from tests.support.scripted import Raw, by_title, call
from tests.support.waiting import eventually

JOB = "/fal-ai/flux/requests/j1"
MP4 = b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom"


def spoken(finish="stop"):
    audio = {"id": "a", "data": base64.b64encode(b"ID3read").decode(), "expires_at": 1, "transcript": "Hi"}
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "audio": audio}}
    return {"id": "c", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}


@pytest.fixture(autouse=True)
def services(home, standin, monkeypatch):
    for name in ("FAL_KEY", "IMAGE_OPENAI_API_KEY", "VOICE_OPENAI_API_KEY"):
        monkeypatch.setenv(name, "a-key-for-the-tests")
    urls = dict.fromkeys(["image_gen.fal_url", "image_gen.openai_url", "tts.openai.base_url"], standin.url)
    config_file.change(home, urls | {"web.allow_private": ["127.0.0.1"], "video_gen.model": "fal-ai/flux/schnell"})
    standin.routes = {
        "POST /fal-ai/flux/schnell": {"request_id": "j1"},
        f"GET {JOB}/status": {"status": "COMPLETED"},
        f"GET {JOB}": {"images": [{"url": f"{standin.url}/p"}], "video": {"url": f"{standin.url}/v"}},
        "GET /p": Raw(png(8)),
        "GET /v": Raw(MP4),
        "POST /images/generations": {"created": 1, "data": [{"b64_json": base64.b64encode(png(9)).decode()}]},
        "POST /audio/speech": Raw(b"ID3sound"),
        "POST /chat/completions": spoken(),
    }


def test_fal_is_polled_and_its_results_are_fetched_without_the_key(use, standin):
    standin.first = [{"request_id": "j1"}, {"status": "IN_QUEUE"}]
    made = use("image_gen video_gen", call("image_generate", prompt="A fox"), call("video_generate", prompt="A fox"))
    assert [Path(use.card.workspace, each).read_bytes() for each in made] == [png(8), MP4]
    assert {each.path for each in standin.asked if not each.headers["Authorization"]} == {"/p", "/v"}


def test_failures_are_short_and_an_abandoned_job_is_cancelled(use, standin):
    standin.first = [Raw({}, 429, headers={"Retry-After": "99"}), Raw(""), {"request_id": "j1"}]
    standin.routes[f"GET {JOB}/status"] = Raw({}, 500)
    told = use("image_gen", *[call("image_generate", prompt=each) for each in "abc"])
    assert all(words in each for words, each in zip(["rate limit", "empty", "500"], told, strict=True))
    assert (standin.asked[-1].method, standin.asked[-1].path) == ("PUT", f"{JOB}/cancel")


def test_openai_draws_and_speaks_a_long_text_in_pieces(use, home, standin):
    config_file.change(home, {"image_gen.provider": "openai", "tts.provider": "openai"})
    made = use("image_gen tts", call("image_generate", prompt="A fox"), call("text_to_speech", text="word " * 1000))
    assert [Path(use.card.workspace, each).read_bytes() for each in made] == [png(9), b"ID3read" * 2]
    drawing, *readings = (each.json for each in standin.asked)
    assert [len(each["messages"][-1]["content"]) for each in readings] == [4094, 904]
    assert (drawing["model"], readings[0]["model"]) == ("gpt-image-2.6-flare", "gpt-audio-1.5")
    sdk_types.check(ImageGenerateParams, drawing)
    sdk_types.check(ImagesResponse, standin.routes["POST /images/generations"])
    sdk_types.check(CompletionCreateParams, readings[0])
    sdk_types.check(ChatCompletion, spoken())


def test_a_reading_that_is_cut_short_is_no_result(use, home, standin):
    config_file.change(home, {"tts.provider": "openai"})
    standin.first = [spoken("length")]
    assert "stopped before the end" in use("tts", call("text_to_speech", text="Hi"))[0]


def test_any_other_speech_model_is_asked_at_the_speech_endpoint(use, home, standin):
    config_file.change(home, {"tts.provider": "openai", "tts.openai.model": "kokoro"})
    [made] = use("tts", call("text_to_speech", text="Hi"))
    assert Path(use.card.workspace, made).read_bytes() == b"ID3sound"
    sdk_types.check(SpeechCreateParams, standin.asked[0].json)


@pytest.mark.parametrize(
    ("toolset", "asked"),
    [
        ("tts", call("text_to_speech", text="Hi")),
        ("image_gen", call("image_generate", prompt="A")),
        ("video_gen", call("video_generate", prompt="A")),
    ],
)
def test_each_service_may_be_limited_empty_broken_or_out_of_bounds(toolset, asked, use, home, standin):
    config_file.change(home, {"image_gen.provider": "openai", "tts.provider": "openai", "profiles.dev.network": False})
    standin.first = [Raw({}, 429, headers={"Retry-After": "99"}), Raw(""), Raw({"error": "a-key-for-the-tests"}, 401)]
    told = use(toolset, *[asked] * 3)
    assert "rate limit" in told[0] and "try again" in told[1] and "refused the key" in told[2] and "[secret]" in told[2]
    config_file.change(home, {"terminal.backend": "sandbox"})
    assert "network" in use(toolset, asked, profile="dev")[0] and len(standin.asked) == 3


def test_through_the_gateway_and_into_the_file_that_was_asked_for(use, home, standin, folder):
    keys.save_named(home, "TOOL_GATEWAY_USER_TOKEN", "the-gateways-token")
    config_file.change(
        home, {"tool_gateway.base_url": standin.url, "tts.use_gateway": True, "image_gen.use_gateway": True}
    )
    standin.routes |= {name.replace(" /", " /fal-queue/"): reply for name, reply in standin.routes.items()}
    standin.routes["POST /openai-audio/v1/audio/speech"] = Raw(b"ID3sound")
    speak = call("text_to_speech", text="Hi", output_path="hi.mp3")
    told = use(
        "image_gen tts",
        call("image_generate", prompt="A", output_path="fox.jpg"),
        speak,
        speak,
        folder=str(folder),
        in_place=True,
    )
    assert (
        told[:2] == ["fox.jpg.png", "hi.mp3"] == sorted(each.name for each in folder.iterdir()) and "exists" in told[2]
    )
    assert {each.headers["Authorization"] for each in standin.asked} == {
        "Key the-gateways-token",
        "Bearer the-gateways-token",
        None,
    }


def test_a_subagents_picture_shows_on_its_parent(act, model, work, store):
    model.script = by_title(
        {"Work": [call("delegate_task", goal="Draw"), "Done."], "Draw": [call("image_generate", prompt="A"), "Done."]}
    )
    card = work(act.add("Work", ready=True, toolsets=("delegation", "image_gen")))
    assert [each for each in events.after(store, 0, card.id) if "media" in each.data] and list(
        Path(card.workspace).glob("media/*.png")
    )


def test_stopping_the_card_cancels_its_job(act, model, standin, spawn):
    standin.routes[f"GET {JOB}/status"] = {"status": "IN_PROGRESS"}
    model.script = [call("video_generate", prompt="A")]
    card = act.add("Work", ready=True, toolsets=("video_gen",))
    spawn("serve")
    eventually(lambda: len(standin.asked) > 1)
    act.move(card.id, Status.BACKLOG)
    eventually(lambda: standin.asked[-1].path == f"{JOB}/cancel")


def test_a_paid_picture_outlives_a_lost_answer_and_a_name_that_is_taken(use, standin, folder, store):
    (folder / "fox.png").write_text("Mine")
    standin.first = [{"request_id": "j1"}, Raw({}, 502)]
    [told] = use("image_gen", call("image_generate", prompt="A", output_path="fox"), folder=str(folder))
    [kept] = [each.data["media"] for each in events.after(store, 0, use.card.id) if "media" in each.data]
    assert told.endswith(kept) and Path(kept).read_bytes() == png(8) and (folder / "fox.png").read_text() == "Mine"
