import os
import subprocess
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from agent.backends import ssh
from agent.backends.base import BackendError, ConnectionLost, Grants
from tests.support.contract import make_spec, run, start, until, within
from tests.support.far_sides import Sshd, need, sh
from tests.support.linked import Linked, sleepers


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    sshd = Sshd(tmp_path_factory.mktemp("ssh"))
    yield sshd
    sshd.close()


@pytest.fixture
def settings(server, monkeypatch):
    monkeypatch.setenv("PATH", f"{server.bin}:{os.environ['PATH']}")
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    server.trust("host")
    return {"ssh_host": "box", "ssh_key": str(server.key)}


@pytest.fixture
def attach(settings):
    return lambda where: ssh.attach(replace(where, settings=settings))


class TestSsh(Linked):
    name = "ssh"


def test_variables_name_the_host_an_agent_holds_the_key_and_one_login_serves(server, settings, tmp_path, monkeypatch):
    named = {"TERMINAL_SSH_HOST": "127.0.0.1", "TERMINAL_SSH_USER": server.user, "TERMINAL_SSH_PORT": str(server.port)}
    where, logins = make_spec(tmp_path, secret=named.get), server.log.read_text().count("Accepted publickey")
    with pytest.raises(BackendError, match="refused the login; set"):
        within(ssh.attach(where), None)

    async def steps(backend):
        for _ in range(2):
            assert (await run(backend, "echo ${SSH_AUTH_SOCK-none}")).said == "none\n"

    monkeypatch.setenv("SSH_AUTH_SOCK", socket := str(server.top / "agent"))
    with subprocess.Popen([need("ssh-agent"), "-D", "-a", socket], stdout=subprocess.PIPE) as agent:
        try:
            agent.stdout.readline()
            sh("ssh-add", server.key)
            within(ssh.attach(where), steps)
        finally:
            agent.terminate()
    assert server.log.read_text().count("Accepted publickey") == logins + 1


@pytest.mark.parametrize(("known", "said"), [(None, "is not known; run `ssh -i"), ("key", "has changed.*; if you")])
def test_a_host_key_that_is_not_the_known_one_is_refused(server, attach, tmp_path, known, said):
    server.trust(known)
    with pytest.raises(BackendError, match=said):
        within(attach(make_spec(tmp_path)), None)


def test_what_it_cannot_do_is_refused(attach, tmp_path):
    with pytest.raises(BackendError, match="No SSH host is set"):
        within(ssh.attach(make_spec(tmp_path)), None)
    with pytest.raises(BackendError, match="network cannot be turned off"):
        within(attach(make_spec(tmp_path, grants=Grants(network=False))), None)


def test_a_dropped_link_is_an_unknown_outcome_and_the_next_call_connects_again(server, attach, tmp_path):
    command, count = sleepers()
    where = make_spec(tmp_path)

    async def steps(backend):
        process, _ = await start(backend, f"echo so far > kept; {command}")
        await until(lambda: count() == 3)
        for child in psutil.Process(server.server.pid).children(recursive=True):
            if child.name().startswith("sshd"):
                child.kill()
        with pytest.raises(ConnectionLost, match="outcome is unknown"):
            await process.wait(20)
        await until(lambda: count() == 0)
        assert (await run(backend, "cat kept")).said == "so far\n"

    within(attach(where), steps)
    assert Path(where.workspace, "kept").exists()
