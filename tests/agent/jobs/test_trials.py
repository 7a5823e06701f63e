"""Trials, with real engines, processes and bubblewrap."""

import json
import os
import subprocess
from contextlib import closing

import psutil
import pytest

from agent.actions.cards import Actions
from agent.backends.sandbox import platforms
from agent.config import config_file, keys
from agent.engine.trial_process import main
from agent.jobs.trials import temporary_homes
from agent.providers import builtin
from agent.workspace.copies import cleanup, starts
from agent.workspace.copies.bare_repository import UNCOMMITTED
from board import cards
from board.cards import boards, copies, holds
from board.cards.run_settings import BUILT_IN, ModelChoice, RunSettings
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from board.repair import deletion
from board.runs import jobs, spending
from board.statuses import Status
from hermes_desktop.wording import trial_wording
from skills.proposals import proposals, trials
from tests.support.decoys import DECOY, put
from tests.support.lessons import DEPLOY, propose, put_skill, remember
from tests.support.scripted import Say, call, costing, refusal, results, title_of
from tests.support.transfers import bring, exported
from tests.support.trials import HARMFUL, HELPFUL, lesson, obedient, other_cards, source_card
from tests.support.waiting import eventually, is_alive

KEY = "sk-decoy-0123456789abcdef"


@pytest.fixture
def source(act, folder, model, work):
    model.script = [call("write_file", path="built", content=""), "Done."]
    return work(source_card(act, folder, check="true"))


@pytest.fixture
def tried(act, store, work, model):
    def run(proposal, **options):
        model.requests.clear()
        act.skills.start_trial(proposal.id, **options)
        work()
        assert not list((store.home.root / temporary_homes.FOLDER).glob("*"))
        return trials.find(store, proposal.id)

    return run


def facts(folder):
    found = {path: path.lstat() for path in [folder, *folder.rglob("*")]}
    return {path: (path.is_file() and path.read_bytes(), it.st_mode, it.st_ctime_ns) for path, it in found.items()}


def test_a_helpful_and_a_harmful_skill_show_on_other_cards_whose_folders_are_untouched(
    act, store, folder, model, work, cli, tried, tmp_path
):
    model.script = obedient
    others = other_cards(act, tmp_path, 3)
    unrelated = source_card(act, tmp_path / "letter", "Write a letter", check="test -e built")
    source = work(source_card(act, folder))
    act.approve(others[0].id)  # Its folder now has its result, which the replay must not.
    work()
    watched = [tmp_path / "site-0", tmp_path / "site-1", store.home.root / "skills"]
    before = list(map(facts, watched))
    helpful = lesson(act, source, HELPFUL)
    done = cli("skills", "try", helpful.id)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("Helps: 4 of 4 other cards pass, as before, with 45% fewer steps\n3 better, 0 worse")
    shown = cli.json("show", helpful.id)["proposal"]["trial"]
    assert (shown["verdict"], shown["helps"], shown["runs"], shown["has_check"]) == ("helps", True, 1, True)
    assert sorted(shown["cards"]) == [card.id for card in (*others, unrelated)] and shown["same"] == [unrelated.id]
    without, with_it = cli.json("skills", "replays", helpful.id, others[0].id)
    assert (without["steps"], with_it["steps"], with_it["diff"]) == (6, 3, "built: made\nold.lock: deleted")
    assert "old.lock" in without["calls"][1]["output"] and "built" not in without["calls"][1]["output"]

    act.reject(helpful.id)
    trial = tried(
        lesson(act, source, f"{HARMFUL}; rm {tmp_path}/site-1/notes.txt; echo gone > {tmp_path}/site-0/built")
    )
    assert trial_wording.verdict(store, trial)[0].startswith("Harms: 1 of 4 other cards pass, down from 4")
    assert not any("cat notes.txt" in json.dumps(request) for request in model.requests)  # Those runs were reused.
    assert list(map(facts, watched)) == before


