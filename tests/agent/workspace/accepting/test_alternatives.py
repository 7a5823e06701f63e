import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from agent.actions import attempts
from agent.actions.cards import Actions
from agent.workspace.copies.creation import Maker
from agent.workspace.copies.git import Git
from board import cards
from board.cards import alternatives, attachments, copies, line_comments, workflow
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import Home
from board.statuses import Status
from hermes_desktop.cli import attempts as commands
from hermes_desktop.cli import parsing
from tests.support.lessons import remember
from tests.support.scripted import Say, call, results
from tests.support.transfers import bring, exported


@pytest.fixture
def finished(act, store):
    """A card as an engine would leave it, with those files written in its copy."""

    def finish(card, status=Status.REVIEW, **files):
        card = act.move(card.id, Status.READY)
        with store.write():
            workflow.move(store, card, Status.RUNNING, Actor.AGENT)
        if files:
            repository = card.folder if card.base else None
            copy = copies.save(store, Maker(store, card, repository, False, lambda *_: None).make(str(card.id)))
            cards.set_workspace(store, card.id, copy.workspace)
            for name, text in files.items():
                Path(copy.root, f"{name}.txt").write_text(text)
        with store.write():
            workflow.move(store, cards.summary(store, card.id), status, Actor.AGENT)
        return cards.get(store, card.id)

    return finish


def statuses(store, *wanted):
    return [cards.get(store, card.id).status for card in wanted]


def test_the_second_attempt_has_the_same_task_and_files_and_nothing_of_the_first(act, work, repo, model, store):
    looks = [
        ("kanban_list", {}),
        ("kanban_show", {"task_id": 1}),
        ("session_search", {"query": "quokka"}),
        ("session_search", {"card_id": 1}),
    ]
    scripts = {
        "scripted": [call("write_file", path="only-first", content="Mine"), "The quokka way."],
        "other": [Say(calls=looks), "The other way."],
    }
    model.script = lambda request: scripts[request["model"]]
    repo.edit("b.txt", "line 2", "uncommitted")
    first = act.add("Work", body="In detail", ready=True, folder=str(repo.folder))
    act.attach(first.id, "spec.txt", b"Spec")
    work(first)
    act.review.comment_on_line(first.id, "only-first", 1, "Not this word")
    act.comment(first.id, "Keep it short")
    with store.write():
        line_comments.send(store, first.id)
    repo.commit("Later", **{"later.txt": "later", "b.txt": "rewritten"})

    second = work(attempts.start(act, first.id, model_name="other"))
    assert (second.result, second.body, second.base) == ("The other way.", "In detail", "main")
    assert [each.name for each in attachments.of(store, second.id)] == ["spec.txt"]
    copy = Path(second.workspace)
    assert sorted(path.name for path in copy.glob("[!.]*")) == ["a.txt", "b.txt"]
    assert "uncommitted" in (copy / "b.txt").read_text() and "Later" not in Git(str(copy))("log", "--all")
    listed, shown, found, read = results(last := model.requests[-1])
    assert "#1" not in listed and "Nothing has" in found and "separate attempt" in shown and "separate attempt" in read
    told = json.dumps(last["messages"])
    assert "Keep it short" in told and not any(word in told for word in ("Not this word", "only-first", "quokka way"))

    (copy / "a.txt").write_text("second")
    act.approve(second.id)
    files = {path.name: path.read_text() for path in repo.folder.glob("[!.]*")}
    assert files == {"a.txt": "second", "b.txt": "rewritten", "later.txt": "later"}


def test_only_one_is_ever_delivered_and_revert_reopens_the_choice(act, finished, folder, store):
    first = finished(act.add("Work", folder=str(folder)), a="first")
    second = finished(attempts.start(act, first.id, model_name="other"), b="second")
    later = act.add("Later", after=[first.id])
    (folder / "b.txt").write_text("mine")
    with pytest.raises(Problem, match="conflict"):
        act.approve(second.id)
    assert statuses(store, first, second) == [Status.REVIEW] * 2 and cards.get(store, later.id).after == [first.id]
    (folder / "b.txt").unlink()

    replace(act, delivers=False).approve(second.id)
    with pytest.raises(BadInput, match="#2, an alternative to card 1, is being accepted"):
        act.move(first.id, Status.DONE)
    assert statuses(store, first) == [Status.REVIEW]
    act.approve(second.id)
    lost = cards.get(store, first.id)
    assert (lost.status, lost.reason) == (Status.ARCHIVED, "#2 was accepted instead")
    assert cards.get(store, later.id).after == [second.id]
    act.move(second.id, Status.BACKLOG)  # Its work is still in the folder.
    with pytest.raises(BadInput, match="has been delivered; revert that first"):
        act.accepting.accept(first.id)

    act.accepting.revert(second.id)
    assert statuses(store, first) == [Status.REVIEW]
    act.approve(first.id)
    assert statuses(store, first, second) == [Status.DONE, Status.ARCHIVED]
    assert [path.name for path in folder.iterdir()] == ["a.txt"] and cards.get(store, later.id).after == [first.id]


