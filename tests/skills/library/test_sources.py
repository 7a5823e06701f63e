import os
import stat
import subprocess
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from board.errors import BadInput, Problem
from skills.library import collection, document, folders, git_source, sources
from skills.library.folders import MAIN
from skills.library.sources import export, fetch
from tests.support.paths import TESTS

DATA = TESTS / "data" / "skills"


def main(name):
    return f"---\r\nname: {name}\r\ndescription: Use it.\r\n---\r\n$Id$ $Format:%H$\n".encode()


A = {MAIN: main("a"), "references/r.md": b"\xff\0\n"}


def zipped(folder, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(folder / "s.zip", "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return str(folder / "s.zip")


def test_a_folder_of_skills_lists_the_bad_ones():
    skills, troubles = fetch(str(DATA))
    assert len(skills) == 11 and {"old_style.v2", "in-category"} < skills.keys()
    assert skills["utf-16"] == {MAIN: (DATA / "utf-16" / MAIN).read_bytes()}
    assert [trouble.split()[0] for trouble in troubles] == ["empty", "no-frontmatter", "unclosed"]


@pytest.mark.parametrize("source", ["", ".agents/skills/a", ".agents/skills/a/SKILL.md"])
def test_one_skill(tmp_path, source):
    folders.write(tmp_path, ".agents/skills/a", A)
    assert fetch(str(tmp_path / source)) == ({"a": A}, [])


def test_a_loose_file_brings_only_what_it_names(tmp_path):
    files = {MAIN: main("a") + b"See references/r.md, not scripts/../tax.pdf.", "references/r.md": b"r"}
    folders.write(tmp_path, "Downloads", files | {"tax.pdf": b"", "scripts/other": b""})
    assert fetch(str(tmp_path / "Downloads" / MAIN)) == ({"a": files}, [])


def test_sources_with_no_skill(tmp_path):
    (tmp_path / "x.zip").write_bytes(b"PK\3\4 cut short")
    for source in (tmp_path, tmp_path / "x.zip", tmp_path / "missing", DATA / "unclosed", "", "a\0", "x" * 5000):
        with pytest.raises(BadInput):
            fetch(str(source))


@pytest.mark.parametrize(("top", "slash"), [("", "/"), ("./", "/"), ("repo-main/skills/a/", "/"), ("a/", "\\")])
def test_zips_as_they_are_made(tmp_path, top, slash):
    entries = {top + path: data for path, data in A.items()}
    entries |= {f"{top}references/": b"", "__MACOSX/a/SKILL.md": b"", f"{top}.DS_Store": b""}
    assert fetch(zipped(tmp_path, {k.replace("/", slash): v for k, v in entries.items()})) == ({"a": A}, [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("보고서", "utf-8"), ("주간보고서", "cp949"), ("résumé", "cp437"), ("テスト結果の表示", "cp932")],
)
def test_legacy_names(tmp_path, name, encoding):
    raw = name.encode(encoding)
    path = Path(zipped(tmp_path, {MAIN: main("a"), "Q" * len(raw) + ".md": b""}))
    path.write_bytes(path.read_bytes().replace(b"Q" * len(raw), raw))
    assert fetch(str(path))[0]["a"].keys() == {MAIN, f"{name}.md"}


@pytest.mark.parametrize("path", ["../x", "a/../../x", "..\\x", "/x", "C:\\x"])
def test_a_zip_that_reaches_outside_is_refused(tmp_path, path):
    with pytest.raises(BadInput, match="unsafe path"):
        fetch(zipped(tmp_path, {MAIN: main("a"), path: b""}))


def test_one_bad_skill_in_a_zip_hides_no_other(tmp_path):
    link = zipfile.ZipInfo("a/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    entries = {"a/SKILL.md": main("a"), link: b"../../x", "b/SKILL.md": main("../b"), "c/SKILL.md": main("A")}
    entries |= {"d/SKILL.md": main("d"), "d/big": bytes(11_000_000), "e/SKILL.md": main("e"), "e/x": b"", "e/X/y": b""}
    skills, troubles = fetch(zipped(tmp_path, entries))
    assert skills == {"a": {MAIN: main("a")}}
    for trouble, cause in zip(troubles, ["'link'", "folder's name", "also named", "10 MB", "same name"], strict=True):
        assert cause in trouble


def test_bombs(tmp_path, monkeypatch):
    with pytest.raises(BadInput, match="unusual way"):
        fetch(zipped(tmp_path, A, zipfile.ZIP_BZIP2))
    path = Path(zipped(tmp_path, {MAIN: bytes(5_000_000)}))
    path.write_bytes(path.read_bytes().replace((5_000_000).to_bytes(4, "little"), (9).to_bytes(4, "little")))
    with pytest.raises(BadInput, match="damaged"):
        fetch(str(path))
    monkeypatch.setattr(sources, "LIMIT", 10)
    with pytest.raises(BadInput, match="over the limit"):
        fetch(zipped(tmp_path, A))


@pytest.mark.parametrize("name", ["out", "new/out.ZIP"])
def test_an_export_reads_back_and_never_overwrites(tmp_path, name):
    skills = fetch(str(DATA))[0] | {"a": A | {"자료/run": b"#!/bin/sh\n"}}
    export(skills, tmp_path / name)
    with pytest.raises(BadInput, match="already"):
        export({"b": {MAIN: main("b")}, "a": {MAIN: b""}}, tmp_path / name)
    with pytest.raises(BadInput):
        export({"../b": A}, tmp_path / "other.zip")
    assert fetch(str(tmp_path / name)) == (skills, [])


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    path = tmp_path / "ann" / "repo"

    def git(*arguments):
        subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@a", *arguments], cwd=path, check=True)

    folders.write(path, "skills/a", A)
    git("init", "-qb", "main")
    git("add", ".")
    (path / ".gitattributes").write_text("*.md text eol=crlf ident export-subst\nr.md export-ignore\n")
    git("add", ".gitattributes")
    git("commit", "-qm", "First")
    git("switch", "-qc", "new/work")
    folders.write(path, "skills/b c", {MAIN: b"---\nname: b\ndescription: Use it.\n---\n"})
    git("add", "skills/b c")
    git("commit", "-qm", "Second")
    git("symbolic-ref", "HEAD", "refs/heads/main")
    return path


@pytest.fixture
def server(repository, tmp_path):
    done = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path, _, query = self.path.partition("?")
            if path.startswith("/slow"):
                done.wait(30)
                return
            if path.startswith("/private"):
                self.wfile.write(b'HTTP/1.0 401 No\r\nWWW-Authenticate: Basic realm="x"\r\n\r\n')
                return
            request = {"PATH_INFO": path, "QUERY_STRING": query, "REQUEST_METHOD": self.command}
            request |= {"CONTENT_TYPE": self.headers.get("Content-Type", ""), "GIT_PROJECT_ROOT": str(tmp_path)}
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            environment = os.environ | request | {"GIT_HTTP_EXPORT_ALL": "1"}
            reply = subprocess.run(["git", "http-backend"], input=body, env=environment, capture_output=True)
            self.wfile.write(b"HTTP/1.0 200 OK\r\n" + reply.stdout)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.02,)).start()
        yield f"http://127.0.0.1:{listening.server_port}"
        done.set()
        listening.shutdown()


def test_git_gives_the_bytes_as_stored(repository, server):
    assert fetch(repository.as_uri()) == fetch(f"{server}/ann/repo") == ({"a": A}, [])


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("tree/new/work", {"a", "b"}),
        ("tree/new/work/skills/b%20c/", {"b"}),
        ("-/tree/main/skills?ref_type=heads", {"a"}),
        ("blob/new/work/skills/a/SKILL.md", {"a"}),
    ],
)
def test_the_address_of_a_page(server, page, names):
    assert fetch(f"{server}/ann/repo/{page}")[0].keys() == names


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("ann/repo/tree/none", "no branch"),
        ("ann/repo/tree/main/none", "no such folder"),
        ("private", "prompts disabled"),
    ],
)
def test_git_refusals(server, path, cause):
    with pytest.raises(BadInput, match=cause):
        fetch(f"{server}/{path}")


