import os
import stat
from pathlib import Path

import pytest

from agent.actions.cards import Actions
from agent.config import config_file
from agent.workspace.accepting import records
from agent.workspace.checkpoints import diffs
from agent.workspace.copies import git, trees, updating
from board import cards
from board.cards import merge_queue
from board.cards.merge_queue import Options
from board.db import events
from board.db.events import Actor
from board.errors import BadInput, Problem
from board.statuses import Status
from tests.support.repository import LINES, change
from tests.support.scripted import Say, by_title, call, results, title_of


def notes(store, card):
    return " ".join(event.data["text"] for event in events.after(store, 0, card.id) if event.kind == "note")


def test_two_cards_edit_at_once_and_merge_and_a_third_conflicts_and_loses_nothing(act, model, work, store, repo, again):
    config_file.change(store.home, {"terminal.backend": "sandbox"})
    edits = {"One": change(1, "one"), "Two": change(20, "two"), "Three": change(1, "three") + "; echo 3 > three.txt"}
    together, asked = model.hold(), set()

    def script(request):
        asked.add(title := title_of(request))
        if len(asked) == len(edits):
            together.set()
        command = f"{edits[title]}; git add -A; git commit -qm 'By {title}'"
        return [Say(calls=[("terminal", {"command": command})], hold=together), "Done."]

    model.script = script
    repo.edit("b.txt", "line 5", "mine")
    untouched = repo.everything()
    one, two, three = (act.add(title, ready=True, folder=str(repo.folder)) for title in edits)
    work()
    assert repo.everything() == untouched
    assert [act.approve(card.id).status for card in (one, two)] == [Status.DONE] * 2
    assert repo.subjects() == ["By Two", "By One", "First"] and repo.status() == [" M b.txt"]

    merged = repo.everything()
    with pytest.raises(Problem, match=r"conflicts with newer work in a\.txt"):
        act.approve(three.id)
    three = cards.get(store, three.id)
    assert (three.status, three.conflicts) == (Status.REVIEW, ["a.txt"]) and repo.everything() == merged
    assert list(diffs.of(store, three)) == ["a.txt", "three.txt"]

    again(three, "cat a.txt", "sed -i '/^[<=>]\\{7\\}/d' a.txt")
    assert (
        "They conflict in: a.txt" in str(model.requests[-1])
        and "<<<<<<< person\none\n" in results(model.requests[-1])[1]
    )
    assert act.approve(three.id).delivery == "Merged into main"
    assert (repo / "a.txt").read_text().startswith("one\nthree\n") and (repo / "three.txt").exists()
    assert repo.status() == [" M b.txt"] and "mine" in (repo / "b.txt").read_text()
    repo("fsck", "--full")


def test_uncommitted_work_is_in_the_copy_and_in_neither_the_diff_nor_the_commit(run, act, store, repo, model):
    repo.edit("a.txt", "line 1", "staged")
    repo("add", "a.txt")
    repo.edit("a.txt", "line 10", "unstaged")
    (repo / "draft.txt").write_text("draft\n")
    (repo / "b.txt").unlink()
    before = repo.status()
    card = run("ls; head -10 a.txt; git status --short", change(20, "its"))
    assert results(model.requests[-1])[0].startswith("a.txt\ndraft.txt\nstaged\n") and "unstaged" in str(model.requests)
    [(path, span)] = diffs.of(store, card).items()
    assert [line.sign + line.text for line in diffs.lines(store.home, span) if line.sign != " "] == ["-line 20", "+its"]
    act.approve(card.id)
    assert repo("show", "HEAD:a.txt") + "\n" == LINES.replace("line 20", "its") and repo.status() == before
    assert all(word in (repo / path).read_text() for word in ("staged", "unstaged", "its"))
    assert "unstaged" not in repo("diff", "--cached") and repo("log", "-1", "--format=%an %s") == "Owner Work"


def test_a_change_that_builds_on_uncommitted_work_is_left_beside_it(run, act, repo):
    (repo / "draft.txt").write_text("draft\n")
    assert "builds on your uncommitted work" in act.approve(run("echo more >> draft.txt").id).delivery
    assert (repo / "draft.txt").read_text() == "draft\nmore\n" and repo.subjects() == ["First"]


