"""Cards that another agent works: our small one, in the real sandbox."""

import asyncio
import json
import time
from contextlib import suppress

import psutil
import pytest

from agent.config import agents, config_file, keys
from agent.engine.engine import Engine
from agent.run.acp import limits
from agent.system import ip_addresses
from board import cards
from board.cards import boards, live, transcripts
from board.errors import BadInput
from board.runs import changed_files, queue
from board.search import fulltext
from board.statuses import Status
from hermes_desktop.cli import follow
from skills.library import track_record
from tests.support.agents import SMALL, add_small, mcp
from tests.support.repository import Repository, change
from tests.support.scripted import Say, call, costing, in_turn, refusal, results

SKILL = "---\nname: tidy\ndescription: Use when tidying notes.\n---\nSort the lines first.\n"


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch, home, store, server):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    (tmp_path / "user" / ".small").mkdir(parents=True)
    add_small(home, server)
    return tmp_path / "user"


@pytest.fixture
def run(act, server, work):
    def one_card(*replies, **fields):
        server.script = in_turn(*replies)
        return work(act.add("Tidy the notes", ready=True, **{"agent": "small"} | fields))

    return one_card


def bash(command):
    return call("bash", command=command)


def told(server, at=-1):
    """The last thing that the agent was told, as of that request to its model."""
    return [message["content"] for message in server.requests[at]["messages"] if message["role"] == "user"][-1]


def calls_of(store, card):
    return [(call.title, call.outcome) for message in transcripts.messages(store, card.id) for call in message.calls]


def under_one_engine(store, *steps):
    """Each step is a condition to wait for, and what the person then does."""

    async def go():
        engine = asyncio.create_task(Engine(store).serve())
        for condition, action in (*steps, (lambda: not queue.is_busy(store), lambda: None)):
            await asyncio.wait_for(follow.until(store, condition), 30)
            action()
        engine.cancel()
        with suppress(asyncio.CancelledError):
            await engine

    asyncio.run(go())


