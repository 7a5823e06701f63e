import pytest

from agent.workspace.checkpoints import diffs
from board import cards
from board.cards.merge_queue import Options
from board.errors import Problem
from board.statuses import Status
from tests.support.decoys import put
from tests.support.repository import LINES, Repository, change
from tests.support.scripted import by_title, call, results


@pytest.fixture
def plan(act, model, work, store, folder):
    """Runs steps, each given as its command and what it comes after. Returns a way to read them."""

    def run(*steps, **fields):
        for number, (command, *after) in enumerate(steps, 1):
            run.scripts[f"Step {number}"] = [call("terminal", command=command), "Done."]
            own = {"folder": str(folder)} | fields.get(f"of_{number}", {})
            act.add(f"Step {number}", after=after, accepts_steps=bool(after), **own)
        model.script = by_title(run.scripts)
        for number in range(1, len(steps) + 1):
            act.move(number, Status.READY)
        work()
        return lambda: [cards.get(store, number).status.value for number in range(1, len(steps) + 1)]

    run.scripts = {}
    return run


def names(folder):
    return sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))


@pytest.mark.parametrize("kind", ["repository", "plain folder"])
def test_nothing_lands_before_the_end_which_has_one_diff_and_each_part(kind, plan, act, folder, cli):
    repo = Repository(folder) if kind == "repository" else None
    before = names(folder)
    statuses = plan(["echo 1 > one"], ["cp one two", 1], ["cp two three; echo 3 >> one", 2])
    assert statuses() == ["done", "done", "review"] and names(folder) == before
    assert {each["path"]: each["steps"] for each in cli.json("diff", 3)} == {"one": [1, 3], "three": [3], "two": [2]}
    assert [each["path"] for each in cli.json("diff", 3, "--step", 2)] == ["two"]
    assert cards.get(act.store, 3).files == 3
    seen = cards.get(act.store, 3)
    act.reject(3)
    assert statuses() == ["archived"] * 3 and names(folder) == before
    act.put_back(seen, "top", Status.ARCHIVED)
    act.approve(3)
    assert statuses() == ["done"] * 3 and (folder / "one").read_text() == "1\n3\n"
    assert cards.get(act.store, 1).delivery == "Delivered with #3"
    assert repo is None or repo("log", "-1", "--format=%B") == "Step 3\n\n- Step 1\n- Step 2"
    act.accepting.revert(3)
    assert names(folder) == before and cards.get(act.store, 1).is_held
    assert act.approve(3).accepted and (folder / "two").exists()


@pytest.mark.parametrize(
    ("script", "check", "status"),
    [
        ([call("terminal", command="exit 1"), call("read_file", path="a.txt"), "So much."], None, Status.REVIEW),
        ([call("kanban_block", reason="No")], None, Status.BLOCKED),
        (["It is in out.csv."], None, Status.REVIEW),
        (["I could not do this."], None, Status.REVIEW),
        (["Done."], "false", Status.BLOCKED),
    ],
)
def test_a_step_that_has_not_passed_holds_the_plan(script, check, status, act, model, work, repo, store):
    model.script = by_title({"One": script})
    one = act.add("One", folder=str(repo.folder), check=check)
    two = work(act.start_plan(act.add("Two", folder=str(repo.folder), after=[one.id], accepts_steps=True).id))
    assert two.status is Status.READY
    assert cards.get(store, one.id).status is status
    assert act.accepting.accept(one.id, Options(force=True)).is_held and work(two).status is Status.REVIEW


def test_two_prerequisites_are_merged_over_what_they_share_and_the_step_resolves_them(plan, act, repo, model, store):
    resolve = "cat a.txt new; sed -i '/^[<=>]\\{7\\}/d' a.txt"
    statuses = plan(
        ["echo 1 > new"],
        [f"echo 2 > new; {change(1, 'two')}", 1],
        [change(1, "three"), 1],
        [resolve, 2, 3],
        ["true", 4],
    )
    [seen] = results(model.of("Step 4")[-1])
    assert "two\n=======\nthree" in seen and seen.endswith("line 20\n2") and "conflict in: a.txt" in str(model.requests)
    act.approve(5)
    assert statuses() == ["done"] * 5 and (repo / "a.txt").read_text() == LINES.replace("line 1\n", "two\nthree\n")


def test_a_step_that_leaves_a_conflict_marked_is_not_passed_on(plan, repo, store):
    statuses = plan([change(1, "one")], [change(1, "two")], ["true", 1, 2], ["true", 3])
    assert statuses() == ["done", "done", "review", "ready"] and "still marked" in cards.get(store, 3).warning


