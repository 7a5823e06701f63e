import os

import pytest

from board.errors import BadInput, Problem
from skills.library import folders
from skills.library.folders import MAIN

posix = pytest.mark.skipif(os.name == "nt", reason="needs links, pipes or modes")


@pytest.fixture
def root(tmp_path):
    return tmp_path / "skills"


def put(base, *paths):
    for path in paths:
        (base / path).parent.mkdir(parents=True, exist_ok=True)
        (base / path).write_bytes(b"x")


def found(root):
    return [each.folder for each in folders.scan(root)]


def test_scan_finds_skills_in_categories_but_not_in_each_other(root):
    assert found(root) == []
    put(root, "a/SKILL.md", "a/in/SKILL.md", "ops/db/b/Skill.MD", ".archive/c/SKILL.md", "d/SKILL.md/x", "SKILL.md")
    assert found(root) == ["a", "ops/db/b"]


@posix
def test_scan_follows_links_once(root, tmp_path):
    put(tmp_path, "skills/z/SKILL.md", "repo/SKILL.md", "many/m/SKILL.md")
    links = {"one": "../repo", "cat": "../many", "again": "z", "up": "..", "self": "self", "gone": "nowhere"}
    for name, target in links.items():
        (root / name).symlink_to(target)
    (tmp_path / "many" / "back").symlink_to(root)
    assert found(root) == ["cat/m", "one", "z"]
    assert folders.read(root, "one") == {MAIN: b"x"}


