import subprocess
import sys
from pathlib import Path

import pytest

from agent.backends.sandbox import platforms
from agent.config import config_file
from agent.workspace.copies import dependencies, lock_files
from board.cards import boards
from board.statuses import Status
from tests.agent.workspace.copies.test_deliveries import notes
from tests.support.decoys import put
from tests.support.scripted import by_title, call, results

VALUE = "python -c 'import pkg; print(pkg.VALUE)'"
KEY = "madeup0123456789abcdef"


@pytest.fixture
def project(repo):
    """With an editable install, and a package of a monorepo."""
    ignored = ".venv\nnode_modules\ndist\n__pycache__\n_version.py\n.env\nprivate\n"
    repo.commit("Code", **{"src/pkg.py": "VALUE = 1\n", "web/index.js": "1", ".gitignore": ignored, "uv.lock": ""})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", repo / ".venv"], check=True)
    put(next(repo.folder.glob(".venv/lib/*/site-packages")) / "_pkg.pth", f"{repo.folder}/src\n")
    for name in ("web/node_modules/left/index.js", "web/dist/app.js", "src/_version.py", "private/diary"):
        put(repo / name, name)
    for name in (".env", "web/dist/.env"):
        put(repo / name, f"TOKEN={KEY}\n")
    return repo


@pytest.fixture(params=["copied", "mounted", "no overlay"])
def way(request, monkeypatch):
    if request.param != "copied":
        monkeypatch.setattr(dependencies, "SMALL_SECONDS", 0)
    if request.param == "no overlay":
        monkeypatch.setattr(platforms, "can_overlay", lambda folder: False)
    return request.param


def test_they_run_the_cards_code_and_the_persons_stay_as_they_are(run, again, act, project, model, sandboxed, way):
    before = project.everything()
    card = run(
        f"pwd; echo VALUE = 22 > src/pkg.py; {VALUE}; git log -1 --format=%s; git status -s",
        "cat web/node_modules/left/index.js src/_version.py; ls private; rev web/dist/.env",
        "rm -rf web/dist/* .venv/include; touch web/node_modules/added",
    )
    ran, seen, _ = results(model.requests[-1])
    assert ran.splitlines() == [str(project.folder), "22", "Code", " M src/pkg.py"]
    assert seen.startswith("web/node_modules/left/index.jssrc/_version.py") and "diary" not in seen
    assert "NEKOT" in seen and KEY[::-1] not in seen and project.everything() == before
    assert ("but not remove them" in str(model.requests[0])) == (way != "no overlay")
    assert "not in it: private" in str(model.requests[0])
    again(card, "ls web/node_modules web/dist")
    assert results(model.requests[-1])[-1].split() == ["web/dist:", "web/node_modules:", "added", "left"]
    assert "web/node_modules/ are not delivered" in act.approve(card.id).delivery
    assert project("show", "--name-only", "--format=") == "src/pkg.py" and (project / "web/dist/app.js").exists()


def test_a_subagent_has_what_its_parent_installed(act, model, work, project, sandboxed, way):
    parent = [call("terminal", command="touch .venv/installed"), call("delegate_task", goal="Part"), "Done."]
    model.script = by_title({"Work": parent, "Part": [call("terminal", command="cp .venv/installed made"), "Done."]})
    assert Path(work(act.add("Work", ready=True, folder=str(project.folder))).workspace, "made").exists()


def test_a_plain_folder_has_them_too(plain, folder, model, sandboxed, way):
    put(folder / "app/node_modules/left", "installed")
    plain("cat app/node_modules/left; echo its > app/node_modules/left")
    assert results(model.requests[-1]) == ["installed"] == [(folder / "app/node_modules/left").read_text()]


