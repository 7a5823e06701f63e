"""Modal, Daytona and Vercel, against stand-ins that are held to the installed SDKs' signatures."""

import asyncio
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from agent.backends import base
from agent.backends.base import BackendError, ConnectionLost, Grants
from agent.backends.cloud import lifecycle, link
from tests.support.cloud import likeness
from tests.support.cloud.world import KEY, World
from tests.support.contract import PATIENCE, Contract, make_spec, run, start, until, within

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The stand-ins run the sandbox's commands here.")

OFFLINE = Grants(network=False)


def only(*names):
    return pytest.mark.parametrize("name", names, indirect=True)


@pytest.fixture(params=["modal", "daytona", "vercel_sandbox"])
def name(request):
    return request.param


@pytest.fixture
def vendor(name):
    return import_module(f"agent.backends.{name}").VENDOR


@pytest.fixture
def world(vendor, tmp_path, monkeypatch):
    made = World(tmp_path.resolve() / "cloud")
    likeness.misuses.clear()
    import_module(f"tests.support.cloud.{vendor.extra}_standin").install(made, monkeypatch)
    yield made
    assert (likeness.misuses, made.running, made.clients) == ([], [], 0)


@pytest.fixture
def attach(name, vendor, world):
    def made(where, key=KEY):
        return base.attach(name, replace(where, secret=lambda n: key if n in vendor.credentials else where.secret(n)))

    return made


@pytest.fixture
def where(tmp_path):
    return make_spec(tmp_path)


async def nothing(backend):
    pass


class TestContract(Contract):
    pass


def test_files_last_across_a_restart_and_the_network_follows_the_grant(attach, world, where, vendor):
    async def first(backend):
        await run(backend, "echo tool > ~/installed; mkdir node_modules; echo lib > node_modules/a; echo one > made")
        [machine] = world.running
        assert (machine.image, machine.network, machine.lease) == ("mine:1", True, 900)

    async def second(backend):
        assert (await run(backend, "cat ~/installed node_modules/a made")).said == "tool\nlib\nedited\n"
        assert not world.running[0].network
        with pytest.raises(BackendError, match="another network setting"):
            await attach(where).check()

    within(attach(replace(where, settings={vendor.image_setting: "mine:1"})), first)
    assert not world.running
    assert all(KEY not in path.read_text() for path in (where.home / "backends").iterdir())
    (Path(where.workspace) / "made").write_text("edited\n")
    within(attach(replace(where, grants=OFFLINE)), second)


def test_a_sandbox_is_kept_while_busy_stopped_when_idle_and_woken_when_needed(attach, world, where, monkeypatch):
    monkeypatch.setattr(lifecycle, "TICK_SECONDS", 0.05)

    async def steps(backend):
        monkeypatch.setattr(lifecycle, "IDLE_SECONDS", 0)
        await run(backend, "echo kept > ~/a; sleep 0.3")
        assert len(world.machines) == 1 and world.running[0].renewals
        await backend.close()
        await until(lambda: not world.running and not world.clients)
        monkeypatch.setattr(lifecycle, "TICK_SECONDS", 60)
        assert (await run(backend, "cat ~/a")).said == "kept\n"

    within(attach(where), steps)


@only("modal")
def test_a_forgotten_server_does_not_keep_it_up_for_good(attach, world, where, monkeypatch):
    monkeypatch.setattr(lifecycle, "TICK_SECONDS", 0.05)

    async def steps(backend):
        await start(backend, "sleep 50")
        await backend.close()
        monkeypatch.setattr(lifecycle, "IDLE_SECONDS", 0)
        await asyncio.sleep(0.2)
        assert world.running
        monkeypatch.setattr(lifecycle, "BACKGROUND_SECONDS", 0)
        await until(lambda: not world.clients)

    within(attach(where), steps)


def test_a_dropped_link_is_an_unknown_outcome_and_the_next_call_connects_again(attach, world, where):
    async def steps(backend):
        process, said = await start(backend, "echo once >> count; echo begun; sleep 50")
        await until(lambda: b"begun" in said)
        await world.cut()
        with pytest.raises(ConnectionLost, match="outcome is unknown"):
            await process.wait(PATIENCE)
        with pytest.raises(ConnectionLost, match="No route"):
            await backend.read("count")
        world.offline = False
        assert await backend.read("count") == b"once\n"

    within(attach(where), steps)