def test_sending_an_earlier_step_back_brings_the_later_ones_up_to_date(plan, act, work, repo, model, store):
    statuses = plan(["echo old > one; touch wrong"], ["touch two", 1], ["touch three", 2])
    plan.scripts["Step 1"] += [call("terminal", command="echo new > one; unlink wrong"), "Done."]
    plan.scripts["Step 3"] += [call("terminal", command="cp one three"), "Done."]
    act.move(1, Status.READY)
    assert statuses() == ["ready"] * 3 and cards.get(store, 3).waits_for == [2]
    assert list(diffs.of(store, work(cards.get(store, 3)))) == ["one", "three", "two"]
    act.approve(3)
    assert (repo / "three").read_text() == "new\n" and not (repo / "wrong").exists()


def test_the_end_does_not_deliver_a_step_that_was_rejected(plan, act, work, repo, store):
    plan(["touch one"], ["touch two", 1])
    act.reject(1)
    with pytest.raises(Problem, match="does not build on #1"):
        act.approve(2)
    assert act.move(2, Status.READY).wait.kind == "prerequisite"
    act.approve(work(act.approve(2)).id)
    assert (repo / "two").exists() and not (repo / "one").exists()


def test_two_ends_share_a_step(plan, act, repo):
    statuses = plan(["echo 1 > one; touch extra"], ["echo 2 > one", 1], ["touch three", 1], ["touch four", 1])
    act.reject(4)
    act.accepting.accept(2, Options(without=["extra"]))
    assert act.approve(3).accepted and (repo / "one").read_text() == "2\n" and (repo / "extra").exists()
    assert statuses() == ["done", "done", "done", "archived"]
    with pytest.raises(Problem, match="Card 3 was delivered on top"):
        act.accepting.revert(2)


def test_a_step_in_another_folder_lands_with_the_end(plan, act, repo, store, tmp_path):
    other = put(tmp_path / "other/x", "").parent
    plan(["touch one"], ["touch two", 1], ["ls", 2], of_2={"folder": str(other)}, of_3={"folder": None})
    assert not ((repo / "one").exists() or (other / "two").exists())
    act.approve(3)
    assert (repo / "one").exists() and (other / "two").exists()


@pytest.mark.parametrize("how", ["unlinked", "removed"])
def test_a_step_whose_later_card_is_taken_away_comes_back_with_all_that_it_would_deliver(how, plan, act, repo, store):
    plan(["touch one"], ["touch two", 1], ["touch three", 2])
    with pytest.raises(Problem, match="builds on the work"):
        act.remove(2)
    act.link(3, []) if how == "unlinked" else act.remove(3)
    assert list(diffs.of(store, step := cards.get(store, 2))) == ["one", "two"] and step.status is Status.REVIEW
    assert act.approve(2).commit and (repo / "one").exists()


def test_closing_an_end_that_never_ran_delivers_nothing(plan, act, repo):
    statuses = plan(["touch one"], ["exit 1", 1], ["touch three", 2])
    act.reject(2)
    act.move(3, Status.DONE)
    assert statuses() == ["review", "archived", "done"] and not (repo / "one").exists()


def test_undoing_send_back_restores_the_plan_but_never_delivers_new_work(plan, act, work, repo, store):
    statuses = plan(["touch one"], ["touch two", 1], ["touch three", 2])
    seen = cards.get(store, 1)
    act.put_back(seen, "top", act.move(1, Status.READY).status)
    assert statuses() == ["done", "done", "review"]
    seen = act.approve(3)
    plan.scripts["Step 3"] += [call("terminal", command="touch unseen"), "Done."]
    work(act.move(3, Status.READY))
    with pytest.raises(Problem, match="gone on"):
        act.put_back(seen, "top", Status.READY)
    assert not (repo / "unseen").exists()


def test_what_no_tree_holds_follows_a_step_that_is_done_again(plan, act, work, folder):
    put(folder / "key", "").chmod(0o644)
    plan(["mkdir wrong; chmod 666 key"], ["touch two", 1])
    plan.scripts["Step 1"] += [call("terminal", command="rmdir wrong; mkdir right; chmod 600 key"), "Done."]
    work(act.move(1, Status.READY))
    act.approve(2)
    assert names(folder) == ["key", "right", "two"] and (folder / "key").stat().st_mode & 0o777 == 0o600


def test_a_card_that_is_linked_late_starts_from_a_passed_step_and_its_base(run, act, work, repo):
    one = run("touch one")
    repo("switch", "-qc", "other")
    two = work(act.add("Next", ready=True, folder=str(repo.folder), after=[one.id], accepts_steps=True))
    assert (two.status, two.base) == (Status.REVIEW, "main")


def test_an_end_without_a_check_must_pass_those_of_its_steps(plan, act, repo):
    plan(["touch one"], ["unlink one; touch two", 1], of_1={"check": "test ! -e two"})
    with pytest.raises(Problem, match="check fails"):
        act.approve(2)
