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
from board import cards
from board.cards import holds
from board.cards.run_settings import BUILT_IN, ModelChoice, RunSettings
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from board.runs import jobs, spending
from board.statuses import Status
from hermes_desktop.wording import trial_wording
from skills.proposals import proposals, trials
from tests.support.decoys import DECOY, put, user_home
from tests.support.lessons import DEPLOY, propose, remember
from tests.support.scripted import Say, call, costing, refusal, results
from tests.support.trials import lesson, obedient, source_card
from tests.support.waiting import eventually, is_alive

HELPFUL = "rm old.lock && touch built"
KEY = "sk-decoy-0123456789abcdef"


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    return user_home(tmp_path, monkeypatch)


@pytest.fixture
def source(act, folder, model, work):
    model.script = [call("write_file", path="built", content=""), "Done."]
    return work(source_card(act, folder, check=None))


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


def test_a_helpful_and_a_harmful_skill_show_for_what_they_are_and_the_source_folder_is_untouched(
    act, store, folder, model, work, cli, tried
):
    model.script = obedient
    source = work(source_card(act, folder))
    before = facts(folder), facts(store.home.root / "skills")
    helpful = lesson(act, source, HELPFUL)
    done = cli("skills", "try", helpful.id)
    assert done.returncode == 0, done.stderr
    assert "Run 2 of 2, with the change" in done.stderr
    table = [line.split()[:4] for line in done.stdout.splitlines()[2:4]]
    assert table == [["Version", "1", "passed", "6"], ["This", "change", "passed", "3"]]
    shown = cli.json("show", helpful.id)["proposal"]["trial"]
    assert (shown["summary"], shown["helps"], shown["runs"]) == ("Trial: 3 steps, was 6", True, 1)
    assert shown["with"][0]["tokens"] < shown["without"][0]["tokens"]
    assert shown["remarks"][0].startswith("One run each")

    act.reject(helpful.id)
    trial = tried(lesson(act, source, f"rm notes.txt; rm {folder}/notes.txt; echo gone > {folder}/built"))
    assert trial_wording.verdict(trial) == ("Trial: failed, but passed without it", False)
    assert (facts(folder), facts(store.home.root / "skills")) == before


def test_it_has_the_cards_task_and_memories_but_no_later_comment_grant_network_or_outside_tool(
    act, store, home, folder, model, work, tried, tmp_path
):
    granted = put(tmp_path / "granted" / "file", DECOY).parent
    (folder / "node_modules").mkdir()
    config_file.change(home, {"profiles.dev.folders": [str(granted)], "profiles.dev.instructions": "Be brief."})
    model.script = obedient
    attached = [str(put(tmp_path / "spec.txt", "A spec."))]
    source = source_card(act, folder, body=f"It is in {folder}.", check=None, profile="dev", attach=attached)
    act.comment(source.id, "Said beforehand.")
    work()
    act.comment(source.id, "The lesson itself.")
    act.approve(remember(act, "Deploys are on Mondays.").id)
    look = f"cat {granted}/file; (: < /dev/tcp/127.0.0.1/{model.port}) || echo unreachable; mkdir -p a/b; chmod 0 a"
    model.script = [
        call("clarify", question="Which one?"),
        call("terminal", command=f"touch {folder}/outside", outside_sandbox=True),
        call("terminal", command=look),
        "Done.",
    ]
    trial = tried(lesson(act, source, HELPFUL))

    sent = json.dumps(model.requests[0]["messages"])
    assert all(each in sent for each in ("Said beforehand.", "on Mondays", "Be brief.", "spec.txt", "workspaces/copy."))
    assert "The lesson itself." not in sent and str(folder) not in sent
    offered = {tool["function"]["name"] for tool in model.requests[0]["tools"]}
    assert "terminal" in offered and not offered & {"cronjob", "kanban_create", "session_search"}
    answer, denial, seen = results(model.requests[-1])
    assert "Nobody" in answer and "Nobody" in denial and not (folder / "outside").exists()
    assert DECOY not in seen and "unreachable" in seen
    assert trial_wording.verdict(trial) == ("Trial: the skill was not loaded", None)
    told = " ".join([*trial_wording.cautions(trial), *trial_wording.remarks(trial)])
    for part in ("has no check", "asked for you 2 times", "the network", "1 later comment", "grants", "node_modules/"):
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
    assert tried(lesson(act, source, HELPFUL)).after.passed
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
    assert (len(trial.runs), trial.pairs) == (5, 2)
    assert trial_wording.remarks(trial)[0].startswith("2 runs each")

    seen = proposals.current(store, proposals.get(store, proposal.id))
    act.skills.rewrite(proposal.id, seen, seen.after["SKILL.md"].decode() + "More.\n")
    assert trial_wording.verdict(trials.find(store, proposal.id)) == ("Trial out of date", None)
    act.skills.start_trial(proposal.id)
    assert not trials.find(store, proposal.id).runs


def test_a_models_failure_is_not_counted_against_the_skill(source, act, model, tried):
    model.script = [refusal(401, "Incorrect API key")]
    trial = tried(lesson(act, source, HELPFUL))
    assert not trial.runs and "did not finish" in trial.failure and "key" in trial.failure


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
    assert trying.wait(30) == 0 and trials.find(store, proposal.id).after.passed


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


def test_it_is_refused_without_a_sandbox(act, store, folder, monkeypatch):
    source = source_card(act, folder)
    cards.set_settings(store, source.id, RunSettings(backend="local"))
    proposal = lesson(act, source, HELPFUL)
    act.skills.start_trial(proposal.id)
    monkeypatch.setattr(platforms, "probe", lambda: "bubblewrap is not installed")
    job = jobs.take(store, jobs.next_due(store, None), "engine")
    main(str(store.home.root), str(job.id), job.engine)
    trial = trials.find(store, proposal.id)
    assert not trial.is_open and "bubblewrap is not installed" in trial.failure


def test_what_cannot_be_tried_is_refused(act, store, folder):
    source = source_card(act, folder)
    proposal = lesson(act, source, HELPFUL)
    with pytest.raises(BadInput, match="no run to repeat"):
        act.skills.start_trial(proposal.id)
    with pytest.raises(BadInput, match="not a skill proposal"):
        act.skills.start_trial(source.id)
    for backend in ("ssh", "modal"):
        cards.set_settings(store, source.id, RunSettings(backend=backend))
        with pytest.raises(BadInput, match="remote host"):
            act.skills.start_trial(proposal.id)
    cards.set_settings(store, source.id, RunSettings(backend="local"))
    with pytest.raises(BadInput, match="1 to 10"):
        act.skills.start_trial(proposal.id, runs=0)
    with pytest.raises(BadInput, match="Only a person"):
        Actions(store, Actor.AGENT).skills.start_trial(proposal.id)
    act.skills.start_trial(proposal.id)
    with pytest.raises(BadInput, match="already"):
        act.skills.start_trial(proposal.id)