def test_a_token_is_not_shown(server):
    with pytest.raises(BadInput) as refusal:
        fetch(server.replace("//", "//s3cret@") + "/private")
    assert "s3cret" not in str(refusal.value)


def test_a_silent_server_is_given_up(server, monkeypatch):
    monkeypatch.setattr(git_source, "GIT_SECONDS", 1)
    began = time.monotonic()
    with pytest.raises(Problem, match="within the limit"):
        fetch(f"{server}/slow")
    assert time.monotonic() - began < 15


@pytest.mark.parametrize(
    "source", ["ext::true", "--upload-pack=true", "ssh://-oProxyCommand=true/x", "-a@b:c", "fd::3"]
)
def test_only_urls_reach_git(source, monkeypatch):
    monkeypatch.setattr(git_source, "_git", lambda *_: pytest.fail("git was run"))
    with pytest.raises(BadInput, match="not a folder"):
        fetch(source)


@pytest.fixture(params=["folder", "git"])
def fetched(request, tmp_path, monkeypatch):
    """Fetches a collection of files, which are given as bytes, and links, which are given as text."""
    if os.name == "nt":
        pytest.skip("needs links")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)

    def run(entries):
        lay_out(top := tmp_path / "collection", entries)
        return fetch(top.as_uri() if request.param == "git" else str(top))

    return run


