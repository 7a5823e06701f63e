import re
from pathlib import Path

import pytest

from agent.config import config_file
from board.cards import transcripts
from board.db import events
from board.statuses import Status
from tests.support.decoys import put
from tests.support.lessons import put_skill
from tests.support.scripted import Say, call, refusal, results
from tests.support.strict import Strict, asks_for_a_summary, tokens_of


@pytest.fixture(autouse=True)
def _small_window(model, home, folder):
    config_file.change(home, {"model.context_length": 8192, "agent.max_turns": 600})
    (folder / "log").write_text("".join(f"line {at} {'of the log ' * 8}\n" for at in range(1, 3000)))


def reading(count, lines=3):
    return [call("read_file", path="log", offset=at + 1, limit=lines) for at in range(count)]


def sessions(store):
    return [event.data for event in events.after(store, 0) if event.kind == "session"]


def test_500_steps_in_8k_read_as_one_conversation(act, model, work, store, folder):
    plan = call("todo", todos=[{"content": "Read to the very end"}])
    model.script = strict = Strict(8192, [plan, *reading(498), "Done.", "Done, though the plan is open."])
    card = act.add("Read the log", body="Every line matters.", folder=str(folder))
    act.comment(card.id, "Never skip a line, 절대로.")
    card = work(act.move(card.id, Status.READY))
    assert (card.status, card.usage.steps, strict.refused) == (Status.REVIEW, 501, [])

    read = [each.result.split()[1] for message in transcripts.messages(store, card.id)[1:] for each in message.calls]
    assert read == [str(at + 1) for at in range(498)]
    line = sessions(store)
    assert len(line) > 10 and [each["parent"] for each in line[1:]] == [each["session"] for each in line[:-1]]

    steps = [request for request in model.requests if not asks_for_a_summary(request)]
    for at, request in enumerate(steps[2:-1], 1):
        assert results(request)[-1].startswith(f"line {at} ")
    opening = steps[-1]["messages"][1]["content"]
    assert all(
        kept in opening for kept in ("Every line matters.", "Never skip a line, 절대로.", "Read to the very end")
    )
    print(f"{len(line)} sessions, {len(model.requests)} requests, none refused")


@pytest.mark.parametrize("summary", ["", refusal(400, "No summaries")], ids=["empty", "failed"])
def test_without_a_summary_nothing_is_lost(act, model, work, folder, summary):
    model.script = Strict(8192, [*reading(12, lines=20), "Done."], summary)
    assert work(act.add("Card", ready=True, folder=str(folder))).status is Status.REVIEW
    opening, kept = model.requests[-1]["messages"][1]["content"], ""
    assert "- Read log" in opening
    while named := re.search(r"stands for are in (\S+)\.\)", opening):
        opening = Path(named[1]).read_text()
        kept += opening
    assert all(f"line {at} " in kept + str(model.requests[-1]) for at in range(1, 32))


@pytest.mark.parametrize("names_window", [True, False])
def test_an_overflow_corrects_the_window(act, model, work, home, folder, store, names_window):
    config_file.change(home, {"model.context_length": None})
    model.script = strict = Strict(8192, [*reading(40, lines=20), "Done."], names_window=names_window)
    card = work(act.add("Card", ready=True, folder=str(folder)))
    assert card.status is Status.REVIEW and len(strict.refused) == 1
    assert transcripts.session(store, card.id).window <= (8192 if names_window else 9000)


def test_a_long_card_comment_and_result_go_to_files(act, model, work, folder):
    model.script = strict = Strict(8192, [call("terminal", command="cat log"), "Done."])
    card = act.add("Card", body="본문 " * 100_000 + "the end", folder=str(folder))
    act.comment(card.id, "word " * 100_000)
    assert work(act.move(card.id, Status.READY)).status is Status.REVIEW and strict.refused == []
    body, comment, log = re.findall(r"whole text is in ([^\]]+)\]", str(model.requests[-1]["messages"]))
    assert Path(body).read_text().endswith(card.body) and Path(comment).read_text().count("word") == 100_000
    assert Path(log).read_text() == (folder / "log").read_text()


def test_a_server_that_silently_truncates_is_noticed(act, model, work, folder):
    capped = {"prompt_tokens": 2048, "completion_tokens": 1}
    model.script = [Say(calls=each.calls, usage=capped) for each in reading(2, lines=20)] + ["Done."]
    assert "drop a part" in work(act.add("Card", ready=True, folder=str(folder))).warning


def test_the_summary_is_a_fork_and_skills_and_instructions_stay_whole(act, model, work, home, folder):
    config_file.change(home, {"model.context_length": 32_000})
    body = "Keep it short.\n" * 150 + "Never touch the locale.\n"
    put_skill(home, "house-style", f"---\nname: house-style\ndescription: How we write.\n---\n{body}")
    put(folder / "deep/AGENTS.md", "Use tabs.")
    steps = [call("skill_view", name="house-style"), call("search_files", pattern="x", path="deep")]
    model.script = Strict(32_000, [*steps, *reading(24, lines=100), "Done."])
    work(act.add("Audit", ready=True, folder=str(folder)))
    forks = [at for at, request in enumerate(model.requests) if asks_for_a_summary(request)]
    before, fork = (model.requests[at] for at in (forks[0] - 1, forks[0]))
    assert len(forks) > 1 and fork["tools"] == before["tools"]
    assert fork["messages"][: len(before["messages"])] == before["messages"]
    assert all(kept in model.requests[-1]["messages"][1]["content"] for kept in (body.strip(), "Use tabs."))


def test_a_nameless_400_is_an_overflow_only_near_the_windows_end(act, model, work, home, folder):
    config_file.change(home, {"model.context_length": 32_000})
    strict = Strict(32_000, [*reading(8, lines=100), "Done."])
    model.script = lambda request: refusal(400, "Bad request") if tokens_of(request) > 20_000 else strict(request)
    assert work(act.add("Card", ready=True, folder=str(folder))).status is Status.REVIEW
    model.script = [refusal(400, "Bad request")]
    assert "Bad request" in work(act.add("Card", ready=True)).reason


def test_a_step_that_overfills_the_window_is_kept_and_the_rest_is_summarized_whole(act, model, work, home, folder):
    config_file.change(home, {"model.context_length": 32768})
    model.script = strict = Strict(32768, [*reading(3, lines=2000), "Done."])
    work(act.add("Read the log", ready=True, folder=str(folder)))
    summaries = [request for request in model.requests if asks_for_a_summary(request)]
    assert summaries and all(request["tools"] for request in summaries) and not strict.refused
