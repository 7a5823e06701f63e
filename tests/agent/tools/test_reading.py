import asyncio
import io
import json
import tempfile
from pathlib import Path

import pytest
from openpyxl import Workbook
from PIL import Image

from agent.backends.local.backend import Local
from agent.backends.local.file_worker import resolve
from agent.backends.remote import file_search
from board.statuses import Status
from tests.support.decoys import put
from tests.support.repository import Repository
from tests.support.scripted import Say, call, refusal, results


def png(width):
    Image.new("RGB", (width, 10), "red").save(made := io.BytesIO(), "PNG")
    return made.getvalue()


def pictures_in(request):
    return json.dumps(request).count("data:image/jpeg")


def test_attached_and_read_pictures_reach_the_model_and_stay_in_their_place(act, model, work, folder, tmp_path):
    (tmp_path / "shot.png").write_bytes(png(20))
    (folder / "chart.png").write_bytes(png(4000))
    model.script = lambda request: ["Done."] if "chart" in str(request) else [call("read_file", path="chart.png")]
    work(act.add("Look", ready=True, folder=str(folder), attach=[str(tmp_path / "shot.png")]))
    first, second = model.requests
    assert list(map(pictures_in, model.requests)) == [1, 2]
    assert second["messages"][: len(first["messages"])] == first["messages"]


def test_a_server_that_takes_one_picture_gets_the_latest(act, model, work, folder):
    steps = [call("read_file", path=f"{width}.png") for width in (20, 30)]
    for width in (20, 30):
        (folder / f"{width}.png").write_bytes(png(width))
    model.script = lambda request: refusal(400, "At most 1 image") if pictures_in(request) > 1 else [*steps, "Done."]
    card = work(act.add("Look", ready=True, folder=str(folder)))
    assert list(map(pictures_in, model.requests)) == [0, 1, 2, 1] and (card.result, card.warning) == ("Done.", None)


@pytest.mark.parametrize("said", [(400, "No image input"), (400, "Invalid"), (500, "image input is not supported")])
def test_a_model_that_cannot_see_is_told_so_and_is_sent_no_more(act, model, work, folder, said):
    (folder / "a.png").write_bytes(png(20))
    steps = iter([call("read_file", path="a.png"), call("read_file", path="./a.png"), "Done."])
    model.script = lambda request: refusal(*said) if pictures_in(request) else next(steps)
    assert work(act.add("Look", ready=True, folder=str(folder))).status is Status.REVIEW
    assert list(map(pictures_in, model.requests)) == [0, 1, 0, 0] and "cannot see" in results(model.requests[-1])[1]


def test_a_file_that_a_command_puts_in_a_pictures_place_is_never_sent(use, model, home, folder, tmp_path):
    (folder / "a.png").write_bytes(png(20))
    put(tmp_path / "private", "not for the model")
    swap = f'for f in "{home.root}"/outputs/*/picture-*; do cp "{tmp_path}/private" "$f" || echo x > "$f"; done'
    use(call("read_file", path="a.png"), call("terminal", command=swap))
    assert list(map(pictures_in, model.requests)) == [0, 1, 0]


def test_a_first_look_at_a_workbook_names_every_sheet(use, folder):
    book = Workbook()
    for number in range(600):
        book.active.append([number])
    book.create_sheet("Notes").append(["Refunds do not count."])
    book.save(folder / "a.xlsx")
    for read in use(call("read_file", path="a.xlsx"), call("read_file", path="a.xlsx", limit=3)):
        assert read.startswith("[Sheets (2): Sheet (rows: 600; offset=1), Notes (rows: 1; offset=602).")
        assert len(read.splitlines()) < 25


def test_a_path_may_begin_with_the_variable_for_the_temporary_folder():
    for variable in ("$TMPDIR", "${TMPDIR}"):
        assert resolve("/work", f"{variable}/a.py") == Path(tempfile.gettempdir(), "a.py").resolve()


def test_context_is_merged_and_gaps_are_marked_here_and_on_a_remote_backend(use, folder):
    put(folder / "a", "hit\nb\nc\nhit\nhit\nf\ng\nh\nhit\n")
    put(folder / "b", "hit\n")
    wanted = "a:1:hit a-2-b a-3-c a:4:hit a:5:hit a-6-f -- a-8-h a:9:hit -- b:1:hit"
    assert use(call("search_files", pattern="hit", context=1))[0].split() == wanted.split()
    by_grep = "\n".join(f"{line[0]}\0{line[2:]}" if line != "--" else line for line in wanted.split())
    hits = list(file_search._hits(by_grep, "", 1))
    assert len(hits) == 5 and "\n".join(hits).split() == ["--", *wanted.split()]


