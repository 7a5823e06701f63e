import os
import stat

import pytest

from agent.workspace.checkpoints import attribution, diffs, locking, recording, restore, snapshot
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
def run(act, model, work, folder, monkeypatch):
    monkeypatch.setattr(attribution, "BRIEF", 600)  # However busy the machine is.

    def commands(*steps):
        model.script = [*(call("terminal", command=step) if isinstance(step, str) else step for step in steps), "Done."]
        return work(act.add("Work", ready=True, folder=str(folder)))

    return commands


def undo(store, card, *arguments, **options):
    return restore.undo(store, Actor.PERSON, card.id, *arguments, **options)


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
    card = run("echo new > a; touch b")
    (folder / "a").write_text("mine")
    with pytest.raises(restore.Contested, match="a may not be"):
        undo(store, card)
    assert (folder / "b").exists()
    undo(store, card, contested=choice)
    assert (folder / "a").read_text() == left and not (folder / "b").exists()
    undo(store, card, edits.last_undo(store, card.id))
    assert (folder / "a").read_text() == "mine"


@pytest.mark.parametrize("ending", [["reject", 1], ["move", 1, "archived"], ["approve", 1]])
def test_no_ending_removes_a_file_that_the_card_did_not_make(act, model, work, folder, cli, ending):
    model.script = [
        call("terminal", command="mkdir out; touch out/made"),
        call("clarify", question="?"),
        call("terminal", command="touch too"),
        "Done.",
    ]
    (folder / "before").touch()
    card = work(act.add("Work", ready=True, folder=str(folder)))
    (folder / "out" / "between").touch()
    work(act.comment(card.id, "Yes"))
    (folder / "after").touch()
    assert {change["path"] for change in cli.json("diff", 1)} == {"out/made", "too"}
    cli.json(*ending)
    assert set(tree(folder)) == {"before", "out", "out/between", "after"} | (
        set() if ending[0] == "reject" else {"out/made", "too"}
    )


def test_what_is_not_kept_is_shown_and_never_removed(run, store, folder, monkeypatch):
    monkeypatch.setattr(snapshot, "LARGEST_FILE", 10)
    (folder / "node_modules").mkdir()
    (folder / "film").write_text("x" * 100)
    card = run("mv film renamed")
    assert "node_modules/, renamed" in recording.limits(store, card)
    assert undo(store, card, contested="overwrite") == ([], ["film", "renamed"]) and (folder / "renamed").exists()


def test_a_folder_that_is_too_large_says_so_and_undoes_nothing(run, store, folder, monkeypatch):
    monkeypatch.setattr(snapshot, "MOST_ENTRIES", 3)
    for number in range(4):
        (folder / str(number)).touch()
    card = run("touch more", "unlink 0; unlink 1", "touch 1 2 5")
    assert "cannot be undone" in recording.limits(store, card) and undo(store, card) == ([], [])


def test_undo_does_not_follow_a_link_put_in_a_folders_place(run, store, folder, tmp_path):
    for place in (folder / "src", tmp_path / "elsewhere"):
        place.mkdir()
        (place / "a").write_text(place.name)
    undo(store, run("mv src gone; ln -s ../elsewhere src"))
    assert (tmp_path / "elsewhere/a").read_text() == "elsewhere" and (folder / "src/a").read_text() == "src"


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
    assert len(undo(store, work(act.add("Work", ready=True, folder=str(folder))))[0]) == 9 and tree(folder) == {}


def test_a_card_stopped_in_mid_command_can_be_undone_but_not_while_it_runs(act, model, store, folder, spawn):
    model.script = [call("terminal", command="touch half; sleep 60")]
    card = act.add("Work", ready=True, folder=str(folder))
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
    first, second = (act.add("Work", ready=True, folder=str(place)) for place in (folder, folder / "inner"))
    act.add("Elsewhere", ready=True)
    spawn("serve")
    eventually(lambda: len(model.requests) == 2)
    assert cards.get(store, second.id).reason == f"Waits for #{first.id}, which works in the same folder"
    gate.set()
    eventually(lambda: len(cards.select(store, Status.REVIEW)) == 3)


@pytest.mark.parametrize("command", ["gzip big.log", "mv ../tax.pdf ."])
def test_what_may_be_the_last_copy_is_not_removed_unasked(act, work, run, store, folder, monkeypatch, command):
    monkeypatch.setattr(snapshot, "LARGEST_FILE", 100)
    (folder / "big.log").write_text("x" * 1000)
    (folder.parent / "tax.pdf").write_text("Mine")
    os.utime(folder.parent / "tax.pdf", (1e9, 1e9))
    card = run(command)
    card = work(act.approve(card.id)) if card.wait else card
    before = tree(folder)
    with pytest.raises(restore.Contested):
        undo(store, card)
    assert tree(folder) == before


def test_redo_brings_back_what_the_latest_undo_overwrote(run, store, folder):
    card = run("echo one > a", "echo two > a")
    undo(store, card, edits.last_id(store, card.id))
    (folder / "a").write_text("mine")
    undo(store, card, contested="overwrite")
    undo(store, card, edits.last_undo(store, card.id))
    assert (folder / "a").read_text() == "mine"


def test_a_stretch_that_was_not_kept_is_still_told_afterwards(run, store, monkeypatch):
    monkeypatch.setattr(snapshot, "MOST_ENTRIES", 3)
    assert "cannot be undone" in recording.limits(store, run("touch 1 2 3 4 5", "for n in 1 2 3 4; do unlink $n; done"))


def test_a_folder_that_still_holds_a_repository_is_reported(run, store, folder):
    (folder / "old" / ".git").mkdir(parents=True)
    (folder / "old" / "a").touch()
    assert undo(store, run("mv old new"))[1] == ["new/"]


def test_a_look_writes_only_news_and_trusts_no_stale_memory(run, store, home, folder):
    card = run("echo one > a")
    notes = locking.snapshot_file(home, card.workspace)
    stored, inode = notes.read_bytes(), notes.stat().st_ino
    os.utime(folder / "a", (1e9, 1e9))
    recording.take_snapshot(store, card, 0, is_own=False)
    assert notes.stat().st_ino == inode
    (folder / "a").write_text("two\n")
    os.utime(folder / "a", (1e9, 1e9))
    recording.take_snapshot(store, card, 0, is_own=False)
    assert snapshot.content(home, snapshot.last(home, card.workspace).entries["a"]) == b"two\n"
    notes.write_bytes(stored)  # As another process might.
    assert snapshot.content(home, snapshot.last(home, card.workspace).entries["a"]) == b"one\n"