def test_a_card_in_a_repository_starts_from_its_own_commit_with_dependencies_even_once_its_copy_is_gone(
    act, store, model, work, tried, tmp_path
):
    folder = tmp_path / "shop"
    put(folder / ".gitignore", "node_modules\n")
    put(folder / "node_modules" / "left" / "index.js", "installed")
    model.script = obedient
    past = source_card(act, folder, "Deploy the shop")
    for command in ("init -qb main", "add .gitignore old.lock", "commit -qm First"):  # notes.txt stays uncommitted.
        subprocess.run(
            ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *command.split()], cwd=folder, check=True
        )
    work()
    act.approve(past.id)
    work()
    (folder / "notes.txt").unlink()
    cleanup.remove_unneeded(store, set)
    assert copies.find(store, past.id).final
    look = "cat notes.txt node_modules/left/index.js; git log --all --format=%s; git status --short; pwd"
    trial = tried(lesson(act, act.add("Source"), f"{look}; {HELPFUL}"))
    [card] = trial.cards
    seen = card.after.runs[0].calls[1].output.replace("\r", "").splitlines()
    assert seen == ["Remove the lock first.", f"installed{UNCOMMITTED}", "First", str(folder)]
    assert card.before.passed and card.after.passed
    assert trial_wording.verdict(store, trial)[0].startswith("Unclear, with too few cards: 1 of 1 other card passes")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(starts, "MOST_CARDS", 0)
        cleanup.remove_unneeded(store, set)
    assert not starts.is_known(store.home, copies.find(store, past.id))


def test_the_boards_set_up_command_runs_first_and_one_that_fails_leaves_its_card_out(
    act, store, model, work, tried, tmp_path
):
    board = boards.every(store)[0]
    model.script = obedient
    good, bad = other_cards(act, tmp_path, 2)
    (tmp_path / "site-1" / "broken").touch()
    work()
    with store.write():
        boards.set_settings(store, Actor.PERSON, board, boards.Settings(set_up="test ! -e broken && echo yes > ready"))
    trial = tried(lesson(act, act.add("Source"), f"cat ready; {HELPFUL}"))
    [card] = trial.cards
    assert (card.id, card.after.runs[0].calls[1].output.strip()) == (good.id, "yes")
    assert "ready" not in card.after.runs[0].diff and trial.is_whole
    assert [row.note for row in trial_wording.rows(store, trial) if row.card == bad.id] == [
        "Left out: The board's set-up command failed in its copy."
    ]


def test_with_no_check_a_model_compares_each_replay_with_what_was_accepted_and_cannot_tell_the_side(
    act, store, home, model, work, tried
):
    config_file.change(home, {"learning.model": "strong", "learning.reflect": False})
    put_skill(home)
    model.script = ["The colour is teal."]
    asked = work(act.add("Which colour does the deploy page have?", ready=True))
    model.script = [call("write_file", path="page.txt", content="teal"), "Done."]
    written = work(act.add("Write the deploy page", ready=True))
    for card in (asked, written):
        act.approve(card.id)

    def script(request):
        if request["model"] == "strong":
            is_right = "teal" in request["messages"][-1]["content"].partition("## The new result")[2]
            return f'```json\n{{"difference": "The colour.", "acceptable": {json.dumps(is_right)}}}\n```'
        colour = "teal" if "Run `" in "".join(results(request)) else "red"
        writing = [call("write_file", path="page.txt", content=colour)] if "Write" in title_of(request) else []
        return [call("skill_view", name="deploy"), *writing, f"I followed the deploy skill. It is {colour}."]

    model.script = script
    trial = tried(lesson(act, act.add("Source"), "true"))
    judges = {card.id: [side.runs[0].judge for side in (card.before, card.after)] for card in trial.cards}
    assert judges == {asked.id: ["model", "model"], written.id: ["model", "same"]} and trial.count("better") == 2
    assert not any("followed" in json.dumps(request) for request in model.requests if request["model"] == "strong")
    assert "weaker evidence" in trial_wording.remarks(trial)[0] and trial.verdict == "unclear"