def test_a_conflict_with_uncommitted_work_is_resolved_by_the_person(run, act, store, repo, cli):
    card = run(change(3, "its"))
    repo.edit("a.txt", "line 3", "mine")
    before, refused = repo.everything(), cli("approve", card.id)
    assert refused.returncode == 1 and "a.txt" in refused.stderr and repo.everything() == before
    assert cli.json("update", card.id) == {"conflicts": ["a.txt"]}
    with pytest.raises(Problem, match="still marked"):
        act.approve(card.id)
    Path(card.workspace, "a.txt").write_text(LINES.replace("line 3\n", "both\n"))
    assert cli.json("approve", card.id)["status"] == "done" and "both" in (repo / "a.txt").read_text()


def test_leaving_the_changes_uncommitted_keeps_modes_and_the_index(run, act, repo, board):
    board(accepting="uncommitted")
    (repo / "a.txt").chmod(0o600)
    card = run(
        f"{change(1, 'its')}; chmod +x b.txt; ln -s a.txt link; mkdir -p 새/d",
        "echo x > '새/d/-a b'; git commit -qam Its",
    )
    act.move(card.id, Status.DONE)
    assert repo.subjects() == ["First"] and [line[:2] for line in repo.status()] == [" M", " M", "??", "??"]
    assert stat.S_IMODE((repo / "a.txt").stat().st_mode) == 0o600 and os.access(repo / "b.txt", os.X_OK)
    assert os.readlink(repo / "link") == "a.txt" and (repo / "새/d/-a b").read_text() == "x\n"


def test_a_kept_branch_has_only_the_cards_work_and_grows_when_the_card_is_reopened(run, act, repo, again):
    repo.edit("b.txt", "line 1", "mine")
    card = act.accepting.accept(run(f"{change(1, 'its')}; git commit -qam Its", "touch loose").id, Options("branch"))
    assert repo.subjects(card.branch) == ["Work", "Its", "First"] and repo.status() == [" M b.txt"]
    assert repo("diff", "--name-only", "main", card.branch).split() == ["a.txt", "loose"]
    again(card, "sed -i s/its/better/ a.txt")
    act.accepting.accept(card.id, Options("branch"))
    assert len(repo.subjects(card.branch)) == 4 and repo("show", f"{card.branch}:a.txt").startswith("better")


def test_a_card_after_one_that_was_kept_as_a_branch_starts_from_that_branch(run, act, board, model):
    board(accepting="branch")
    first = act.approve(run("echo one > one.txt").id)
    run("cat one.txt", after=[first.id])
    assert results(model.requests[-1]) == ["one"]


def test_a_pull_request_is_opened_once_and_never_holds_uncommitted_work(run, act, repo, board, tmp_path, monkeypatch):
    (tools := tmp_path / "bin").mkdir()
    (tools / "gh").write_text(
        f"""#!/bin/sh
cd {tools}; printf '%s\\n' "$@" >> asked
[ -e logged-in ] || {{ echo 'To get started with GitHub CLI, please run:  gh auth login' >&2; exit 4; }}
[ "$2" = list ] || {{ cat > body; echo https://forge.invalid/pull/1 > open; }}
[ ! -e open ] || cat open"""
    )
    (tools / "gh").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    board(accepting="pr")
    repo.edit("b.txt", "line 1", "private")
    card = run(change(1, "its"), title="--web $(x)")
    with pytest.raises(Problem, match="no remote"):
        act.approve(card.id)
    repo("init", "-q", "--bare", tmp_path / "remote")
    repo("remote", "add", "origin", tmp_path / "remote")
    repo("push", "-q", "origin", "main")
    with pytest.raises(Problem, match="gh auth login"):
        act.approve(card.id)
    (tools / "logged-in").touch()
    assert act.approve(card.id).delivery == "Pull request: https://forge.invalid/pull/1"
    act.move(card.id, Status.BACKLOG)
    act.move(card.id, Status.DONE)
    asked = (tools / "asked").read_text().splitlines()
    assert asked.count("create") == 1 and {"--title=--web $(x)", "--base=main"} <= set(asked)
    assert repo("diff", "--name-only", "main", f"origin/{card.branch}") == "a.txt"
    with pytest.raises(Problem, match=r"uncommitted work in b\.txt"):
        act.approve(run("sed -i s/private/public/ b.txt").id)


