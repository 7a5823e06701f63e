import os
import stat

import pytest

from agent.workspace.checkpoints import diffs, recording, restore, tracker
from board import cards
from board.cards import transcripts
from board.db.events import Actor
from board.errors import BadInput
from board.runs import edits
from board.statuses import Status
from tests.support.scripted import Say, by_title, call
from tests.support.waiting import eventually


def tree(folder):
    return {
        str(path.relative_to(folder)): (
            path.lstat().st_mode,
            os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes(),
        )
        for path in folder.rglob("*")
    }


@pytest.fixture
def run(act, model, work, folder):
    def commands(*steps):
        model.script = [*(call("terminal", command=step) if isinstance(step, str) else step for step in steps), "Done."]
        return work(act.add("Work", ready=True, folder=str(folder), in_place=True))

    return commands


def undo(store, card, first=0, contested="overwrite"):
    return restore.undo(store, Actor.PERSON, card.id, first, contested)


def test_undo_restores_exact_bytes_modes_and_links_and_can_be_taken_back(run, store, folder):
    (folder / "docs" / "empty").mkdir(parents=True)
    files = {
        "crlf.txt": b"a\r\nb\r\n",
        ".env": b"K=1",
        ".gitignore": b".env\n",
        ".gitattributes": b"* text=auto\n",
        "docs/한글.bin": b"\0\xff",
    }
    for name, data in (files | {os.fsdecode(b"caf\xe9"): b"x"}).items():
        (folder / name).write_bytes(data)
    (folder / ".env").chmod(0o600)
    (folder / "link").symlink_to("crlf.txt")
    before = tree(folder)
    card = run(
        call("write_file", path="new/deep/file.txt", content="x"),
        "printf 'a\\n' > crlf.txt; chmod 755 .env; ln -sfn docs link; unlink caf*",
        "mv docs moved; touch docs",
    )
    after = tree(folder)
    assert undo(store, card)[1] == [] and tree(folder) == before and stat.S_IMODE(before[".env"][0]) == 0o600
    assert diffs.of(store, card) == {}
    undo(store, card, edits.last_undo(store, card.id))
    assert tree(folder) == after


def test_undo_from_a_step_keeps_what_came_before_and_tells_the_model(run, act, model, work, store, folder):
    card = run("echo one > a", "echo two >> a; touch b")
    second = [made for message in transcripts.messages(store, card.id) for made in message.calls][1]
    assert undo(store, card, edits.first_of(store, card.id, second.id)) == (["a", "b"], [])
    assert (folder / "a").read_text() == "one\n" and cards.get(store, card.id).files == 1
    work(act.move(card.id, Status.READY))
    assert "put these files back" in model.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(("choice", "left"), [("keep", "mine"), ("overwrite", "old")])
def test_it_asks_where_someone_else_has_edited(run, store, folder, choice, left):
    (folder / "a").write_text("old")
    card = run(*(call("write_file", path=name, content="new") for name in "ab"))
    (folder / "a").write_text("mine")
    with pytest.raises(restore.Contested, match=r"^a may not be"):
        undo(store, card, contested="ask")
    assert (folder / "b").exists()
    undo(store, card, contested=choice)
    assert (folder / "a").read_text() == left and not (folder / "b").exists()
    undo(store, card, edits.last_undo(store, card.id))
    assert (folder / "a").read_text() == "mine"


@pytest.mark.parametrize("ending", [["reject", 1, "--contested", "overwrite"], ["move", 1, "archived"], ["approve", 1]])
def test_no_ending_removes_a_file_that_the_card_did_not_make(act, model, work, folder, cli, ending):
    model.script = [
        call("terminal", command="mkdir out; touch out/made"),
        call("clarify", question="?"),
        call("terminal", command="touch too"),
        "Done.",
    ]
    (folder / "before").touch()
    card = work(act.add("Work", ready=True, folder=str(folder), in_place=True))
    (folder / "out" / "between").touch()
    work(act.comment(card.id, "Yes"))
    (folder / "after").touch()
    assert {change["path"] for change in cli.json("diff", 1)} == {"out/made", "too"}
    cli.json(*ending)
    assert set(tree(folder)) == {"before", "out", "out/between", "after"} | (
        set() if ending[0] == "reject" else {"out/made", "too"}
    )