@only("daytona", "vercel_sandbox")
def test_a_sandbox_that_the_service_stopped_is_started_again(attach, world, where):
    async def steps(backend):
        await run(backend, "echo kept > a")
        await backend.close()
        await world.time_out()
        assert (await run(backend, "cat a")).said == "kept\n"

    within(attach(where), steps)


@only("modal")
def test_an_old_snapshot_never_overwrites_newer_files(attach, world, where):
    note = Path(where.workspace) / "note"
    within(attach(where), lambda backend: run(backend, "echo old > note; echo tool > ~/installed"))

    async def steps(backend):
        await run(backend, "echo newer > note")
        await backend.close()
        await backend.check()
        await world.time_out()
        with pytest.raises(ConnectionLost, match="lost this run's files"):
            await run(backend, "true")
        with pytest.raises(ConnectionLost):
            await backend.close()
        assert (await run(backend, "cat note ~/installed")).said == "newer\ntool\n"

    within(attach(where), steps)
    assert [path.read_text() for path in note.parent.iterdir()] == ["newer\n"]

    for snapshot in world.folder.glob("snapshot-*"):  # They expire.
        shutil.rmtree(snapshot)
    within(attach(where), nothing)
    assert (world.folder / "home" / "workspace" / "note").read_text() == "newer\n"


@only("modal")
def test_the_last_engine_to_leave_stops_it(attach, world, where, vendor):
    async def steps(backend):
        name, ours = link._sandboxes.popitem()
        try:
            with pytest.raises(BackendError, match="another network setting"):
                await attach(replace(where, grants=OFFLINE)).check()
            other = attach(where)
            await other.check()
            await other.close()
            await base.shut_down()
            assert len(world.machines) == 1 and world.running
        finally:
            link._sandboxes[name] = ours

    within(attach(where), steps)


@only("modal")
def test_nothing_starts_it_again_after_the_engine_has_ended(attach, world, where):
    async def steps():
        backend = attach(where)
        await backend.check()
        await base.shut_down()
        with pytest.raises(ConnectionLost, match="stopped with the engine"):
            await backend.close()

    asyncio.run(steps())


@only("daytona")
def test_a_network_that_cannot_be_turned_off_is_refused(attach, world, where):
    within(attach(where), nothing)
    world.policy_fails = True
    with pytest.raises(BackendError, match="did not turn the network off"):
        within(attach(replace(where, grants=OFFLINE)), nothing)


@only("vercel_sandbox")
def test_a_runtime_becomes_an_image(attach, world, where):
    within(attach(replace(where, settings={"vercel_runtime": "node24"})), nothing)
    assert world.machines[0].image == "vercel/sandbox/node:24"


def test_what_is_lacking_is_named_with_its_remedy(attach, world, where, vendor, monkeypatch):
    def complaint(key):
        with pytest.raises(BackendError) as raised:
            within(attach(where, key), nothing)
        return str(raised.value)

    names = " and ".join(vendor.credentials)
    assert complaint("").startswith(f"{vendor.name} needs {names}; set ")
    refused = complaint("wrong")
    assert refused.startswith(f"{vendor.name} refused us (") and refused.endswith(f"; check {names}, then retry.")
    world.offline = True
    assert "did not start (No route); check the connection" in complaint(KEY)
    monkeypatch.delitem(sys.modules, f"agent.backends.cloud.{vendor.extra}_service")
    monkeypatch.setitem(sys.modules, vendor.extra, None)
    assert f"pip install '.[{vendor.extra}]'" in complaint(KEY)
    assert not world.machines


def test_no_sdk_is_imported_before_it_is_used():
    code = "import sys; from agent.backends import modal, daytona, vercel_sandbox; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"modal", "daytona", "vercel"} & set(loaded)


def test_a_stand_in_that_differs_from_the_real_thing_is_caught():
    class Real:
        def stop(self, *, timeout=60): ...

    with pytest.raises(AssertionError, match="no attribute state"):
        likeness.like(Real)(type("Fake", (), {"__annotations__": {"state": str}}))
    with pytest.raises(AssertionError, match="has no halt"):
        likeness.like(Real)(type("Fake", (), {"halt": lambda self: None}))
    with pytest.raises(TypeError, match="seconds"):
        likeness.like(Real)(type("Fake", (), {"stop": lambda self, **_: None}))().stop(seconds=1)