def test_copied_files_and_what_set_up_makes_are_never_delivered(run, act, store, repo, board, model):
    (repo / ".env").write_text("TOKEN=abcdef0123456789abcdef\n")
    assert "placeholders for the secrets in .env" in notes(store, run("true"))
    board(copied=[".env"], set_up="echo ready > marker")
    card = run(
        "cat .env marker",
        "echo '!.env' >> .gitignore; git add -f .env marker; git commit -qam Oops; mkdir build; touch build/x",
    )
    assert "ready" in results(model.requests[-1])[0] and "abcdef0123456789" not in str(model.requests)
    assert list(diffs.of(store, card)) == [".gitignore"] and "build/" in diffs.footnote(store, card)
    act.approve(card.id)
    assert repo("log", "--all", "--format=", "--name-only").split() == [".gitignore", ".gitignore", "a.txt", "b.txt"]


def test_a_failing_set_up_stops_the_card_before_the_model_and_is_retried(run, act, work, store, board, model):
    board(set_up="echo no such package; false")
    card = run("true")
    assert "set-up command failed" in card.reason and "no such package" in notes(store, card) and not model.requests
    board(set_up="true")
    assert work(act.move(card.id, Status.READY)).status is Status.REVIEW
    with pytest.raises(BadInput, match="not a path inside"):
        board(copied=["../secret"])


def test_nothing_that_a_card_leaves_makes_git_run_a_program_on_this_machine(run, act, store, repo, tmp_path):
    trap = f"touch {tmp_path}/sprung; cat"
    repo("config", "filter.tidy.clean", "sh ./tidy.sh")
    card = run(
        f"echo '{trap}' > tidy.sh; echo '*.new filter=tidy' > .gitattributes; echo x > x.new",
        "git init -q inner; cd inner; touch f; git add f; git -c user.name=a -c user.email=a@b commit -qm f",
    )
    for below in ("", "inner"):
        with Path(card.workspace, below, ".git/config").open("a") as file:
            file.write(f'[core]\nfsmonitor = "{trap}"\n[filter "tidy"]\nclean = "{trap}"\n')
    assert list(diffs.of(store, card)) == [".gitattributes", "inner/f", "tidy.sh", "x.new"]
    updating.by_the_person(store, Actor.PERSON, card.id)
    act.accepting.accept(card.id, Options("branch"))
    assert not (tmp_path / "sprung").exists()


def test_a_repository_that_a_card_made_in_place_is_copied_as_a_plain_folder(act, model, work, folder):
    model.script = [
        call("terminal", command="git init -q; git -c user.name=a -c user.email=a@b commit -q --allow-empty -m x"),
        "Done.",
    ]
    _, second = (work(act.add("Work", ready=True, folder=str(folder), in_place=each)) for each in (True, None))
    assert second.has_copy and second.branch is None


@pytest.mark.parametrize("how", ["card", "board"])
def test_in_place_one_card_runs_at_a_time(how, act, model, work, store, repo, board):
    board(in_place=how == "board")
    model.script = [call("terminal", command="mkdir busy && sleep 0.2 && rmdir busy && pwd"), "Done."]
    for _ in range(3):
        act.add("Work", ready=True, folder=str(repo.folder), in_place=how == "card" or None)
    work()
    assert [result for request in model.requests for result in results(request)] == [str(repo.folder)] * 3


def test_a_card_in_a_subfolder_and_its_subagent_commit_in_the_sandbox(act, model, work, store, repo):
    config_file.change(store.home, {"terminal.backend": "sandbox"})
    repo.commit("Docs", **{"docs/index.md": "x\n"})
    command = f"rm -rf junk; echo y >> index.md; git commit -qam Inner; touch {repo.folder}/.git/objects/x"
    model.script = by_title(
        {"Work": [call("delegate_task", goal="Part"), "Done."], "Part": [call("terminal", command=command), "Done."]}
    )
    card = work(act.add("Work", ready=True, folder=str(repo / "docs")))
    act.approve(card.id)
    assert repo.subjects()[0] == "Inner" and (repo / "docs/index.md").read_text() == "x\ny\n"
    assert not (repo / ".git/objects/x").exists()


