import asyncio
import hashlib
import shutil
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from agent.providers.builtin import catalog, download
from agent.providers.builtin.catalog import HubFile
from agent.providers.builtin.install import install
from board.errors import Problem
from tests.support.hub import Hub, fake_gguf

_, DEFAULT, SMALLER, _ = catalog.MODELS  # These two come as one GGUF, which the stand-in hub can make up.


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr(download, "PAUSES", (0, 0, 0))
    with Hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        yield hub


@pytest.fixture
def fallback(hub, miniature, monkeypatch):
    return offer_as_fallback(hub, miniature, monkeypatch)


def offer_as_fallback(hub, contents, monkeypatch):
    files = tuple(HubFile(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in contents.items())
    model = replace(catalog.FALLBACK, files=files, size=sum(file.size for file in files))
    monkeypatch.setattr(catalog, "FALLBACK", model)
    monkeypatch.setattr(catalog, "MODELS", (*catalog.MODELS[:-1], model))
    for name, data in contents.items():
        hub.offer(model, data, name)
    return model


def run(home, model=DEFAULT):
    steps = []
    return asyncio.run(install(home, model, steps.append)), steps


def stored(home):
    return catalog.location(home, DEFAULT).read_bytes()


def leave_part(home, content):
    (home.folder("models", f"{DEFAULT.name}.download") / f"{DEFAULT.files[0].name}.part").write_bytes(content)


def leftovers(home):
    return [path.name for path in (home.root / "models").rglob("*")]


@pytest.mark.parametrize("redirects", [True, False])
def test_the_default_model_arrives_whole_with_progress_and_only_once(home, hub, redirects):
    hub.redirects = redirects
    content = hub.offer(DEFAULT)
    model, steps = run(home)
    assert model == DEFAULT
    assert stored(home) == content
    assert leftovers(home) == ["qwen3-4b.gguf"]
    assert any(0 < step.done < step.total for step in steps)
    assert steps[-1].done == steps[-1].total == len(content)
    hub.requests.clear()
    assert run(home) == (DEFAULT, [])
    assert hub.requests == []


def test_a_connection_that_keeps_dropping_is_resumed_while_it_brings_something(home, hub):
    content = hub.offer(DEFAULT)
    hub.drops = [1000] * 5
    run(home)
    assert stored(home) == content
    assert hub.ranges == [None] + [f"bytes={count}000-" for count in range(1, 6)]


def test_a_download_that_gets_nowhere_gives_up_and_keeps_its_part(home, hub):
    content = hub.offer(DEFAULT)
    hub.drops = [1000, 0, 0, 0]
    with pytest.raises(Problem, match="it will resume"):
        run(home)
    assert not catalog.installed(home, DEFAULT)
    run(home)
    assert hub.ranges[-1] == "bytes=1000-"
    assert stored(home) == content


def test_a_server_that_ignores_range_does_not_double_the_beginning(home, hub):
    content = hub.offer(DEFAULT)
    hub.ignores_range = True
    leave_part(home, content[:1000])
    run(home)
    assert stored(home) == content
    assert len(hub.ranges) == 1


def test_a_part_that_is_already_whole_is_not_fetched_again(home, hub):
    content = hub.offer(DEFAULT)
    leave_part(home, content)
    run(home)
    assert stored(home) == content
    assert hub.ranges == [f"bytes={len(content)}-"]


@pytest.mark.parametrize("size", [1000, 4_000_000])
def test_the_part_of_another_version_is_discarded(home, hub, size):
    content = hub.offer(DEFAULT)
    leave_part(home, fake_gguf(size))
    run(home)
    assert stored(home) == content


@pytest.mark.parametrize("redirects", [True, False])
def test_corrupt_bytes_are_never_installed(home, hub, redirects):
    hub.offer(DEFAULT)
    hub.corrupts, hub.redirects = True, redirects
    with pytest.raises(Problem, match="arrived damaged"):
        run(home)
    assert leftovers(home) == []


def test_a_pinned_checksum_outranks_the_hubs(home, hub, fallback, miniature):
    hub.offer(fallback, miniature["model.safetensors"][::-1])
    with pytest.raises(Problem, match="arrived damaged"):
        run(home, fallback)


def test_a_login_page_is_not_taken_for_a_model(home, hub):
    hub.offer(DEFAULT, b"<html>Welcome to the hotel</html>")
    with pytest.raises(Problem, match="is not a model"):
        run(home)
    assert leftovers(home) == []


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_refusal_installs_the_fallback_and_says_so(home, hub, fallback, status):
    hub.refusal = status
    model, steps = run(home)
    assert model == fallback
    notices = [step.notice for step in steps if step.notice]
    assert DEFAULT.title in notices[0]
    assert "only for trying the app" in notices[-1]
    assert leftovers(home) == ["smollm2-360m.gguf"]
    counted = [step.done for step in steps if step.total and step.label.startswith("Downloading")]
    assert counted == sorted(counted)
    assert counted[-1] == fallback.size
    assert steps[-1].label == f"Preparing {fallback.title}" and steps[-1].total


@pytest.mark.parametrize(("gigabytes", "best"), [(16, DEFAULT), (6, SMALLER)])
def test_a_refusal_installs_the_best_other_model_that_fits(home, hub, fallback, monkeypatch, gigabytes, best):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 10**9))
    hub.offer(DEFAULT)
    hub.offer(SMALLER)
    assert run(home, catalog.SMOLLM3)[0] == best