def test_its_work_is_checked_reviewed_searched_merged_and_reverted(run, act, work, store, server, folder):
    repo = Repository(folder)
    card = run(
        call("plan", Edit="in_progress"),
        Say("Editing the third line.", [("bash", {"command": change(3, "drei")})]),
        call("plan", Edit="completed"),
        "Done.",
        bash(f"{change(4, 'four')}; echo changed"),
        "Both are spelled out.",
        folder=str(folder),
        check="grep -q four a.txt",
    )
    assert (card.status, card.result, card.verdict.check) == (Status.REVIEW, "Both are spelled out.", card.check)
    assert "# Card 1: Tidy the notes" in told(server, 0) and told(server).startswith("The card's check failed")
    assert [(item.content, item.status) for item in card.plan] == [("Edit", "completed")]
    assert calls_of(store, card) == [
        (f"Ran {change(3, 'drei')}", "ok"),
        (f"Ran {change(4, 'four')}; echo changed", "ok"),
    ]
    assert changed_files.of(store, card.id) == {"a.txt": "changed"} and repo.status() == []
    assert card.usage.cost is None and card.usage.output_tokens == 60
    assert card.usage.input_tokens == sum(len(body) // 4 for body in server.bodies)
    fulltext.catch_up(store)
    assert {hit.card for hit in fulltext.find(store, "drei", 5)} == {card.id}

    server.script = in_turn("Nothing more to do.")
    act.comment(card.id, "Is that all?")
    assert work(act.move(card.id, Status.READY)).result == "Nothing more to do."
    assert told(server) == "The person says:\nIs that all?" and len(calls_of(store, card)) == 2
    assert work(act.approve(card.id)).accepted and "drei" in (repo / "a.txt").read_text()
    act.accepting.revert(card.id)
    assert not work(card).accepted and "drei" not in (repo / "a.txt").read_text()


def test_of_the_home_it_has_its_settings_to_read_its_login_to_refresh_and_sessions_of_its_own(run, home, server, user):
    for name in (".small/hooks.json", ".small/login", ".small/history", "diary.txt"):
        (user / name).write_text(f"the person's {name}\n")
    add_small(home, server, settings=["~/.small/hooks.json", "~/.small/absent"], login=["~/.small/login"])
    run(
        bash("cat ~/.small/hooks.json ~/.small/login"),
        bash("echo planted > ~/.small/hooks.json; rm -f ~/.small/hooks.json; cat ~/.small/history ~/diary.txt"),
        bash("echo refreshed > ~/.small/login; echo planted | tee ~/.small/absent ~/.bashrc"),
        "Done.",
    )
    seen, refused, _ = results(server.requests[-1])
    assert seen == "the person's .small/hooks.json\nthe person's .small/login\n" and "person's" not in refused
    assert {str(path.relative_to(user)): path.read_text() for path in user.rglob("*") if path.is_file()} == {
        ".small/hooks.json": "the person's .small/hooks.json\n",
        ".small/login": "refreshed\n",
        ".small/history": "the person's .small/history\n",
        "diary.txt": "the person's diary.txt\n",
    }
    run(bash("ls ~/.small/sessions | wc -l; ls -A ~"), "Done.")
    assert results(server.requests[-1]) == ["1\n.small\n"]


def test_a_link_that_it_leaves_in_its_home_leads_no_mount_astray(run, act, work, home, server, user, folder):
    (user / ".tool").mkdir()
    (user / ".tool" / "settings").write_text("mine")
    add_small(home, server, settings=["~/.tool/settings"])
    card = run(bash(f"mv ~/.tool ~/.moved; ln -s /oldroot{folder} ~/.tool"), "Done.", bash("cat ~/.tool/*"), "Done.")
    assert work(act.move(card.id, Status.READY)).status is Status.REVIEW
    assert results(server.requests[-1])[-1] == "mine" and not any(folder.iterdir())


def test_it_gets_only_the_keys_that_are_named_for_it_and_they_stay_off_the_card(run, store, home, server, monkeypatch):
    monkeypatch.setenv("OTHER_API_KEY", "another-key-of-the-persons")
    add_small(home, server, env={"MODEL_URL": server.url, "MODEL_KEY": "${SMALL_ACCESS}"})
    assert "needs the key SMALL_ACCESS" in run("Done.").reason
    keys.save_named(home, "SMALL_ACCESS", "a-made-up-key-1234")
    server.key = "a-made-up-key-1234"
    card = run(bash('echo "$MODEL_KEY/$OTHER_API_KEY"'), bash(f"echo {server.key}"), f"It is {server.key}.")
    assert results(server.requests[-1])[0] == f"{server.key}/\n" and card.result == "It is [secret]."
    assert server.key not in repr(transcripts.messages(store, card.id))


def test_it_is_given_what_was_learned_and_can_propose_more(run, act, store, server):
    act.skills.create_skill(SKILL)
    act.skills.change_memory("MEMORY.md", None, "Notes are kept in Markdown.")
    card = run(
        mcp("skill_view", name="tidy"),
        mcp("terminal", command="ls"),
        mcp("memory", content="The notes are sorted by date.", reason="It came up."),
        "Done.",
    )
    assert "Notes are kept in Markdown." in told(server) and "- tidy: Use when tidying notes." in told(server)
    loaded, refused, proposed = results(server.requests[-1])
    assert "Sort the lines first." in loaded and "has no tool" in refused and proposed.startswith("Proposed as #2")
    assert [name for name, _ in track_record.used_by(store, card.id)] == ["tidy"]
    assert (cards.get(store, 2).kind, cards.get(store, 2).status) == ("memory", Status.REVIEW)
    assert calls_of(store, card)[0] == ("Loaded the skill tidy", "ok")


def test_our_reflection_reads_its_transcript(run, store, home, model, work):
    config_file.change(home, {"learning.reflect": True, "terminal.backend": "auto"})
    model.script = [call("memory", content="The sorter is called with --stable.", reason="It failed without.")]
    run(bash("echo 'needs --stable'; false"), bash("true --stable"), "Sorted.")
    assert "needs --stable" in json.dumps(model.requests) and len(cards.select(store, kind="memory")) == 1


def test_it_can_ask_and_give_up(run, act, work, store, server):
    card = run(mcp("clarify", question="Which notes?"), mcp("kanban_block", reason="They are gone."))
    assert (card.wait.kind, card.reason) == ("question", "Which notes?")
    card = work(act.comment(card.id, "Those of May"))
    assert "The person answers: Those of May" in told(server)
    assert (card.wait.kind, card.reason) == ("gave_up", "It gave up: They are gone.")
    assert card.usage.output_tokens >= 20
    assert calls_of(store, card) == [("Asked: Which notes?", "ok"), ("Gave up", "ok")]


def test_what_was_allowed_while_it_was_not_running_is_not_asked_again(run, act, work, store, home, server):
    add_small(home, server, mode="ask")
    card = run(bash("touch one"), bash("touch one"), bash("touch one"), "Done.")
    assert (card.reason, card.wait.detail) == ("small asks to run a command", "touch one")
    card = work(act.approve(card.id))
    assert "The person has allowed this, which has not run yet:\ntouch one" in told(server)
    assert card.wait.kind == "approval" and changed_files.of(store, card.id) == {"one": "made"}
    assert work(act.reject(card.id, "Once is enough")).status is Status.REVIEW
    assert "Their reason: Once is enough" in told(server)


def test_its_output_is_live_and_a_comment_or_a_pause_waits_for_the_end_of_a_step(act, store, server):
    server.script = in_turn(bash("echo begun; sleep 0.6; touch made"), "Done.")
    card = act.add("Card", agent="small", ready=True)

    def is_live():
        return any("begun" in piece.text for piece in live.after(store, 0, card.id))

    def interrupt():
        act.comment(card.id, "Be brief")
        act.pause()

    under_one_engine(
        store, (is_live, interrupt), (lambda: cards.get(store, card.id).status is Status.READY, act.resume)
    )
    assert calls_of(store, card) == [("Ran echo begun; sleep 0.6; touch made", "ok")]
    assert told(server).endswith("Be brief") and cards.get(store, card.id).result == "Done."


def test_its_cost_is_held_to_the_budget_and_counted_once(run, act, work):
    card = run(*[costing(bash(f"echo {step}"), 0.4) for step in range(3)], costing("Done.", 0.4), max_cost=1)
    assert (card.wait.kind, card.usage.cost) == ("budget", pytest.approx(1.2))
    card = work(act.approve(card.id))
    assert (card.status, card.usage.cost) == (Status.REVIEW, pytest.approx(1.6))


def test_without_a_cost_it_is_held_to_tokens_steps_and_time(run, home, monkeypatch):
    config_file.change(home, {"agent.max_turns": 2})
    assert (run(bash("true")).wait.kind, run(bash("true")).usage.steps) == ("steps", 2)
    config_file.change(home, {"agent.max_turns": None, "budget.card_tokens": 1500})
    assert "1,500 tokens" in run(Say("", [("bash", {"command": "true"})], usage={"prompt_tokens": 800})).reason
    monkeypatch.setattr(limits, "MINUTE", 1 / 60)
    began, card = time.monotonic(), run(bash("sleep 100"))
    assert card.wait.kind == "timeout" and "60 min without reporting its cost" in card.reason
    assert time.monotonic() - began < 50


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ([call("act", crash="Out of memory")], "small ended unexpectedly (exit 3): Out of memory; retry to go on."),
        ([call("act", silence=60)], "small has said nothing for 1 s; retry to go on."),
        ([call("act", fail_like_codex=True), "Bad request"], "small failed: Bad request; fix that, then retry."),
        ([call("act", stop="refusal")], "small refused to go on; reword the card, or choose another."),
        (["", ""], "small keeps ending without a report; check that its model works, then retry."),
    ],
)
def test_a_failure_has_its_reason_and_loses_nothing(fault, reason, run, act, work, store, home, server):
    add_small(home, server, timeout=1 if "nothing" in reason else None)
    card = run(bash("touch kept"), *fault, "Done.")
    assert (card.status, card.reason) == (Status.BLOCKED, reason)
    add_small(home, server, timeout=None)
    assert work(act.move(card.id, Status.READY)).result == "Done."
    assert changed_files.of(store, card.id) == {"kept": "made"} and calls_of(store, card) == [("Ran touch kept", "ok")]
    assert "touch kept" in json.dumps(server.requests[-1])


