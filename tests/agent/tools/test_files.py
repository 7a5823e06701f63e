import codecs
import os

import pytest

from agent.config import config_file
from board.statuses import Status
from tests.support.scripted import call

SAVED = [
    ("utf-8", b"", "café 안녕"),
    ("utf-8", codecs.BOM_UTF8, "café 안녕"),
    ("utf-16-le", codecs.BOM_UTF16_LE, "café 안녕"),
    ("utf-16-be", codecs.BOM_UTF16_BE, "café 안녕"),
    ("utf-16-le", b"", "café au lait"),
    ("cp1252", b"", "Le café coûte 3 € à Zürich"),
    ("cp949", b"", "결제 모듈 로그를 정리합니다"),
    ("cp932", b"", "これは日本語のテキストファイルです"),
    ("cp1251", b"", "Это обычный текстовый файл на русском языке"),
]


@pytest.mark.parametrize(("encoding", "mark", "words"), SAVED)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_keeps_its_encoding_and_line_ends(use, folder, encoding, mark, words, newline):
    def saved(text):
        return mark + text.replace("\n", newline).encode(encoding)

    stated = {} if mark or encoding == "utf-8" else {"encoding": encoding}
    for name in ("a.txt", "b.txt"):
        (folder / name).write_bytes(saved(f"{words}\none\ntwo\n"))
    told = use(
        call("read_file", path="a.txt"),
        call("search_files", pattern=words, path="a.txt"),
        call("patch", path="a.txt", old_string="one\ntwo", new_string=f"1\n{words}", **stated),
        call("write_file", path="b.txt", content=f"new\n{words}\n", **stated),
    )
    guess = f"\n[The encoding {encoding} is a guess. If the text looks wrong, read the file with another `encoding`.]"
    assert told[:2] == [f"{words}\none\ntwo" + (guess if stated else ""), f"a.txt:1:{words}"]
    assert (folder / "a.txt").read_bytes() == saved(f"{words}\n1\n{words}\n")
    assert (folder / "b.txt").read_bytes() == saved(f"new\n{words}\n")


def test_only_ascii_is_written_on_a_guess(use, folder):
    (folder / "f").write_bytes(old := "Žluťoučký kůň: 1\n".encode("cp1250"))
    told = use(
        call("write_file", path="f", content="Příliš\n"),
        call("patch", path="f", old_string="1", new_string="2"),
        call("read_file", path="f", encoding="windows-1250"),
        call("write_file", path="new", content="Příliš", encoding="cp1250"),
    )
    assert "only a guess" in told[0] and "is a guess" in told[1] and told[2] == "Žluťoučký kůň: 2"
    assert (folder / "f").read_bytes() == old.replace(b"1", b"2")
    assert (folder / "new").read_bytes() == "Příliš".encode("cp1250")


def test_a_patch_leaves_mixed_line_ends_mode_and_links_alone(use, folder):
    (folder / "run.sh").write_bytes(b"a\r\nb  \nc\nd\r\n")
    (folder / "run.sh").chmod(0o750)
    (folder / "link").symlink_to("run.sh")
    use(call("patch", path="link", old_string="b\nc", new_string=r"\1 \n"))
    assert (folder / "run.sh").read_bytes() == b"a\r\n\\1 \\n\nd\r\n"
    assert (folder / "run.sh").stat().st_mode & 0o777 == 0o750 and (folder / "link").is_symlink()


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (b"x x", {"old_string": "x", "new_string": "y"}, "2 times"),
        (b"    total = 1\n", {"old_string": "total = 2", "new_string": "y"}, "at line 1, is:\n    total = 1"),
        (b"caf\xe9 au lait", {"old_string": "lait", "new_string": "우유"}, "cp1252"),
        (b"caf\xe9 au lait", {"old_string": "lait", "new_string": "우유", "encoding": "cp1252"}, "has no “우”"),
        (b"caf\xe9 au lait", {"old_string": "lait", "new_string": "thé"}, "pass the file's `encoding`"),
        (b"caf\xe9 au lait", {"old_string": "lait", "new_string": "x", "encoding": "utf-8"}, "not utf-8 text"),
        (b"x", {"old_string": "x", "new_string": "y", "encoding": "base64"}, "not an encoding"),
        (b"x \x87\x90", {"old_string": "x", "new_string": "y", "encoding": "cp932"}, "other bytes"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", {"old_string": "PNG", "new_string": "y"}, "binary"),
        (b"x", {"old_string": "x"}, "Give old_string and new_string"),
    ],
)
def test_a_patch_that_cannot_be_made_changes_nothing(use, folder, content, arguments, cause):
    (folder / "f").write_bytes(content)
    assert cause in use(call("patch", path="f", **arguments))[0]
    assert (folder / "f").read_bytes() == content


@pytest.mark.parametrize("path", ["../outside.txt", "escape/outside.txt", "{tmp}/outside.txt"])
def test_a_write_outside_the_folder_waits(use, folder, tmp_path, act, work, path):
    (folder / "escape").symlink_to(tmp_path)
    use(call("write_file", path=path.format(tmp=tmp_path), content="x"))
    assert (use.card.status, use.card.wait.detail) == (Status.BLOCKED, str(tmp_path / "outside.txt"))
    assert not (tmp_path / "outside.txt").exists()
    work(act.approve(use.card.id))
    assert (tmp_path / "outside.txt").read_text() == "x"


def test_long_files_are_paged(use, folder, home):
    config_file.change(home, {"model.context_length": 200_000})
    (folder / "long").write_text("".join(f"{number}\n" for number in range(1, 2101)))
    first, rest = use(call("read_file", path="long"), call("read_file", path="long", offset="2099"))
    assert first.endswith("\n2000\n[Lines 1-2000 of 2100. Go on with offset=2001.]")
    assert rest == "2099\n2100"


def test_what_cannot_be_read_is_an_error_and_not_a_hang(use, folder):
    os.mkfifo(folder / "pipe")
    told = use(*(call("read_file", path=path) for path in ("pipe", ".", "nothing", "a\0b")))
    assert [each.startswith("Error") for each in told] == [True] * 4
    assert "No such file" in told[2] and use.card.status is Status.REVIEW


def test_reading_the_state_file_does_not_drop_the_engines_locks(use, store):
    use(call("read_file", path=str(store.home.state)))
    with open("/proc/locks") as locks:
        assert any(f" {os.getpid()} " in line and f":{store.home.state.stat().st_ino} " in line for line in locks)


def test_search_by_name_and_content(use, folder):
    for name in ("src/a.py", "src/deep/b.py", "notes.md", "node_modules/c.py"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("before\nneedle\n")
    told = use(
        call("search_files", pattern="*.py", target="files"),
        call("search_files", pattern="ne+dle", file_glob="*.{md,txt}", context=1),
        call("search_files", pattern="needle", limit=1, offset=1),
        call("search_files", pattern="("),
    )
    assert [each.partition("\n[Not searched")[0] for each in told] == [
        "src/a.py\nsrc/deep/b.py",
        "notes.md-1-before\nnotes.md:2:needle",
        "src/a.py:2:needle\n[There is more. Go on with offset=2.]",
        "Error: The pattern is not a regular expression: missing ), unterminated subpattern at position 0.",
    ]


def test_a_plan_is_updated_by_id(use):
    use(
        call("todo", todos=[{"id": 1, "content": "Read"}, {"id": 2, "content": "Write"}]),
        call("todo", todos={"id": "1", "status": "Completed"}, merge="true"),
    )
    assert [(item.content, item.status) for item in use.card.plan] == [("Read", "completed"), ("Write", "pending")]