def test_at_another_path_nothing_leads_to_the_persons_code(run, act, store, project, board, model, monkeypatch):
    monkeypatch.setenv("PATH", f"{project.folder}/.venv/bin:/usr/bin:/bin")
    monkeypatch.setenv("PYTHONPATH", f"{project.folder}/src")
    board(copied=[".venv"])
    card = run("echo VALUE = 22 > src/pkg.py; ls .venv 2>&-; python3 -c 'import pkg; print(pkg.VALUE)'")
    assert results(model.requests[-1]) == ["22"] and "It lacks the person's .venv, web/dist" in str(model.requests[0])
    assert "would run your code" in notes(store, card) and "`uv sync` would install" in notes(store, card)
    act.access.use_suggested_set_up(card)
    assert boards.settings(store, card.board_id).set_up == "uv sync"


def test_they_are_withdrawn_from_a_card_that_leaves_the_sandbox(run, act, work, home, project, board, sandboxed):
    board(set_up="false")
    assert Path((card := run("true")).workspace, "web/node_modules/left").exists()
    board(set_up="")
    config_file.change(home, {"terminal.backend": "local"})
    assert (
        work(act.move(card.id, Status.READY)).status is Status.REVIEW
        and not Path(card.workspace, "web/node_modules").exists()
    )


def test_the_set_up_command_follows_the_lock_files(folder):
    for name in ("pnpm-lock.yaml", "package-lock.json", "my api/poetry.lock", "my api/pyproject.toml"):
        put(folder / name, "")
    command = lock_files.set_up_command(str(folder), "my api", ["node_modules", "ui/node_modules", "my api/.venv"])
    assert command == "(cd ./.. && pnpm install --frozen-lockfile) && poetry install"


@pytest.mark.parametrize("has_a_folder", [True, False])
def test_deleting_in_its_own_files_never_asks(plain, folder, sandboxed, has_a_folder):
    commands = ("mkdir -p dist/a; rm -rf dist", "touch a.log; rm -f *.log; find . -name x -delete")
    assert plain(*commands, folder=str(folder) if has_a_folder else None).status is Status.REVIEW
    assert plain(*commands, in_place=True).wait.kind == "approval"


def test_a_key_in_a_bundle_has_its_placeholder_and_compiled_and_vendored_files_are_there(
    run, project, model, sandboxed
):
    project.commit("More", **{"vendor/.gitignore": "*/\n", "web/.gitignore": "app.js\n", "web/app.ts": ""})
    for name in ("web/dist/app.js", "web/app.js", "vendor/left/x"):
        put(project / name, f"{KEY if 'app' in name else ''}!\n")
    run("cat web/dist/app.js web/app.js vendor/left/x | rev")
    assert [line[0] for line in results(model.requests[-1])[0].split()] == ["!"] * 3 and KEY[::-1] not in str(
        model.requests
    )


def test_outside_the_sandbox_it_neither_names_nor_runs_the_persons_code(act, model, work, project, sandboxed):
    commands = (f"touch {project.folder}/x", f"pwd; .venv/bin/{VALUE}")
    model.script = [*(call("terminal", command=command, outside_sandbox=True) for command in commands), "Done."]
    card = work(act.approve(work(act.add("Work", ready=True, folder=str(project.folder))).id))
    refused, ran = results(model.requests[-1])
    assert "the person's own folder" in refused and ran.splitlines()[1] == card.workspace and "No such file" in ran


def test_a_grant_of_what_the_copy_lacks_shows_the_persons(run, again, home, project, model, sandboxed):
    put(project / "web/dist.local/out", "")
    project.commit("Ignore", **{"web/.gitignore": "*.local\n"})
    config_file.change(
        home, {"profiles.dev.files": ["private/diary"], "profiles.dev.folders": [f"{project.folder}/web/dist.local"]}
    )
    command = "cat private/diary; echo x >> web/dist.local/out"
    again(run(command, profile="dev"), command)
    assert (
        results(model.requests[-1]) == ["private/diary"] * 2
        and (project / "web/dist.local/out").read_text() == "x\nx\n"
    )