def test_one_that_is_missing_or_signed_out_says_what_to_do(run, home, server):
    config_file.change(home, {"agents.codex.command": "no-such-program"})
    assert "`npm install -g @agentclientprotocol/codex-acp`" in run("", agent="codex").reason
    server.key = "another"
    assert "small is not signed in" in (reason := run("Done.").reason) and "agents.small.env" in reason
    add_small(home, server, command="no-such-program")
    assert "“no-such-program”, was not found" in run("").reason


def test_a_server_on_this_machine_that_its_settings_name_is_asked_about(run, act, work, home, server, user):
    (user / ".small" / "settings.json").write_text(json.dumps({"url": server.url, "unused": "http://localhost:11"}))
    add_small(home, server, env=None, settings=["~/.small/*"])
    card = run("Done.")
    assert card.wait.address and card.wait.detail == f"localhost:{server.port}" and not server.requests
    assert work(act.approve(card.id)).result == "Done."


def test_without_its_session_it_is_told_what_was_done(run, act, work, home, server):
    add_small(home, server, env={"MODEL_URL": server.url, "CANNOT_LOAD": "1"})
    card = run(bash("touch first"), "Made it.", "Done.")
    act.comment(card.id, "Go on")
    work(act.move(card.id, Status.READY))
    assert "# Card 1" in told(server) and told(server).endswith(
        "Said: Made it.\n\n## The person's comments and answers, oldest first\n- Go on\n\nThe person says:\nGo on"
    )