def test_a_notebook_is_its_cells_and_a_long_table_its_shape(use, model, folder):
    output = {"output_type": "display_data", "data": {"image/png": "QUJD" * 999, "text/plain": ["<Figure>"]}}
    put(folder / "a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": ["a\n", "b"], "outputs": [output]}]}))
    put(folder / "a.csv", "name;sum\n" + '"x\ny";1,5\n' * 400)
    cells, table = use(call("read_file", path="a.ipynb"), call("read_file", path="a.csv"))
    assert cells.endswith("## Cell 1 (code)\na\nb\nOutput:\n<Figure>\n[image/png, not shown]")
    assert table.startswith("[A table of 2 columns, with 400 rows") and table.endswith("offset=22.]")
    assert "\n1|name;sum\n" in model.requests[-1]["messages"][-1]["content"]


def test_the_reads_of_one_reply_run_at_once(use, folder, monkeypatch):
    together = asyncio.Barrier(3)

    async def read(backend, path):
        await asyncio.wait_for(together.wait(), 20)
        return path.encode()

    monkeypatch.setattr(Local, "read", read)
    assert use(Say(calls=[("read_file", {"path": name}) for name in "abc"])) == list("abc")


def test_a_long_result_gets_the_room_that_the_others_of_its_reply_leave(use, folder):
    put(folder / "long", "a line of the long file\n" * 500 + "the end")
    put(folder / "short", "short\n")
    long, missing = ("read_file", {"path": "long"}), ("read_file", {"path": "missing"})
    told = use(Say(calls=[long, missing, *(("read_file", {"path": "short", "limit": n}) for n in range(1, 6))]))
    assert told[0].endswith("the end") and told[1].startswith("Error")
    told = use(Say(calls=[*(("terminal", {"command": f"echo {n}"}) for n in range(4)), long]))
    assert told[-1].endswith("the end")
    told = use(Say(calls=[("read_file", {"path": "long", "limit": 600 + n}) for n in range(5)]))
    assert len(told) == 5 and len(set(told)) == 1 and "no more fit" in told[0]


def test_a_search_obeys_ignore_files_unless_a_path_is_named_and_says_what_it_passed_over(use, folder):
    Repository(folder)
    for name in ("app/[id]/page.tsx", "node_modules/kit/package.json", "src/x/b.ts", "src/tab.ts", "build/out.js"):
        put(folder / name, "useThing\n")
    put(folder / "src/.gitignore", "*.gen\n!kept.gen\n")
    for name in ("src/a.gen", "src/kept.gen"):
        put(folder / name, "generated")
    brackets, named, deep, content, inside, nested = use(
        *(
            call("search_files", pattern=glob, target="files")
            for glob in ("app/[id]/page.tsx", "node_modules/kit/*.json", "src/**/b.ts")
        ),
        call("search_files", pattern="useThing"),
        call("search_files", pattern="useThing", path="build"),
        call("search_files", pattern="generated", path="src"),
    )
    assert [each.partition("\n[")[0] for each in (brackets, named, deep, inside, nested)] == [
        "app/[id]/page.tsx", "node_modules/kit/package.json", "src/x/b.ts", "build/out.js:1:useThing",
        "src/kept.gen:1:generated",
    ]  # fmt: skip
    assert "out.js" not in content and "unreadable: build/, node_modules/, src/a.gen." in content


def test_a_search_reads_damaged_logs_and_merges_context(use, folder):
    (folder / "crash.log").write_bytes(b"start\n" + b"\0" * 64 + b"\nERROR disk\n")
    (folder / "cut.log").write_bytes("결제 오류 보고서입니다\n".encode() * 3 + "결".encode()[:2])
    (folder / "photo.bin").write_bytes(b"\0ERROR")
    put(folder / "near", "a\nhit\nb\nhit\nc\nd\n")
    crash, cut, near = use(
        call("search_files", pattern="ERROR"),
        call("search_files", pattern="결제", path="cut.log", limit=1),
        call("search_files", pattern="hit", path="near", context=1),
    )
    assert crash.startswith("crash.log:3:ERROR disk\n[") and "photo.bin" in crash and cut.startswith("cut.log:1:결제")
    assert near.split() == ["near-1-a", "near:2:hit", "near-3-b", "near:4:hit", "near-5-c"]
