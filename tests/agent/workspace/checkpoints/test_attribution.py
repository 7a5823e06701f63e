import shutil
import threading
from contextlib import contextmanager

import pytest

from agent.workspace.checkpoints import attribution, restore
from board import cards
from board.runs import edits
from board.statuses import Status
from tests.agent.workspace.checkpoints.test_checkpoints import run, tree, undo
from tests.support.scripted import by_title, call
from tests.support.waiting import eventually

__all__ = ["run"]

PAUSE = "touch .git/paused; until [ -e .git/saved ]; do sleep 0.01; done"


@pytest.fixture
def saving(run, folder, monkeypatch):
    """Inside it, `PAUSE` is a long command, during which the person saves these files."""

    @contextmanager
    def meanwhile(*names):
        def save():
            eventually((folder / ".git/paused").exists)
            for name in names:
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_text(f"My {name}")
            (folder / ".git/saved").touch()

        monkeypatch.setattr(attribution, "BRIEF", 0)
        (folder / ".git").mkdir()
        (person := threading.Thread(target=save)).start()
        yield
        person.join()
        shutil.rmtree(folder / ".git")

    return meanwhile


def contents(folder):
    return {name: data.decode() for name, (_, data) in tree(folder).items() if data is not False}


def asked(store, card):
    with pytest.raises(restore.Contested) as found:
        undo(store, card)
    return found.value.paths


@pytest.mark.parametrize("seconds", [0, 600], ids=["long", "brief"])
def test_usual_commands_are_undone_without_a_question(run, store, folder, monkeypatch, seconds):
    (folder / "docs").mkdir()
    for name in ("a.txt", "b.txt", "old.txt", "docs/one.md"):
        (folder / name).write_text(name)
    (folder / "docs/empty").touch()
    (folder / "theirs.sh").write_text("echo x > theirs.out")
    before = tree(folder)
    monkeypatch.setattr(attribution, "BRIEF", seconds)
    only_if_brief = "sed -i s/t/T/ *.txt; cp -r manual copy; sh theirs.sh"
    card = run(
        f"echo hi >out.txt; touch 'my notes (1).txt' {folder}/whole ./한글; (cd docs && touch inner)",
        call("write_file", path="gen.sh", content='echo 1 > "data.csv"'),
        "sh gen.sh",
        "sed -i s/a/b/ a.txt; mv b.txt docs; unlink old.txt",
        "mv docs manual",
        *[only_if_brief] * bool(seconds),
    )
    assert {"data.csv", "manual/b.txt", "manual/inner", "whole"} < set(tree(folder))
    assert undo(store, card)[1] == [] and tree(folder) == before


@pytest.mark.parametrize(
    "ending",
    [
        "move archived",
        "move done, move archived",
        "approve, reject",
        "reject",
        "reject --contested keep",
        "move backlog, reject --contested keep",
        "undo --contested overwrite, undo --redo, reject --contested keep",
    ],
)
def test_no_ending_removes_what_the_person_saved_at_any_moment(run, saving, store, folder, cli, ending):
    during = ["during", ".env", "out/inside", "older/inside", "own/deep", "edited", "made.txt.bak", "older/made.txt"]
    for name in ("before", "edited"):
        (folder / name).write_text("Old" if name in during else f"My {name}")
    with saving(*during):
        card = run(
            call("write_file", path=".gitignore", content=".env"),
            "mkdir older",
            f"mkdir out; echo 1 > out/made; echo 2 > made.txt; {PAUSE}; ls",
        )
    (folder / "out/after").write_text("My out/after")
    codes = [cli(verb, card.id, *rest).returncode for verb, *rest in map(str.split, ending.split(", "))]
    mine = {name: f"My {name}" for name in (*during, "before", "out/after")}
    made = {} if ending.endswith("keep") else {".gitignore": ".env", "out/made": "1\n", "made.txt": "2\n"}
    assert contents(folder) == mine | made
    if ending == "reject":
        assert codes == [1] and cards.get(store, card.id).status is Status.REVIEW
        assert asked(store, card) == sorted(during)
    else:
        assert not any(codes)


@pytest.mark.parametrize("by", ["check", "job", "subagent"])
def test_it_asks_about_a_file_saved_during_any_kind_of_command(saving, act, model, work, store, folder, by):
    steps = {
        "check": [],
        "job": [
            call("terminal", command=PAUSE, background=True),
            call("process", action="wait", session_id="p1"),
        ],
        "subagent": [call("delegate_task", goal="Wait")],
    }
    model.script = by_title({"Work": [*steps[by], "Done."], "Wait": [call("terminal", command=PAUSE), "Done."]})
    with saving("mine"):
        card = work(act.add("Work", ready=True, folder=str(folder), check=PAUSE if by == "check" else None))
    assert asked(store, card) == ["mine"]


@pytest.mark.parametrize(("command", "heir"), [("mv mine new", "new"), ("gzip mine; ls mine.gz", "mine.gz")])
def test_the_persons_file_stays_theirs_under_another_name(run, saving, store, folder, command, heir):
    with saving("mine"):
        card = run(PAUSE, command)
    assert asked(store, card) == [heir]


@pytest.mark.parametrize("mine", ["docs/a", "docs"])
def test_keep_spares_a_moved_file_that_cannot_go_back(run, store, folder, mine):
    (folder / "docs").mkdir()
    (folder / "docs/a").write_text("The only copy")
    card = run("mv docs/a b; rmdir docs", "echo . >> b", "mv b c; touch other")
    (folder / mine).parent.mkdir(exist_ok=True)
    (folder / mine).write_text("Another")
    undo(store, card, contested="keep")
    assert contents(folder) == {mine: "Another", "c": "The only copy.\n"}


def test_a_brief_command_does_not_own_a_new_file_or_folder_that_only_its_output_names(run, store):
    card = run("touch f$((1+1)); mkdir d$((1+1)); ls", "touch named")
    assert asked(store, card) == ["d2", "f2"] and edits.spans(store, card.id, card.workspace)["named"].is_own