def test_an_unreadable_folder_hides_no_other(root, monkeypatch):
    put(root, "a/SKILL.md", "locked/b/SKILL.md", "c/SKILL.md", "c/locked/x")
    scandir = os.scandir

    def refusing(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert found(root) == ["a", "c"]
    with pytest.raises(BadInput, match="Permission denied"):
        folders.read(root, "c")


def test_the_stamp_follows_every_file_but_clutter(root):
    put(root, "a/SKILL.md", "a/references/r.md")
    first = folders.stamp(root, "a")
    put(root, "a/.git/HEAD", "a/.DS_Store", "a/scripts/__pycache__/x.pyc", "a/.writing-1", "a/.SKILL.md.swp")
    assert folders.scan(root) == [folders.Found("a", first)]
    assert folders.read(root, "a").keys() == {MAIN, "references/r.md"}
    os.utime(root / "a/references/r.md", (1, 1))
    assert folders.stamp(root, "a") != first
    assert folders.stamp(root, "b") is None


@posix
def test_read_leaves_out_what_is_not_the_skills_own(root, tmp_path):
    put(tmp_path, "skills/a/SKILL.md", "skills/a/aux.md", "private/key")
    for name, target in {"in": MAIN, "out": "../../private/key", "dir": "../../private", "loop": "loop"}.items():
        (root / "a" / name).symlink_to(target)
    os.mkfifo(root / "a/pipe")
    assert folders.read(root, "a") == {MAIN: b"x", "in": b"x"}
    assert folders.left_out(root, "a") == ["aux.md", "dir", "loop", "out", "pipe"]
    (root / "b").mkdir()
    os.mkfifo(root / "b" / MAIN)
    with pytest.raises(BadInput, match=r"no SKILL\.md"):
        folders.read(root, "b")


@pytest.mark.parametrize(("limit", "value"), [("FILE_LIMIT", 0), ("SKILL_LIMIT", 2), ("MOST_FILES", 2)])
def test_limits(root, monkeypatch, limit, value):
    put(root, "a/SKILL.md", "a/b", "a/c")
    monkeypatch.setattr(folders, limit, value)
    with pytest.raises(BadInput, match="over the limit"):
        folders.read(root, "a")


def test_write_does_the_main_file_last_and_nothing_twice(root, monkeypatch):
    written, replace = [], folders.replace_file
    monkeypatch.setattr(folders, "replace_file", lambda path, *rest: (written.append(path.name), replace(path, *rest)))
    files = {MAIN: b"a\r\n", "scripts/run": b"#!/bin/sh\n"}
    folders.write(root, "ops/a", files)
    folders.write(root, "ops/a", files)
    assert written == ["run", MAIN]
    assert folders.read(root, "ops/a") == files


@posix
def test_write_keeps_modes_and_the_main_files_name(root):
    put(root, "a/skill.md")
    (root / "a/skill.md").chmod(0o600)
    folders.write(root, "a", {MAIN: b"new", "run": b"#!/bin/sh\n", "note": b""})
    modes = {path.name: path.stat().st_mode & 0o777 for path in (root / "a").iterdir()}
    assert modes == {"skill.md": 0o600, "run": 0o755, "note": 0o644}


def test_removing_takes_empty_folders_along(root):
    put(root, "ops/a/skill.md", "ops/a/x/y/z", "ops/a/notes")
    for _ in range(2):
        folders.write(root, "ops/a", {"x": b"file", "notes/n": b"in"}, remove=["x/y/z", "notes"])
    assert folders.read(root, "ops/a") == {MAIN: b"x", "x": b"file", "notes/n": b"in"}
    for _ in range(2):
        folders.write(root, "ops/a", {}, remove=[MAIN, "x", "notes/n"])
    assert list(root.iterdir()) == []


@posix
def test_a_linked_skill_is_edited_in_place_and_removed_by_its_link(root, tmp_path):
    put(tmp_path, "repo/SKILL.md", "skills/b/SKILL.md")
    (root / "a").symlink_to(tmp_path / "repo")
    folders.write(root, "a", {MAIN: b"new"})
    folders.write(root, "a", {}, remove=[MAIN])
    assert found(root) == ["b"]
    assert (tmp_path / "repo" / MAIN).read_bytes() == b"new"


@posix
def test_nothing_is_written_through_a_link(root, tmp_path):
    put(tmp_path, "skills/a/SKILL.md", "private/key")
    (root / "a/dir").symlink_to(tmp_path / "private")
    (root / "a/file").symlink_to(tmp_path / "private/key")
    for files, remove in [({"dir/new": b""}, []), ({"file": b""}, []), ({}, ["dir/key"])]:
        with pytest.raises(BadInput, match="is a link"):
            folders.write(root, "a", {MAIN: b"new", **files}, remove)
    assert [path.read_bytes() for path in [*(tmp_path / "private").iterdir(), root / "a" / MAIN]] == [b"x", b"x"]


def test_a_failed_write_is_a_problem(root):
    put(root, "a/SKILL.md", "a/b")
    with pytest.raises(Problem, match="cannot be written"):
        folders.write(root, "a", {MAIN: b"new", "b/c": b""})
    assert folders.read(root, "a")[MAIN] == b"x"


ESCAPING = ["", ".", "/a", "../a", "a/../../b", "a\0"]
ODD = [
    "a\\b",
    "C:a",
    "a/NUL.txt",
    "com1",
    "a.",
    "a /b",
    ".git/config",
    "a/.GIT/x",
    "GIT~1/x",
    ".g\u200cit/x",
    "x" * 256,
]


@pytest.mark.parametrize("path", [*ESCAPING, *ODD, "\ud800", "SKILL.md/a"])
def test_paths_that_are_refused(root, path):
    with pytest.raises(BadInput):
        folders.write(root, "a", {path: b""})
    assert not root.exists()


@pytest.mark.parametrize("folder", [*ESCAPING, "con"])
def test_folders_that_are_refused(root, folder):
    with pytest.raises(BadInput):
        folders.write(root, folder, {MAIN: b""})


def test_a_path_has_one_spelling():
    assert [folders.checked_path(each) for each in ("./a//b.md", "skill.md", ".gitignore")] == [
        "a/b.md",
        MAIN,
        ".gitignore",
    ]
