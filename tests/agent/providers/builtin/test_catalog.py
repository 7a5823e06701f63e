import subprocess
import sys

import pytest

from agent.providers.builtin import catalog
from board.errors import BadInput


@pytest.mark.parametrize(
    ("gibibytes", "name"), [(64, "smollm3-3b"), (5.6, "smollm3-3b"), (3.7, "qwen3-1.7b"), (1.9, "smollm2-360m")]
)
def test_a_machine_that_reports_less_than_it_was_sold_with_still_gets_its_model(gibibytes, name):
    assert catalog.recommended(int(gibibytes * 2**30)).name == name


@pytest.mark.parametrize("model", [catalog.SMOLLM3, catalog.FALLBACK])
def test_a_pinned_model_announces_the_size_of_its_files(model):
    assert model.size == sum(file.size for file in model.files)


def test_a_relative_path_is_stored_so_that_it_works_from_any_folder(home, tmp_path, monkeypatch):
    (tmp_path / "mine.gguf").write_bytes(b"GGUF...")
    monkeypatch.chdir(tmp_path)
    model = catalog.resolve(home, "mine.gguf")
    assert model.name == str(tmp_path / "mine.gguf")
    assert catalog.installed(home, model)


def test_a_file_put_among_the_homes_models_is_found_by_its_name(home):
    path = home.folder("models") / "mine.gguf"
    path.write_bytes(b"GGUF...")
    assert catalog.resolve(home, "mine.gguf").name == str(path)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("qwen9", "choose one of smollm3-3b"),
        ("", "choose one of smollm3-3b"),
        ("gone.gguf", "does not exist"),
        ("page.gguf", "is not a GGUF"),
        (".", "is not a GGUF"),
        ("nul\0.gguf", "does not exist"),
    ],
)
def test_what_is_no_model_is_refused_with_its_cause(home, tmp_path, monkeypatch, name, cause):
    (tmp_path / "page.gguf").write_text("<html>")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput, match=cause):
        catalog.resolve(home, name)


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [("catalog", {"httpx", "psutil"}), ("provider", set()), ("install", set())],
)
def test_heavy_libraries_stay_out_of_the_apps_own_process(module, unwanted):
    code = f"import sys, agent.providers.builtin.{module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True, check=True).stdout
    assert not set(loaded.split()) & (unwanted | {"numpy", "gguf", "xllamacpp"})