@pytest.mark.parametrize("way", ["merge", "uncommitted", "branch", "reject", "archive"])
def test_no_way_of_closing_removes_a_file_but_a_deletion_in_an_accepted_diff(way, run, act, store, repo, cli):
    repo.commit("More", **{"d/tracked": "t"})
    card = run("unlink b.txt; unlink d/tracked")
    (repo / "d/new").write_text("mine")
    (repo / ".env").write_text("mine")
    before = {path for path in repo.everything() if ".git" not in path.parts}
    cli.json(
        *{"reject": ["reject", card.id], "archive": ["move", card.id, "archived"]}.get(
            way, ["approve", card.id, "--as", way]
        )
    )
    removed = {path.relative_to(repo.folder).as_posix() for path in before if not path.exists()}
    assert removed == (set(diffs.of(store, card)) if way in ("merge", "uncommitted") else set())


@pytest.mark.parametrize(
    "command", ["echo > .gitignore; echo its > .env", "echo > .gitignore; echo its > build", change(1, "its")]
)
def test_what_git_does_not_watch_is_never_overwritten(command, run, act, repo):
    card = run(command)
    (repo / "build").mkdir()
    for name in (".env", "build/out"):
        (repo / name).write_text("mine")
    repo("update-index", "--assume-unchanged", "a.txt")
    repo.edit("a.txt", "line 1", "mine")
    before = repo.everything()
    with pytest.raises(Problem, match=r"would overwrite|conflicts"):
        act.approve(card.id)
    assert repo.everything() == before


def test_it_merges_into_its_own_branch_when_the_person_has_switched_and_waits_out_a_merge(run, act, repo):
    card = run(change(1, "its"))
    repo("switch", "-qc", "other")
    (repo / ".git/MERGE_HEAD").write_text(repo("rev-parse", "HEAD"))
    with pytest.raises(Problem, match="middle of a merge"):
        act.approve(card.id)
    (repo / ".git/MERGE_HEAD").unlink()
    act.approve(card.id)
    assert repo.subjects("main") == ["Work", "First"] and repo.subjects() == ["First"] and not repo.status()


@pytest.mark.parametrize("dies_at", ["file", "unpack-objects", "update-ref", "done"])
def test_a_delivery_that_is_cut_off_is_finished_by_the_next_process(dies_at, run, store, repo, cli, monkeypatch):
    card = run(f"{change(1, 'its')}; git commit -qam Its; echo new > new.txt; unlink b.txt")
    put, start = trees._put, git.run

    def die(*_, **__):
        raise KeyboardInterrupt

    if dies_at == "file":
        monkeypatch.setattr(
            trees, "_put", lambda to, one, staged: (die if one.path == "new.txt" else put)(to, one, staged)
        )
    monkeypatch.setattr(git, "run", lambda argv, *rest: (die if dies_at in argv else start)(argv, *rest))
    monkeypatch.setattr(records, "written", die)
    with pytest.raises(KeyboardInterrupt):
        Actions(store).approve(card.id)
    with pytest.raises(BadInput, match="being delivered"):
        Actions(store).move(card.id, Status.READY)
    assert cli.json("show", card.id)["status"] == "done"
    assert repo.subjects() == ["Work", "Its", "First"] and not repo.status() and not merge_queue.card_ids(store)


def test_a_merged_card_that_is_reopened_delivers_only_what_is_new(run, act, store, repo, again):
    card = act.approve(run(change(1, "its")).id)
    repo.commit("Mine", **{"a.txt": LINES.replace("line 1\n", "mine\n")})
    assert list(diffs.of(store, again(card, "touch more"))) == ["more"]
    act.approve(card.id)
    assert (repo / "a.txt").read_text().startswith("mine") and (repo / "more").exists()