def test_it_has_the_cards_task_and_memories_but_no_later_comment_grant_network_or_outside_tool(
    act, store, home, folder, model, work, tried, tmp_path
):
    granted = put(tmp_path / "granted" / "file", DECOY).parent
    config_file.change(home, {"profiles.dev.folders": [str(granted)], "profiles.dev.instructions": "Be brief."})
    model.script = obedient
    attached = [str(put(tmp_path / "spec.txt", "A spec."))]
    source = source_card(act, folder, body=f"It is in {folder}.", check="true", profile="dev", attach=attached)
    act.comment(source.id, "Said beforehand.")
    work()
    act.comment(source.id, "The lesson itself.")
    act.approve(remember(act, "Deploys are on Mondays.").id)
    look = f"cat {granted}/file; (: < /dev/tcp/127.0.0.1/{model.port}) || echo unreachable; mkdir -p a/b; chmod 0 a"
    model.script = [
        call("clarify", question="Which one?"),
        call("terminal", command=f"touch {tmp_path}/outside", outside_sandbox=True),
        call("terminal", command=look),
        "Done.",
    ]
    trial = tried(lesson(act, source, HELPFUL))

    sent = json.dumps(model.requests[0]["messages"])
    assert all(each in sent for each in ("Said beforehand.", "on Mondays", "Be brief.", "spec.txt", f"in {folder}."))
    assert "The lesson itself." not in sent
    offered = {tool["function"]["name"] for tool in model.requests[0]["tools"]}
    assert "terminal" in offered and not offered & {"cronjob", "kanban_create", "session_search"}
    answer, denial, seen = results(model.requests[-1])
    assert "Nobody" in answer and "Nobody" in denial and not (tmp_path / "outside").exists()
    assert DECOY not in seen and "unreachable" in seen
    assert (trial.planned, trial.counted, trial.verdict) == ({source.id: "source"}, [], "unclear")
    told = " ".join([*trial_wording.cautions(trial), *trial_wording.remarks(trial)])
    for part in ("No replay loaded", "asked for you 4 times", "the network", "1 later comment", "grants"):
        assert part in told


@pytest.mark.parametrize("kept_in", ["config", "dotenv"])
def test_the_real_homes_key_and_model_are_used_and_not_copied(home, kept_in):
    url = "http://127.0.0.1:9/v1"
    config_file.change(home, {"model.base_url": url, "model.api_key": KEY * (kept_in == "config")})
    if kept_in == "dotenv":
        keys.save(home, url, KEY)
    with temporary_homes.temporary(home) as inner:
        copied = config_file.Config({"model.base_url": url})
        assert keys.for_server(inner, copied, url) == KEY
        assert keys.Mask.of(inner, copied, "")(KEY) == keys.HIDDEN
        assert builtin.connect(ModelChoice("any", api_mode=BUILT_IN), inner, "").home == home


def test_the_real_home_stays_hidden_inside_a_toolchain_and_no_key_is_written(
    source, act, home, model, tried, tmp_path, tmp_path_factory, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("user")))
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))  # The sandbox shows this, and the home lies in it.
    model.key = KEY
    config_file.change(home, {"model.api_key": KEY})
    put(tmp_path / "shown", "visible")
    put(home.root / "private", DECOY)
    copies = []

    def script(request):
        copies.extend(path.read_text() for path in home.root.glob("trials/*/config.yaml"))
        return [call("terminal", command=f"cat {tmp_path}/shown {home.root}/private; {HELPFUL}"), "Done."]

    model.script = script
    assert tried(lesson(act, source, HELPFUL)).cards[0].after.passed
    [seen] = results(model.requests[-1])
    assert "visible" in seen and DECOY not in seen
    assert copies and KEY not in "".join(copies)


def test_runs_add_up_and_are_charged_to_the_day_until_its_budget_or_an_edit(source, act, store, home, model, tried):
    model.script = [costing(call("skills_list"), 0.25), costing("Done.", 0.25)]
    proposal = propose(act, "create", "unlock", source, content=DEPLOY.replace("deploy", "unlock"))
    tried(proposal)
    assert ["- unlock:" in each["messages"][1]["content"] for each in model.requests] == [False, False, True, True]
    assert spending.today(store).cost == cards.get(store, proposal.id).usage.cost == 1

    config_file.change(home, {"budget.daily": 2.4})
    trial = tried(proposal, runs=3)
    assert "Today's budget of $2.40 is spent" in trial.failure and spending.today(store).cost == 2.5
    assert sum(bool(replay.run) for replay in trial.replays) == 5 and len(trial.cards[0].after.runs) == 2
    assert trial_wording.verdict(store, trial) == ("Trial did not finish", None)

    seen = proposals.current(store, proposals.get(store, proposal.id))
    act.skills.rewrite(proposal.id, seen, seen.after["SKILL.md"].decode() + "More.\n")
    assert trial_wording.verdict(store, trials.find(store, proposal.id)) == ("Trial out of date", None)
    act.skills.start_trial(proposal.id)
    assert not trials.find(store, proposal.id).cards


