import os
from dataclasses import replace

import pytest

from agent.backends import singularity
from agent.backends.base import BackendError
from tests.support.contract import make_spec, within
from tests.support.far_sides import need, root_folder, sh
from tests.support.linked import Contained


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    apptainer, top = need("apptainer"), tmp_path_factory.mktemp("image")
    sh("env", f"APPTAINER_CONFIGDIR={top}", apptainer, "build", "--sandbox", top / "image", root_folder(top / "root"))
    return top / "image"


@pytest.fixture
def settings(image, tmp_path, monkeypatch):
    monkeypatch.setenv("APPTAINER_CONFIGDIR", os.fspath(tmp_path / "apptainer"))
    return {"singularity_image": str(image)}


class TestSingularity(Contained):
    name = "singularity"

    @pytest.fixture
    def attach(self, settings):
        return lambda where: singularity.attach(replace(where, settings=settings))

    def running(self):
        return sh("apptainer", "instance", "list").splitlines()[1:]

    def stop(self):
        sh("apptainer", "instance", "stop", "--force", self.running()[0].split()[0])


def test_a_missing_image_is_refused(settings, tmp_path):
    backend = singularity.attach(make_spec(tmp_path, settings={"singularity_image": str(tmp_path / "none.sif")}))
    with pytest.raises(BackendError, match=r"would not start .*none\.sif.*; check terminal\.singularity_image"):
        within(backend, None)
