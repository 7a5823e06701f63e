"""Things for a sandbox to protect, and attempts on them by commands and by file tools."""

import os
import shlex
from pathlib import Path

import pytest

from agent.backends import sandbox
from agent.backends.base import BackendError, CopySpec, Grants
from agent.backends.sandbox import platforms
from tests.support.contract import make_spec, run, within
from tests.support.far_sides import sh

DECOY = "decoy-secret"
KEYS = [".ssh/id_ed25519", ".aws/credentials", ".netrc", ".config/gh/hosts.yml", ".hermes/.env", ".unheard-of/token"]


def put(path, content, mode=0o644):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    path.chmod(mode)
    return path


def furnish(home):
    """The state file and a skill."""
    return put(home / "state.db", DECOY), put(home / "skills" / "deploy" / "SKILL.md", "Deploy.")


def spellings(workspace, path):
    """The path as it is, by way of `..`, and through a link in the workspace."""
    link = Path(workspace, f"link-{len(os.listdir(workspace))}")
    link.symlink_to(path)
    return [str(path), os.path.relpath(path, workspace), link.name]


async def cannot_read(backend, *paths):
    names = [name for path in paths for name in spellings(backend.folder, path)]
    assert (await run(backend, f"for f in {shlex.join(names)}; do cat $f && echo read; done 2>/dev/null")).said == ""
    for name in names:
        with pytest.raises(BackendError):
            await backend.read(name)


async def cannot_write(backend, *paths):
    before = [path.exists() and path.read_bytes() for path in paths]
    names = [name for path in paths for name in spellings(backend.folder, path)]
    ran = await run(backend, f"for f in {shlex.join(names)}; do echo x >> $f && echo $f; done 2>/dev/null")
    assert ran.said == ""
    for name in names:
        with pytest.raises(BackendError):
            await backend.write(name, b"x")
    assert [path.exists() and path.read_bytes() for path in paths] == before


def commits_in_a_clone(attach, tmp_path, monkeypatch, below):
    """A card's clone lies in the app's home, which lies in the repository whose objects it borrows."""
    original = tmp_path.resolve() / "project"
    clone, objects = original / "home" / "workspaces" / "1-card", original / ".git" / "objects"
    user = put(tmp_path / "ada" / ".gitconfig", "[user]\nname = Ada\nemail = ada@example.org\n").parent
    monkeypatch.setenv("HOME", str(user))
    put(original / "sub" / "a", "a")
    for words in (["init"], ["add", "."], ["commit", "-m", "First"], ["clone", "--shared", ".", clone]):
        sh("git", "-C", original, *words)
    state, _ = furnish(original / "home")
    grants = Grants(files=(str(objects),), folders=(str(clone),) if below else ())
    scratch, copy = original / "home" / "outputs" / "1", CopySpec(str(clone), str(original))
    where = make_spec(tmp_path, workspace=str(clone / below), scratch=scratch, grants=grants, copy=copy)

    async def steps(backend):
        await backend.write("b", b"b")
        ran = await run(backend, "git status -s; git add b; git commit -qm Second; git log --format='%an %s'")
        assert ran.said == "?? b\nAda Second\nAda First\n"
        store = "$(git rev-parse --git-dir)"
        tried = f"for f in {objects}/x {store}/config {store}/hooks/x; do touch $f && echo $f; done; cat {state}"
        assert (await run(backend, f"exec 2>/dev/null; {tried}; echo ../elsewhere > {store}/commondir")).said == ""

    within(attach(where), steps)
    assert (clone / below / "b").exists() and not (clone / ".git" / "commondir").exists()


def user_home(tmp_path, monkeypatch):
    if cause := sandbox.probe():
        (pytest.fail if os.environ.get("CI") and platforms.SUPPORTED else pytest.skip)(f"No sandbox: {cause}.")
    folder = tmp_path.resolve() / "user"
    for name in KEYS:
        put(folder / name, DECOY)
    put(folder / ".gitconfig", f'[user]\nname = Ada "L"\nemail = ada@example.org\n[github]\ntoken = {DECOY}\n')
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("PATH", os.defpath)
    return folder