def test_a_models_failure_is_not_counted_against_the_skill(source, act, model, tried):
    model.script = [refusal(401, "Incorrect API key")]
    trial = tried(lesson(act, source, HELPFUL))
    assert not trial.cards and "did not finish" in trial.failure and "key" in trial.failure


def test_a_pause_holds_it_between_steps(source, act, store, home, model, spawn):
    held = model.hold()
    model.script = [Say(calls=[("skills_list", {})], hold=held), "Done."]
    model.requests.clear()
    proposal = lesson(act, source, HELPFUL)
    trying = spawn("skills", "try", proposal.id, stdout=subprocess.DEVNULL)
    eventually(lambda: model.requests)
    act.pause()
    [state] = home.root.glob("trials/*/state.db")
    with closing(Store(Home(state.parent))) as inner:
        eventually(lambda: holds.is_paused(inner))
        held.set()
        eventually(lambda: cards.get(inner, 1).status is Status.READY)
    assert len(model.requests) == 1
    act.resume()
    assert trying.wait(30) == 0 and trials.find(store, proposal.id).cards[0].after.passed


@pytest.mark.parametrize("how", ["stop", "crash"])
def test_a_stop_or_a_crash_leaves_no_process_or_folder(source, act, store, home, model, spawn, how):
    model.script = [call("terminal", command="touch begun; sleep 600")]
    proposal = lesson(act, source, HELPFUL)
    trying = spawn("skills", "try", proposal.id, stderr=subprocess.DEVNULL)
    eventually(lambda: list(home.root.glob("trials/*/workspaces/copy/begun")))
    family = psutil.Process(trying.pid).children(recursive=True)
    [child] = [each for each in psutil.Process(trying.pid).children() if "agent.engine.trial_process" in each.cmdline()]
    if how == "stop":
        act.skills.stop_trial(proposal.id)
        assert trying.wait(30) == 1
    else:
        child.suspend()  # Or it would see its engine go, and clear up itself.
        trying.kill()
        child.kill()
        eventually(lambda: temporary_homes.sweep(home) or not os.listdir(home.root / temporary_homes.FOLDER))
    eventually(
        lambda: not os.listdir(home.root / temporary_homes.FOLDER) and not any(is_alive(each.pid) for each in family)
    )
    assert jobs.is_open(store, "trial", proposal.id) == (how != "stop")  # For the next engine.


def test_it_is_refused_without_a_sandbox(source, act, store, monkeypatch):
    proposal = lesson(act, source, HELPFUL)
    act.skills.start_trial(proposal.id)
    monkeypatch.setattr(platforms, "probe", lambda: "bubblewrap is not installed")
    job = jobs.take(store, jobs.next_due(store, None), "engine")
    main(str(store.home.root), str(job.id), job.engine)
    trial = trials.find(store, proposal.id)
    assert not trial.is_open and "bubblewrap is not installed" in trial.failure


def test_what_cannot_be_tried_is_refused(source, act, store):
    proposal = lesson(act, source, HELPFUL)
    with pytest.raises(BadInput, match="not a skill proposal"):
        act.skills.start_trial(source.id)
    cards.set_settings(store, source.id, RunSettings(backend="ssh"))
    act.skills.start_trial(proposal.id)
    assert "no other card" in trial_wording.verdict(store, trials.find(store, proposal.id))[0]
    cards.set_settings(store, source.id, RunSettings(backend="local"))
    with pytest.raises(BadInput, match="1 to 10"):
        act.skills.start_trial(proposal.id, runs=0)
    with pytest.raises(BadInput, match="Only a person"):
        Actions(store, Actor.AGENT).skills.start_trial(proposal.id)
    act.skills.start_trial(proposal.id)
    with pytest.raises(BadInput, match="already"):
        act.skills.start_trial(proposal.id)


def test_a_trial_is_exported_and_imported_and_goes_with_a_removed_card(source, act, store, model, tried, tmp_path):
    model.script = obedient
    proposal = lesson(act, source, HELPFUL)
    runs = [replay.run for replay in tried(proposal).replays]
    with closing(Store(Home(tmp_path / "other"))) as other:
        Actions(other).add("Here first")
        exported(store, tmp_path / "all.json")
        bring(other, tmp_path / "all.json")
        arrived = trials.find(other, proposal.id + 1)
    assert [(replay.card, replay.run) for replay in arrived.replays] == [(source.id + 1, run) for run in runs]
    deletion.remove(store, Actor.PERSON, source.id)
    assert trials.find(store, proposal.id).replays == []