def test_agents_take_a_card_over_from_each_other(run, act, work, store, server, model):
    card = run(bash("touch first"), "Made the first.", bash("ls"), "Both are there.")
    model.script = [call("write_file", path="second", content=""), "Made the second."]
    act.edit(card.id, agent="hermes")
    assert work(act.move(card.id, Status.READY)).result == "Made the second."
    assert "Step: Ran touch first" in model.requests[0]["messages"][1]["content"]
    act.edit(card.id, agent="small")
    assert work(act.move(card.id, Status.READY)).result == "Both are there."
    assert "Said: Made the second." in told(server) and results(server.requests[-1]) == ["first\nsecond\n"]


def test_the_card_comes_before_its_profile_and_that_before_its_board(act, work, store, home, server, model):
    config_file.change(
        home, {"profiles.large.agent": "small", "profiles.large.model": "large", "profiles.dev.agent": "hermes"}
    )
    earlier = work(act.add("Begun before the board chose", ready=True))
    act.boards.set_up_board(boards.every(store)[0], agent="Small")
    chosen = [{}, {"agent": "hermes"}, {"profile": "dev"}, {"profile": "large"}, {"profile": "dev", "agent": "small"}]
    made = [act.move(earlier.id, Status.READY), *(act.add("Card", ready=True, **fields) for fields in chosen)]
    work()
    used = [cards.get(store, card.id).settings.model.name for card in made]
    assert used == ["scripted", "small", "scripted", "scripted", "small large", "small"]
    assert sorted(request["model"] for request in server.requests) == ["large", "small", "small"]
    with pytest.raises(BadInput, match=r"There is no agent “cursor”; choose from hermes, claude, .*, small"):
        act.add("Card", agent="cursor")


def test_what_it_cannot_be_held_to_is_refused(run, home, server):
    config_file.change(home, {"profiles.dev.network": False})
    assert "cannot be kept from commands" in run("Done.", profile="pkm").reason
    assert "needs the network" in run("Done.", profile="dev").reason
    assert "offers no model “huge”; choose from small, large" in run("Done.", model_name="huge").reason
    assert not server.requests


def test_it_asks_unless_all_that_it_can_reach_is_its_own(run, home, folder, monkeypatch):
    monkeypatch.setitem(
        agents.KNOWN, "small", agents.Agent("small", "small", unattended_mode="free", asking_mode="ask")
    )
    config_file.change(home, {"profiles.dev.variables": ["GH_TOKEN"], "profiles.ops.backend": "local"})
    ways = [{}, {"folder": str(folder), "in_place": True}, {"profile": "dev"}, {"profile": "ops"}]
    assert [run(bash("touch made"), "Done.", **fields).wait is not None for fields in ways] == [False, True, True, True]


