import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from agent.actions import attempts
from agent.actions.cards import Actions
from board import cards
from board.cards import alternatives, attachments, line_comments, workflow
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import Home
from board.statuses import Status
from hermes_desktop.cli import attempts as commands
from hermes_desktop.cli import parsing
from tests.support.lessons import remember
from tests.support.repository import LINES, change
from tests.support.scripted import Say, call, costing, results, title_of
from tests.support.transfers import bring, exported


@pytest.fixture
def scripts(model):
    """By the model's name, or else by the card's title."""
    by_name = {
        "scripted": [call("terminal", command=f"{change(1, 'first')}; touch only-first"), "The quokka way."],
        "other": [call("terminal", command=change(1, "second")), costing("The other way.", 0.25)],
    }
    model.script = lambda request: by_name.get(title_of(request)) or by_name.get(request["model"], "Done.")
    return by_name


@pytest.fixture
def first(act, work, repo, scripts):
    return work(act.add("Work", ready=True, folder=str(repo.folder)))


@pytest.fixture
def finished(act, store):
    """A card with no folder, as an engine would leave it."""

    def finish(card, status=Status.REVIEW):
        act.move(card.id, Status.READY)
        with store.write():
            for target in (Status.RUNNING, status):
                workflow.move(store, cards.summary(store, card.id), target, Actor.AGENT)
        return cards.get(store, card.id)

    return finish


def statuses(store, *wanted):
    return [cards.get(store, card.id).status for card in wanted]


def test_the_second_attempt_has_the_same_task_and_files_and_nothing_of_the_first(
    act, work, repo, scripts, model, store
):
    repo.edit("b.txt", "line 2", "uncommitted")
    first = act.add("Work", body="In detail", ready=True, folder=str(repo.folder), check="test -f a.txt")
    act.attach(first.id, "spec.txt", b"Spec")
    work(first)
    act.review.comment_on_line(first.id, "a.txt", 1, "Not this word")
    act.comment(first.id, "Keep it short")
    with store.write():
        line_comments.send(store, first.id)
    repo.commit("Later", **{"later.txt": "later", "b.txt": "rewritten"})
    looks = [
        call("terminal", command="ls; git log --all --format=%s; head -2 a.txt b.txt"),
        call("kanban_list"),
        call("kanban_show", task_id=first.id),
        call("session_search", query="quokka"),
        call("session_search", card_id=first.id),
    ]
    scripts["other"][0] = Say(calls=[each for reply in (*looks, scripts["other"][0]) for each in reply.calls])
    second = work(attempts.start(act, first.id, model_name="other"))
    assert (second.status, second.body, second.base) == (Status.REVIEW, "In detail", "main")
    assert second.verdict.check == "test -f a.txt" and second.workspace != cards.get(store, first.id).workspace
    assert [each.name for each in attachments.of(store, second.id)] == ["spec.txt"]
    seen, *rest = results(last := model.requests[-1])
    assert "line 1\n" in seen and "uncommitted" in seen and "later" not in seen.lower()
    assert "#1" not in rest[0] and "separate attempt" in rest[1] and "Nothing has" in rest[2]
    told = json.dumps(last["messages"])
    assert "Keep it short" in told and not any(word in told for word in ("Not this word", "only-first", "quokka way"))
    act.approve(second.id)
    assert (repo / "a.txt").read_text() == LINES.replace("line 1\n", "second\n") and (repo / "later.txt").exists()
    assert (repo / "b.txt").read_text() == "rewritten" and not (repo / "only-first").exists()


def test_only_one_is_ever_delivered_and_revert_reopens_the_choice(first, act, work, repo, store):
    second, later = work(attempts.start(act, first.id, model_name="other")), act.add("Later", after=[first.id])
    repo.edit("a.txt", "line 1", "mine")
    with pytest.raises(Problem, match="conflict"):
        act.approve(second.id)
    assert statuses(store, first, second) == [Status.REVIEW] * 2 and cards.get(store, later.id).after == [first.id]
    repo.edit("a.txt", "mine", "line 1")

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

    act.move(second.id, Status.DONE)
    act.accepting.revert(second.id)
    assert statuses(store, first, second) == [Status.REVIEW] * 2
    act.approve(first.id)
    assert statuses(store, first, second) == [Status.DONE, Status.ARCHIVED] and (repo / "only-first").exists()
    assert cards.get(store, later.id).after == [first.id]


def test_in_a_plan_the_person_chooses_and_the_choice_is_passed_on(act, work, repo, scripts, store):
    scripts |= {"Before": [call("write_file", path="before", content="x"), "Done."], "End": "Done."}
    scripts["scripted"] = [call("kanban_block", reason="Too hard")]
    before = act.add("Before", folder=str(repo.folder))
    first = act.add("Work", folder=str(repo.folder), after=[before.id])
    end = act.add("End", folder=str(repo.folder), after=[first.id], accepts_steps=True)
    work(act.start_plan(end.id))
    second = work(attempts.start(act, first.id, model_name="other"))
    assert statuses(store, first, second, end) == [Status.BLOCKED, Status.REVIEW, Status.READY]
    assert act.approve(second.id).is_held and repo.subjects() == ["First"]
    copy = Path(work(end).workspace)
    assert statuses(store, before, first) == [Status.DONE, Status.ARCHIVED]
    assert (copy / "a.txt").read_text().startswith("second\n") and (copy / "before").exists()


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


def test_on_the_command_line_in_a_plain_folder(act, work, folder, scripts, store, capsys):
    def run(*words):
        arguments = parsing.build(words[0]).parse_args(list(map(str, words)))
        getattr(commands, arguments.handler.removeprefix("attempts."))(store, arguments)
        return capsys.readouterr().out

    (folder / "a.txt").write_text(LINES)
    first = work(act.add("Work", ready=True, folder=str(folder)))
    (folder / "mine.txt").write_text("mine")
    with pytest.raises(BadInput, match="has no alternative"):
        run("compare", first.id)
    second = json.loads(run("try", first.id, "--model", "other", "--json"))
    assert (second["status"], second["model"], second["alternatives"]) == ("ready", "other", [first.id])
    work()
    one, two = json.loads(run("compare", second["id"], "--json"))
    assert [each["path"] for each in one["diff"]] == ["a.txt", "only-first"] and "+second" in two["diff"][0]["diff"]
    assert (two["result"], two["check_result"]) == ("The other way.", None) and 0 < two["seconds"] < 60
    assert "other" in two["worker"] and "+first" in run("compare", first.id)
    assert [path.name for path in Path(two["workspace"]).iterdir()] == ["a.txt"]
    assert act.approve(two["id"]).accepted and sorted(path.name for path in folder.iterdir()) == ["a.txt", "mine.txt"]