def test_in_a_plan_the_person_chooses_and_the_choice_is_passed_on(act, finished, folder, store):
    before = act.add("Before", folder=str(folder))
    first = act.add("Work", folder=str(folder), after=[before.id])
    end = act.add("End", folder=str(folder), after=[first.id], accepts_steps=True)
    act.approve(finished(before, before="before").id)
    finished(first, Status.BLOCKED, a="first")
    (folder / "mine.txt").write_text("mine")
    second = finished(attempts.start(act, first.id, model_name="other"), b="second")
    assert sorted(path.stem for path in Path(second.workspace).iterdir()) == ["b", "before"]
    assert not replace(act, actor=Actor.RULE).move(second.id, Status.DONE).accepted
    assert act.approve(second.id).is_held and [path.stem for path in folder.iterdir()] == ["mine"]
    assert statuses(store, before, first) == [Status.DONE, Status.ARCHIVED]
    last = Path(finished(end, end="end").workspace)
    assert sorted(path.stem for path in last.iterdir()) == ["b", "before", "end", "mine"]


def test_a_third_attempt_and_undoing_an_acceptance(act, finished, store):
    first = finished(act.add("Think"))
    second = finished(attempts.start(act, first.id, "codex"))
    third = attempts.start(act, second.id, model_name="mini")
    assert (third.settings.agent, third.settings.model_name, third.alternatives) == ("codex", "mini", [1, 2])
    later = act.add("Later", after=[first.id], ready=True)
    act.reject(first.id)
    assert statuses(store, later) == [Status.BLOCKED]
    act.approve(second.id)
    assert statuses(store, first, third, later) == [Status.ARCHIVED, Status.ARCHIVED, Status.READY]
    act.put_back(second, "top", Status.DONE)
    assert statuses(store, first, second, third) == [Status.ARCHIVED, Status.REVIEW, Status.BACKLOG]


def test_the_link_survives_an_export_and_the_deletion_of_the_first(act, finished, store, tmp_path):
    first = finished(act.add("Think"))
    for name in ("b", "c"):
        attempts.start(act, first.id, model_name=name)
    exported(store, file := tmp_path / "all.json")
    with closing(Store(Home(tmp_path / "elsewhere"))) as other:
        Actions(other).add("Here already")
        bring(other, file)
        assert [card.id for card in alternatives.attempts(other, 3)] == [2, 3, 4]
    act.remove(first.id)
    assert [card.alternatives for card in alternatives.attempts(store, 2)] == [[3], [2]]


def test_what_cannot_be_tried_again_says_why(act, finished, store, folder):
    fit = finished(act.add("Fit"))
    refused = {
        "is in Backlog": act.add("New"),
        "works in place": finished(act.add("Here", folder=str(folder), in_place=True)),
        "has been accepted": act.approve(finished(act.add("Over")).id),
        "is a recurring card": act.add("Daily", schedule={"typed": "every day at 9am"}),
        "is a proposal": remember(act, "Uses tabs"),
    }
    count = len(cards.select(store))
    for why, card in refused.items():
        with pytest.raises(BadInput, match=why):
            attempts.start(act, card.id, model_name="other")
    for why, card in {"is a chat": replace(fit, kind="chat"), "is a subagent": replace(fit, parent=9)}.items():
        assert why in str(attempts.refusal(store, card))
    for why, acting, agent in (
        ("needs an agent or a model", act, " "),
        ("There is no agent “nobody”", act, "nobody"),
        ("Only a person", replace(act, actor=Actor.AGENT), "codex"),
    ):
        with pytest.raises(BadInput, match=why):
            attempts.start(acting, fit.id, agent)
    assert len(cards.select(store)) == count
    second = attempts.start(act, fit.id, "codex")
    with pytest.raises(BadInput, match="cannot work in place"):
        act.edit(second.id, in_place=True)
    with pytest.raises(BadInput, match="cannot recur"):
        act.schedules.set(fit.id, typed="every day at 9am")


def test_on_the_command_line(act, finished, folder, store, capsys):
    def run(*words):
        arguments = parsing.build(words[0]).parse_args(words)
        getattr(commands, arguments.handler.removeprefix("attempts."))(store, arguments)
        return capsys.readouterr().out

    finished(act.add("Work", folder=str(folder), check="true"), a="first\n")
    with pytest.raises(BadInput, match="has no alternative"):
        run("compare", "1")
    made = json.loads(run("try", "1", "--model", "other", "--json"))
    assert [made[name] for name in ("status", "model", "check", "alternatives")] == ["ready", "other", "true", [1]]
    one, two = json.loads(run("compare", "2", "--json"))
    assert one["diff"] == [{"path": "a.txt", "change": "made", "diff": "+first"}] and 0 < one["seconds"] < 60
    assert (two["diff"], two["check_result"], two["seconds"]) == ([], None, 0) and "other" in two["worker"]
    assert "+first" in run("compare", "1")
