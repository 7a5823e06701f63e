"""Against stand-ins on a private bus. logind's lock is a pipe, which is held until every copy of its end is closed."""

import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from jeepney import HeaderFields, new_method_return

from agent.engine import keep_awake
from tests.support import bus
from tests.support.waiting import eventually

pytestmark = pytest.mark.skipif(not shutil.which("dbus-daemon"), reason="A private bus needs dbus-daemon.")


@pytest.fixture
def battery(monkeypatch):
    state = SimpleNamespace(power_plugged=True, looks=0)

    def look():
        state.looks += 1
        return state

    monkeypatch.setattr(psutil, "sensors_battery", look)
    return state


@pytest.fixture
def keeper(battery):
    with closing(keep_awake.KeepAwake()) as made:
        yield made


@pytest.fixture
def logind(monkeypatch):
    locks = []

    def answer(connection, method, message):
        assert method == "org.freedesktop.login1.Manager.Inhibit"
        assert message.header.fields[HeaderFields.path] == "/org/freedesktop/login1"
        assert message.body == ("idle", "Hermes Desktop", "Cards are running", "block")
        ours, theirs = os.pipe()
        connection.send(new_method_return(message, "h", (theirs,)))
        os.close(theirs)
        locks.append(ours)

    with bus.private() as address, bus.service(address, "org.freedesktop.login1", answer):
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
        yield SimpleNamespace(locks=locks, held=lambda: len(locks) - len(select.select(locks, [], [], 0)[0]))
    for lock in locks:
        os.close(lock)


def test_sleep_is_held_off_only_while_wanted(logind, keeper, battery):
    for end in (lambda: keeper.set(False), keeper.close):
        for _ in range(1000):
            keeper.set(True)
        eventually(logind.held)
        time.sleep(0.1)
        assert logind.held() == 1
        end()
        eventually(lambda: not logind.held(), 1)
    assert len(logind.locks) == 2 and battery.looks == 1


def test_the_lock_follows_the_mains(logind, keeper, battery, monkeypatch):
    monkeypatch.setattr(keep_awake, "POLL_SECONDS", 0.02)
    battery.power_plugged = False
    keeper.set(True)
    eventually(lambda: battery.looks > 2)
    assert not logind.locks
    battery.power_plugged = True
    eventually(logind.held)
    battery.power_plugged = False
    eventually(lambda: not logind.held())


def test_a_killed_process_holds_nothing(logind):
    code = "import psutil, agent.engine.keep_awake as a; psutil.sensors_battery = lambda: None"
    code += "; a.KeepAwake().set(True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) as process:
        eventually(logind.held)
        process.kill()
        eventually(lambda: not logind.held())


def test_gnome_is_asked_too_and_its_silence_stalls_no_caller(keeper, monkeypatch):
    asked = []
    with bus.private() as address, bus.service(address, "org.gnome.SessionManager", lambda *call: asked.append(call)):
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        keeper.set(True)
        [(_, method, message)] = eventually(lambda: asked)
        began = time.monotonic()
        keeper.set(False)
        keeper.close()
        assert time.monotonic() - began < 2
    assert (method, message.body[3]) == ("org.gnome.SessionManager.Inhibit", 4)