def test_the_smallest_model_is_not_replaced_by_a_large_one(home, hub):
    hub.offer(DEFAULT)
    with pytest.raises(Problem, match="refused SmolLM2"):
        run(home, catalog.FALLBACK)


def test_a_hub_that_refuses_the_fallback_too_is_a_problem(home, hub):
    with pytest.raises(Problem, match="refused SmolLM2"):
        run(home)


def test_a_hub_in_trouble_is_no_reason_to_settle_for_the_fallback(home, hub, fallback):
    hub.refusal = 503
    with pytest.raises(Problem, match="answered 503"):
        run(home)
    assert leftovers(home) == []


def test_being_offline_is_said_and_is_no_refusal(home, monkeypatch):
    with Hub() as closed:
        monkeypatch.setenv("HF_ENDPOINT", closed.url)
    with pytest.raises(Problem, match="cannot be reached to download Qwen3 4B"):
        run(home)


@pytest.mark.parametrize("endpoint", ["no-scheme", "http://127.0.0.1:port"])
def test_a_malformed_endpoint_is_named(home, monkeypatch, endpoint):
    monkeypatch.setenv("HF_ENDPOINT", endpoint)
    with pytest.raises(Problem, match="HF_ENDPOINT"):
        run(home)


def test_a_full_disk_is_noticed_before_anything_is_written(home, hub, monkeypatch):
    hub.offer(DEFAULT)
    usage = shutil.disk_usage(".")._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    with pytest.raises(Problem, match="make room"):
        run(home)
    assert leftovers(home) == []


def test_a_failed_conversion_installs_nothing(home, hub, miniature, monkeypatch):
    broken = offer_as_fallback(hub, miniature | {"config.json": b"{}"}, monkeypatch)
    with pytest.raises(Problem, match="could not be converted"):
        run(home, broken)
    assert not catalog.installed(home, broken)


def test_a_cancelled_download_frees_its_lock_and_resumes(home, hub):
    content = hub.offer(DEFAULT)
    hub.hold_after = 2_000_000

    async def cancel_midway():
        task = asyncio.create_task(install(home, DEFAULT, lambda step: step.done and task.cancel()))
        await asyncio.wait([task])
        return task.cancelled()

    assert asyncio.run(cancel_midway())
    assert not catalog.installed(home, DEFAULT)
    hub.release.set()
    run(home)
    assert hub.ranges[-1].startswith("bytes=")
    assert stored(home) == content


def test_two_processes_installing_at_once_download_once(home, hub):
    content = hub.offer(DEFAULT)
    hub.hold_after = 1000
    code = (
        "import asyncio, pathlib, sys; from board.home import Home;"
        "from agent.providers.builtin import catalog, install;"
        "home = Home(pathlib.Path(sys.argv[1]));"
        "asyncio.run(install.install(home, catalog.MODELS[1], lambda step: print(step.label, flush=True)))"
    )
    with subprocess.Popen([sys.executable, "-P", "-c", code, home.root], stdout=subprocess.PIPE) as other:
        try:
            assert other.stdout.readline().startswith(b"Downloading")
            asyncio.run(install(home, DEFAULT, lambda step: hub.release.set()))
        finally:
            hub.release.set()
        other.communicate()
    assert other.returncode == 0
    assert stored(home) == content
    assert hub.ranges == [None]