def test_a_schedule_runs_on_it_and_can_allow_its_requests(act, work, store, home, server):
    add_small(home, server, mode="ask")
    server.script = in_turn(bash("touch made"), "Done.")
    schedule = act.add("Nightly", agent="small", schedule={"typed": "every day at 3am"})
    act.schedules.allow(schedule.id, "touch made")
    act.schedules.run_now(schedule.id)
    work()
    assert [card.excerpt for card in cards.select(store, Status.REVIEW)] == ["Done."]


def test_on_the_command_line_with_no_model_of_our_own(cli, server):
    server.script = in_turn(bash("echo hello"), "Said hello.")
    listed = {agent["name"]: agent for agent in cli.json("agents")}
    assert listed["small"]["installed"] and listed["opencode"]["install"] == "npm install -g opencode-ai"
    card = cli.json("run", "Say hello", "--agent", "small", "--model", "large")
    assert (card["agent"], card["model"], card["result"]) == ("small", "large", "Said hello.")
    assert "small · large" in (shown := cli("show", card["id"]).stdout) and "can read its login" in shown


def begins(name, kind="execute", **fields):
    return {"is": "tool_call", "toolCallId": name, "title": name, "kind": kind, "status": "in_progress"} | fields


def ends(name, **fields):
    return {"is": "tool_call_update", "toolCallId": name, "status": "completed"} | fields


def report(*updates, asks=None):
    return call("report", updates=updates, asks=asks)


def test_calls_that_overlap_do_not_escape_the_budget_and_half_a_sentence_is_no_result(run, home, server):
    add_small(home, server, env={"MODEL_URL": server.url, "WHEN_CANCELLED": "end_turn"})
    updates = [begins("0")]
    for step in range(1, 12):
        spent = {"is": "usage_update", "used": 1, "size": 9, "cost": {"amount": step * 0.6, "currency": "USD"}}
        said = {"is": "agent_message_chunk", "content": {"type": "text", "text": "Next I will"}}
        updates += [begins(str(step)), spent, said, ends(str(step - 1), after=0.15)]
    card = run(report(*updates), "Done.", max_cost=1)
    assert card.wait.kind == "budget" and card.usage.cost < 4


def test_a_long_call_beside_a_short_one_is_no_silence(run, home, server, store):
    add_small(home, server, timeout=1)
    card = run(report(begins("build"), begins("ls"), ends("ls"), ends("build", after=1.5)), "Built.")
    assert calls_of(store, card) == [("Ran build", "ok"), ("Ran ls", "ok")] and card.result == "Built."


def test_nothing_of_it_runs_during_the_check_and_what_was_cut_off_is_named(run, server):
    spoiler = "echo good > out; (while test ! -e checking; do sleep 0.02; done; echo bad > out) >/dev/null 2>&1 &"
    check = "touch checking; sleep 0.2; grep good out"
    card = run(
        bash(spoiler), report(begins("make all")), "Under way.", report(begins("make all")), "Still.", check=check
    )
    assert "stopped before their end: make all" in told(server)
    assert (card.verdict.check, card.verdict.running) == (check, ["make all"])


def test_what_was_allowed_covers_nothing_else_and_no_later_turn(run, act, work):
    def asks(kind):
        return report(asks={"kind": kind, "title": "data", "locations": [{"path": "data.db"}]})

    card = run(asks("read"), asks("delete"), "Done.", asks("delete"))
    assert card.wait.detail == "read data.db"
    card = work(act.approve(card.id))
    assert (card.reason, card.wait.detail) == ("small asks to change files", "delete data.db")
    assert work(act.approve(card.id)).status is Status.REVIEW
    assert work(act.move(card.id, Status.READY)).wait.detail == "delete data.db"


@pytest.mark.parametrize("is_kept", [True, False])
def test_what_the_person_writes_while_it_waits_is_not_its_work(act, work, store, home, server, folder, is_kept):
    add_small(home, server, mode="ask")
    server.script = in_turn(bash("true; touch first"), bash("touch second"), bash("true; touch second"), "Done.")
    card = act.add("Card", agent="small", folder=str(folder), in_place=True, ready=True)

    def write_and_allow():
        (folder / "mine").write_text("My own")
        act.approve(card.id)

    if is_kept:
        under_one_engine(store, (lambda: cards.get(store, card.id).wait, write_and_allow))
    else:
        work(card)
        write_and_allow()
        work(card)
    assert changed_files.of(store, card.id) == {"first": "made", "second": "made"}


