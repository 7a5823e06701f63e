import os
from dataclasses import replace

import pytest

from agent.backends import docker
from agent.backends.base import BackendError
from agent.config import config_file
from tests.support.contract import make_spec, within
from tests.support.far_sides import Podman, script
from tests.support.linked import Contained
from tests.support.scripted import call


@pytest.fixture(scope="module")
def containers(tmp_path_factory):
    podman = Podman(tmp_path_factory.mktemp("pod"))
    yield podman
    podman("rm", "--all", "--force", "--time", "0")


@pytest.fixture(autouse=True)
def podman(containers, monkeypatch):
    monkeypatch.setenv("PATH", f"{containers.bin}:{os.environ['PATH']}")
    return containers


class TestDocker(Contained):
    name = "docker"

    @pytest.fixture
    def settings(self):
        return {"docker_image": Podman.IMAGE}

    @pytest.fixture
    def attach(self, settings, podman):
        self.running = lambda: podman("ps", "--quiet").split()
        self.stop = lambda: podman("kill", *self.running())
        return lambda where: docker.attach(replace(where, settings=settings))


def test_a_pull_shows_its_progress_and_says_why_it_failed(tmp_path):
    shown = []
    backend = docker.attach(make_spec(tmp_path, settings={"docker_image": "localhost/none"}, status=shown.append))
    with pytest.raises(BackendError, match=r"could not be pulled \(no such image\); check terminal.docker_image"):
        within(backend, None)
    assert "Pulling localhost/none: Copying blob 1f" in shown


def test_without_an_engine_it_refuses(tmp_path, monkeypatch):
    script(tmp_path / "bin" / "podman", "echo 'No machine is running.' >&2; exit 1")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    with pytest.raises(BackendError, match=r"docker: The daemon is not running, podman: No machine.*; start one"):
        within(docker.attach(make_spec(tmp_path)), None)


def test_a_card_is_worked_in_a_container_that_stops_with_the_engine(podman, use, model, home, folder):
    config_file.change(home, {"terminal.backend": "docker", "terminal.docker_image": Podman.IMAGE})
    told = use(
        call("write_file", path="in.txt", content="hello\n"),
        call("terminal", command="pwd; cp in.txt out.txt; export KEPT=yes"),
        call("terminal", command="echo $KEPT"),
        call("read_file", path="out.txt"),
    )
    assert told[1:] == ["/workspace", "yes", "hello"]
    assert use.card.status == "review" and (folder / "out.txt").read_text() == "hello\n"
    assert podman("ps", "--quiet") == ""