def test_in_its_own_folder_a_large_file_is_not_kept_and_never_removed(act, model, work, store, monkeypatch):
    monkeypatch.setattr(tracker, "LARGEST_FILE", 10)
    model.script = [call("terminal", command="mkdir node_modules; seq 100 > film; touch small"), "Done."]
    card = work(act.add("Work", ready=True))
    assert "film, node_modules/" in recording.limits(store, card)
    assert undo(store, card, contested="ask") == (["small"], ["film"])


def test_undo_does_not_follow_a_link_put_in_a_folders_place(run, store, folder, tmp_path):
    for place in (folder / "src", tmp_path / "elsewhere"):
        place.mkdir()
        (place / "a").write_text(place.name)
    undo(store, run("mv src gone; ln -s ../elsewhere src"))
    assert (tmp_path / "elsewhere/a").read_text() == "elsewhere" and (folder / "src/a").read_text() == "src"


def test_a_file_tools_unfinished_draft_is_no_change(act, model, work, store, folder):
    commands = ("touch .writing-g9d0jpks", "mv .writing-g9d0jpks made")
    model.script = [*(call("terminal", command=command) for command in commands), "Done."]
    assert list(undo(store, work(act.add("Work", ready=True, folder=str(folder), in_place=True)))[0]) == ["made"]


def test_subagents_edits_side_by_side_are_all_their_parents(act, model, work, store, folder):
    scripts = {
        name: [
            call("terminal", command=f"touch {name}1; sleep 0.{at}; touch {name}2"),
            call("write_file", path=f"{name}3", content="x"),
            "Done.",
        ]
        for at, name in enumerate("abc", 1)
    }
    model.script = by_title(
        scripts | {"Work": [call("delegate_task", tasks=[{"goal": name} for name in "abc"]), "Done."]}
    )
    assert (
        len(undo(store, work(act.add("Work", ready=True, folder=str(folder), in_place=True)))[0]) == 9
        and tree(folder) == {}
    )


def test_a_card_stopped_in_mid_command_can_be_undone_but_not_while_it_runs(act, model, store, folder, spawn):
    model.script = [call("terminal", command="touch half; sleep 60")]
    card = act.add("Work", ready=True, folder=str(folder), in_place=True)
    spawn("serve")
    eventually((folder / "half").exists)
    with pytest.raises(BadInput, match="stop it first"):
        undo(store, card)
    card = act.move(card.id, Status.BACKLOG)
    eventually(lambda: diffs.of(store, card))
    assert undo(store, card) == (["half"], [])


def test_one_card_at_a_time_works_in_a_folder(act, model, store, folder, spawn):
    (folder / "inner").mkdir()
    model.script = [Say("Hm", hold=(gate := model.hold()))]
    first, second = (
        act.add("Work", ready=True, folder=str(place), in_place=True) for place in (folder, folder / "inner")
    )
    act.add("Elsewhere", ready=True)
    spawn("serve")
    eventually(lambda: len(model.requests) == 2)
    assert cards.get(store, second.id).reason == f"Waits for #{first.id}, which works in the same folder"
    gate.set()
    eventually(lambda: len(cards.select(store, Status.REVIEW)) == 3)


def test_redo_brings_back_what_the_latest_undo_overwrote(run, store, folder):
    card = run("echo one > a", "echo two > a")
    undo(store, card, edits.last_id(store, card.id))
    (folder / "a").write_text("mine")
    undo(store, card, contested="overwrite")
    undo(store, card, edits.last_undo(store, card.id))
    assert (folder / "a").read_text() == "mine"


def test_a_folder_that_still_holds_dependencies_is_reported(run, store, folder):
    (folder / "old" / "node_modules").mkdir(parents=True)
    (folder / "old" / "a").touch()
    assert undo(store, run("mv old new"))[1] == ["new/"]