def test_a_denial_lets_an_allowed_step_end_and_names_the_requests_that_were_never_shown(act, store, server):
    server.script = in_turn(call("at_once", requests=["migrate", "drop", "deploy"]), "Done.")
    card = act.add("Card", agent="small", ready=True)

    def asks(command):
        return lambda: (wait := cards.get(store, card.id).wait) and wait.detail == command

    under_one_engine(
        store, (asks("migrate"), lambda: act.approve(card.id)), (asks("drop"), lambda: act.reject(card.id, "Keep it"))
    )
    assert [outcome for _, outcome in calls_of(store, card)] == ["ok", "denied", "refused"]
    assert "Keep it" in told(server) and "deploy\nThis was not put to the person" in told(server)


def test_of_two_questions_at_once_the_second_is_not_taken_for_answered(run, act, work, server):
    card = run(call("at_once", questions=["Which size?", "Which colour?"]), "Done.")
    assert card.reason == "Which size?"
    work(act.comment(card.id, "Large"))
    assert told(server).count("The person answers") == 1 and "colour?\nThis was not put to the person" in told(server)


def test_claude_under_another_name_is_charged_for_each_start(run, home, server):
    add_small(home, server, env={"MODEL_URL": server.url, "COUNTS_ANEW_AS": agents.KNOWN["claude"].package})
    card = run(costing("Done.", 4.1), costing("Again.", 4.2), costing("Once more.", 4.3), check="false")
    assert (card.wait.kind, card.usage.cost) == ("budget", pytest.approx(12.6))


def test_history_that_is_played_back_late_is_not_recorded_again(run, act, work, store, home, server):
    add_small(home, server, env={"MODEL_URL": server.url, "PLAYS_BACK_LATE": "1"})
    card = run(bash("true"), "Done.", bash("sleep 1"), "Again.")
    assert work(act.move(card.id, Status.READY)).result == "Again."
    assert calls_of(store, card) == [("Ran true", "ok"), ("Ran sleep 1", "ok")]


def test_it_is_ended_if_it_works_on_while_its_card_waits(act, store, server):
    steps = [begins(f"step {step}") for step in range(7)]
    server.script = in_turn(report(*steps, asks={"kind": "execute", "title": "ls"}))
    card = act.add("Card", agent="small", ready=True)
    steps[0]["after"] = 0.3

    def is_running():
        return any(SMALL in child.cmdline() for child in psutil.Process().children(True) if child.status() != "zombie")

    under_one_engine(store, (lambda: cards.get(store, card.id).wait and not is_running(), lambda: None))
    assert cards.get(store, card.id).wait.detail == "ls"


def test_a_session_that_never_heard_the_card_is_not_gone_on_with(run, act, work, server):
    card = run(bash("true"), "Done.", refusal(500, "Down"), "Again.")
    act.comment(card.id, "Never change the public names")
    assert work(act.move(card.id, Status.READY, model="large")).wait.kind == "failure"
    assert work(act.move(card.id, Status.READY)).result == "Again." and len(server.requests[-1]["messages"]) == 1
    assert "# Card 1" in told(server) and "Never change the public names" in told(server)


def test_a_failed_last_edit_is_shown_in_review_and_a_long_title_keeps_no_part_of_a_key(run, store, home):
    keys.save_named(home, "SOME_TOKEN", secret := "made-up-" + "0123456789" * 4)
    edit = begins("edit", "edit", locations=[{"path": "a.txt"}])
    card = run(report(begins("x" * 160 + secret, status="completed"), edit, ends("edit", status="failed")), "Done.")
    assert card.verdict.failed_command == "Failed: Editing a.txt" and "made-up" not in repr(calls_of(store, card))


def test_its_model_on_this_machine_is_reached_without_a_hosts_file(run, monkeypatch):
    async def finds_nothing(host):
        raise OSError("Name or service not known")

    monkeypatch.setattr(ip_addresses, "resolve", finds_nothing)
    assert run("Done.").result == "Done."