def lay_out(top, entries):
    for name, content in entries.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).symlink_to(content) if isinstance(content, str) else (top / name).write_bytes(content)
    for arguments in (["init", "-qb", "main"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@a", *arguments], cwd=top, check=True)


def test_hidden_folders_count_beside_plain_ones_and_what_is_passed_over_is_named(fetched):
    places = {"pdf": "skills/.curated/pdf", "deep": "/".join("abcdefghijk"), "plain": "skills/plain"}
    entries = {f"{place}/SKILL.md": main(name) for name, place in places.items()}
    entries |= {".claude/skills/plain/SKILL.md": main("plain") + b"Other", ".agents/skills": "../skills"}
    skills, remarks = fetched(entries | {"skills/.curated/pdf/forms/SKILL.md": main("forms")})
    assert skills.keys() == places.keys() and skills["plain"] == {MAIN: main("plain")}
    clash, inner = remarks
    assert clash.startswith(".claude/skills/plain was not taken") and "'forms/SKILL.md'" in inner


LINKED = {
    "shared/go.sh": b"go",
    "docs/a.md": main("a"),
    "latest": "shared",
    "skills/a/SKILL.md": "../../docs/a.md",
    "skills/a/scripts/go.sh": "../../../latest/./go.sh",
    "skills/a/references": "../../shared/",
}
FOLLOWED = {"a": {MAIN: main("a"), "references/go.sh": b"go", "scripts/go.sh": b"go"}}


def test_links_inside_a_collection_are_followed(fetched):
    assert fetched(LINKED) == (FOLLOWED, [])


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_the_page_of_one_skill_brings_what_it_links_to_and_no_other_skill(server, tmp_path):
    lay_out(tmp_path / "ann" / "linked", LINKED | {"skills/b/SKILL.md": main("b")})
    assert fetch(f"{server}/ann/linked/tree/main/skills/a") == (FOLLOWED, [])


@pytest.mark.parametrize(
    "target", ["../../far/key", "../../far", "{far}/key", "../.git/config", "none", "link", ".", "..", "SKILL.md/x"]
)
def test_a_link_that_leads_out_nowhere_or_round_is_named_and_not_followed(fetched, tmp_path, target):
    folders.write(tmp_path, "far", {"key": b"private"})
    skills, [remark] = fetched({"a/SKILL.md": main("a"), "a/link": target.format(far=tmp_path / "far")})
    assert skills == {"a": {MAIN: main("a")}} and "without 'link'" in remark


@pytest.mark.skipif(os.name == "nt", reason="needs links")
@pytest.mark.parametrize("link", [{"b": "../far"}, {"b/SKILL.md": "../../far/SKILL.md"}])
def test_a_link_to_a_whole_skill_elsewhere_is_followed_from_a_folder_but_not_from_git(tmp_path, monkeypatch, link):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    folders.write(tmp_path, "far", far := {MAIN: main("far"), "scripts/go.sh": b"go"})
    lay_out(top := tmp_path / "collection", {"a/SKILL.md": main("a")} | link)
    assert fetch(str(top)) == ({"a": {MAIN: main("a")}, "far": far}, [])
    skills, [remark] = fetch(top.as_uri())
    assert list(skills) == ["a"] and remark.startswith("b was not taken")


def test_folders_that_link_to_each_other_are_taken_once(fetched):
    entries = {"a/SKILL.md": main("a"), "a/x": "../x", "x/y": "../y", "y/x": "../x", "y/file": b""}
    skills, [remark] = fetched(entries)
    assert list(skills["a"]) == [MAIN, "x/y/file"] and "without 'x/y/x'" in remark


def test_a_file_counts_towards_the_limit_as_often_as_it_is_linked(fetched, monkeypatch):
    monkeypatch.setattr(folders, "SKILL_LIMIT", 2500)
    with pytest.raises(BadInput, match="skill is over the limit"):
        fetched({"a/SKILL.md": main("a"), "big": bytes(1000)} | {f"a/{name}": "../big" for name in "xyz"})


def test_links_that_multiply_end_at_the_limit(fetched, monkeypatch):
    monkeypatch.setattr(collection, "MOST_ENTRIES", 500)
    doubling = {f"{level}/{name}": f"../{level + 1}" for level in range(40) for name in "xy"}
    with pytest.raises(BadInput, match="limit of 500 files"):
        fetched({MAIN: main("a")} | doubling)


def test_a_skill_with_no_name_gets_its_folders(fetched):
    skills, _ = fetched({MAIN: b"---\ndescription: Use it.\n---\nDo it.\n"})
    assert document.read(skills["collection"][MAIN]) == document.Document("collection", "Use it.", "Do it.\n")


def test_a_submodule_is_named(repository):
    for arguments in (["update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor"], ["commit", "-qm", "More"]):
        subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@a", *arguments], cwd=repository, check=True)
    assert fetch(repository.as_uri())[1] == [
        "The submodule vendor was not fetched. If it has skills, give its own URL."
    ]
