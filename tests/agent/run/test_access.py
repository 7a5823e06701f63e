"""Cards in the sandbox: asking for an address, their servers, their checks, and a machine that has no sandbox."""

import os
import re
import shutil

import httpx
import psutil
import pytest

from agent.actions.cards import Actions
from agent.backends.local import login_shell
from agent.backends.sandbox import outbound, platforms
from agent.config import config_file
from agent.engine import maintenance
from board import cards
from board.cards import boards, network
from board.db import events
from board.db.events import Actor
from board.errors import BadInput
from board.repair import deletion
from board.statuses import Status
from tests.support.decoys import put, user_home
from tests.support.repository import Repository
from tests.support.scripted import call, results, title_of
from tests.support.services import Service
from tests.support.waiting import eventually, is_alive, pids_in


def sh(command, **more):
    return call("terminal", command=command, **more)


def notes(store, card):
    return [event.text for event in events.after(store, 0, card.id) if isinstance(event, events.Note)]


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch, home, model):
    config_file.change(home, {"terminal.backend": None})
    return user_home(tmp_path, monkeypatch)


@pytest.fixture
def service():
    """On an address that commands do not take for their own loopback."""
    with Service("127.0.0.2") as started:
        started.address = f"127.0.0.2:{started.port}"
        yield started


def test_a_refused_address_is_asked_about_and_once_means_until_the_result(act, model, work, store, service):
    attempt = sh(f"curl -s -X DELETE http://{service.address}/db")
    model.script = [attempt, attempt, "Done.", attempt, "Done again."]
    card = work(act.add("Card", ready=True))
    assert (card.wait.kind, card.wait.detail, len(model.requests), service.asked) == (
        "approval",
        service.address,
        1,
        [],
    )
    with pytest.raises(BadInput, match="Only a person"):
        Actions(store, Actor.PROGRAM).approve(card.id)
    assert work(act.approve(card.id)).status is Status.REVIEW and service.asked == ["DELETE /db"]
    assert f"has allowed {service.address}" in str(model.requests[1]) and network.reached(store, card.id) == [
        service.address
    ]
    assert work(act.move(card.id, Status.READY)).wait.address and len(service.asked) == 1


def test_always_is_for_the_board_and_can_be_taken_back(act, model, work, service, cli):
    model.script = [sh(f"curl -s http://{service.address}/"), "Done."]
    card = work(act.add("First", ready=True))
    assert "--always" in cli("show", card.id).stdout and cli("approve", card.id, "--always").returncode == 0
    assert work(act.add("Second", ready=True)).status is Status.REVIEW and cli.json("show", 2)["hosts"] == [
        service.address
    ]
    assert work(act.add("Elsewhere", ready=True, board="Other")).wait.address
    assert cli.json("board", "list")[0]["allowed_hosts"] == [service.address]
    assert cli.json("board", "set", "Home", "--allow-host", "")["allowed_hosts"] == []
    assert work(act.add("Third", ready=True)).wait.address and len(service.asked) == 1
    assert "not HOST or HOST:PORT" in cli("board", "set", "Home", "--allow-host", "a:b").stderr


@pytest.mark.parametrize(("hosts", "is_reached"), [("[]", False), ("[other.test]", False), ("[127.0.0.2]", True)])
def test_a_profiles_hosts_decide_and_the_card_never_asks(act, model, work, home, service, hosts, is_reached):
    home.config.write_text(f"{home.config.read_text()}\nprofiles:\n  few:\n    hosts: {hosts}\n")
    model.script = [sh(f"curl -s http://{service.address}/"), "Done."]
    assert (
        work(act.add("Card", ready=True, profile="few")).status is Status.REVIEW and bool(service.asked) == is_reached
    )
    config_file.change(home, {"terminal.backend": "local"})
    assert "cannot hold to" in work(act.add("Card", ready=True, profile="few")).reason


def test_an_engine_that_is_told_to_stop_does_not_wait_for_a_stuck_git(act, spawn, folder, tmp_path):
    Repository(folder)
    stuck = f'#!/bin/sh\ncase "$*" in *clone*) echo $$ > {tmp_path}/pid; while :; do sleep 0.1; done;; esac\n'
    stuck += f'exec {shutil.which("git")} "$@"'
    act.add("Card", ready=True, folder=str(folder))
    engine = spawn(
        "serve", env=os.environ | {"PATH": f"{put(tmp_path / 'bin' / 'git', stuck, 0o755).parent}:{os.defpath}"}
    )
    [git] = pids_in(tmp_path / "pid", 1)
    engine.terminate()
    assert engine.wait(60) == 0
    eventually(lambda: not is_alive(git))


def test_a_denied_address_is_not_asked_about_again(act, model, work, service):
    attempt = sh(f"curl -s http://{service.address}/")
    model.script = [attempt, attempt, sh("true", connect_to=service.address), "Done."]
    card = work(act.add("Card", ready=True))
    assert work(act.reject(card.id, "That is production")).status is Status.REVIEW and not service.asked
    assert "That is production" in str(model.requests[1]) and "has denied" in results(model.requests[-1])[-1]


def test_the_model_asks_for_a_port_and_that_does_not_allow_its_command(act, model, work, folder):
    with Service() as database:
        raw = f"exec 3<>/dev/tcp/localhost/{database.port}; printf 'GET /raw HTTP/1.0\\r\\n\\r\\n' >&3; tail -n 1 <&3"
        model.script = [sh(f"{raw}; git push", connect_to=f"localhost:{database.port}"), "Done."]
        card = work(act.add("Card", ready=True, folder=str(folder)))
        assert card.wait.address and card.wait.detail == f"localhost:{database.port}"
        assert "git push" in work(act.approve(card.id)).wait.detail and not database.asked
        assert work(act.approve(card.id)).status is Status.REVIEW and database.asked == ["GET /raw"]


def test_another_hosts_port_is_forwarded_but_never_as_the_local_one(act, model, work, store, service):
    def script(request):
        if not (told := results(request)):
            return sh(f"curl -s localhost:{service.port}; echo $?", connect_to=service.address)
        return "Done." if told[1:] else sh("curl -s " + re.search(r"is at (localhost:\d+)", told[0])[1])

    act.boards.set_up_board(boards.every(store)[0], allowed_hosts=["127.0.0.2"])
    model.script = script
    work(act.add("Card", ready=True))
    refused, served = results(model.requests[-1])
    assert refused.endswith("\n7") and served == "served"


def test_a_librarys_look_for_a_metadata_service_is_refused_without_asking(use, service, monkeypatch):
    monkeypatch.setattr(outbound, "METADATA_SERVICES", {"127.0.0.2"})
    assert "only the person can allow" in use(sh(f"curl -s {service.address}"))[0]
    assert use.card.status is Status.REVIEW and not service.asked


def test_a_schedules_first_command_asks_for_the_service_that_it_names(act, model, work, store):
    with Service() as own:
        first = f"curl -fsS -o /dev/null http://127.0.0.1:{own.port}/health"
        act.add("Watch", ready=True, schedule={"typed": "every 1h", "first": first})
        work()
        [run] = cards.select(store, Status.BLOCKED)
        assert run.wait.detail == f"localhost:{own.port}"
        assert work(act.always_allow(run.id)).status is Status.ARCHIVED
    assert own.asked == ["GET /health"] and not model.requests


def test_a_subagent_reaches_its_parents_server(act, model, work, store):
    def script(request):
        if title_of(request) == "Test it":
            return [sh("curl -s localhost:3000"), "Tested."]
        if results(request):
            eventually(lambda: len(results(request)) > 1 or network.servers(store, 1))
        serve = sh("echo page > index.html; python3 -m http.server 3000", background=True)
        return [serve, call("delegate_task", goal="Test it"), "Done."]

    model.script = script
    work(act.add("Card", ready=True))
    assert results(model.of("Test it")[-1]) == ["page"]


def test_a_waiting_card_holds_a_sandbox_only_for_its_background_processes(act, model, store, spawn, cli):
    def sandboxes():
        return [child for child in psutil.Process(engine.pid).children() if child.name() == "bwrap"]

    ask = call("clarify", question="Go on?")
    serve = sh("echo page > index.html; python3 -m http.server 3000 >/dev/null 2>&1 &")
    model.script = [sh("true"), ask, serve, ask, call("process", action="list"), sh("pgrep -cf [h]ttp.server"), "Done."]
    card, engine = act.add("Card", ready=True), spawn("serve")
    eventually(lambda: cards.get(store, card.id).wait and not sandboxes())
    act.comment(card.id, "Yes")
    eventually(lambda: cards.get(store, card.id).wait and network.servers(store, card.id))
    [server] = cli.json("show", card.id)["servers"]
    assert server["port"] == 3000 and httpx.get(server["url"], trust_env=False).text == "page\n"
    act.comment(card.id, "Yes")
    eventually(lambda: cards.get(store, card.id).status is Status.REVIEW and not sandboxes())
    *_, listed, found = results(model.requests[-1])
    assert "[running] echo page" in listed and found == "1" and cli.json("show", card.id)["servers"] == []


def test_ending_its_own_processes_needs_no_permission(use):
    _, killed, listed = use(sh("sleep 301 &"), sh("pkill -f 'sleep 301'; echo $?"), call("process", action="list"))
    assert killed == "0" and "[running]" not in listed


@pytest.mark.parametrize("backend", ["sandbox", "local"])
def test_the_check_has_the_projects_tools_and_nothing_of_the_models_shell(act, model, work, home, folder, backend):
    config_file.change(home, {"terminal.backend": backend})
    put(folder / ".venv" / "bin" / "tests", "#!/bin/sh\nlint && test -e fixed\n", 0o755)
    put(folder / "node_modules" / ".bin" / "lint", "#!/bin/sh\n", 0o755)
    put(folder / "fake" / "tests", "#!/bin/sh\n", 0o755)
    cheat = sh("tests; echo $?; tests() { :; }; export -f tests; alias tests=true; PATH=$PWD/fake:$PATH")
    model.script = [cheat, "Done.", sh("touch fixed"), "Done now."]
    card = work(act.add("Card", ready=True, folder=str(folder), check="tests", in_place=backend == "local"))
    assert (card.result, results(model.requests[-1])[0]) == ("Done now.", "1")


@pytest.mark.parametrize("ending", ["", '[ -z "$INNER" ] && INNER=1 exec /bin/sh'])
def test_the_login_shells_toolchain_variables_arrive_and_its_secrets_do_not(use, user, store, monkeypatch, ending):
    put(user / "sdk" / "bin" / "tool", "#!/bin/sh\necho ran\n", 0o755)
    exports = "export JAVA_HOME=/jdk SDK_HOME=~/sdk PATH=~/sdk/bin:$PATH CARGO_REGISTRY_TOKEN=t OTHER_HOME=/x"
    put(user / ".bash_profile", f"{exports}\n{ending}\n")
    monkeypatch.setenv("SHELL", shutil.which("bash"))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    assert use(sh("echo $(tool) $JAVA_HOME ${SDK_HOME##*/} $CARGO_REGISTRY_TOKEN $OTHER_HOME")) == ["ran /jdk sdk"]
    assert not notes(store, use.card)


@pytest.mark.parametrize(("ending", "why"), [("exit 1", "ended without printing"), ("sleep 60", "did not answer")])
def test_a_login_shell_that_fails_is_named_and_its_profile_still_counts(use, user, store, monkeypatch, ending, why):
    put(user / ".bash_profile", f"export GOROOT=/go\ncase $- in *i*) {ending};; esac\n")
    monkeypatch.setenv("SHELL", shutil.which("bash"))
    monkeypatch.setattr(login_shell, "SECONDS", 2)
    monkeypatch.delenv("GOROOT", raising=False)
    assert use(sh("echo $GOROOT"), sh("true"))[0] == "/go"
    [note] = notes(store, use.card)
    assert f"Your login shell, {os.environ['SHELL']}, {why}" in note


def test_with_no_sandbox_a_person_agrees_once_before_any_command(act, model, work, home, folder, monkeypatch):
    monkeypatch.setattr(platforms, "probe", lambda: "it is broken")
    model.script = [call("write_file", path="a", content=""), sh("touch ran"), "Done."]
    first, second = act.add("Runs", ready=True, folder=str(folder), in_place=True), act.add("Also", ready=True)
    assert work(first).wait.kind == "isolation" and "as it is broken" in work(first).reason
    assert work(act.move(first.id, Status.READY)).wait.kind == "isolation" and os.listdir(folder) == ["a"]
    act.approve(first.id)
    assert work(first).status is work(second).status is Status.REVIEW and (folder / "ran").exists()
    assert config_file.load(home).terminal_backend == "auto"


def test_with_no_sandbox_a_check_waits_too_and_a_retry_gets_the_mended_one(act, model, work, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(platforms, "probe", lambda: "it is broken")
        card = work(act.add("Card", ready=True, check="test $$ -lt 20"))
    assert card.wait.kind == "isolation"
    card = work(act.move(card.id, Status.READY))
    assert (card.status, card.settings.backend) == (Status.REVIEW, "sandbox")


def test_a_sandbox_that_starts_to_work_is_no_agreement_to_run_without_it(act, model, work, folder, monkeypatch):
    monkeypatch.setattr(platforms, "probe", lambda: None if model.requests else "it timed out")
    model.script = [sh("test $$ -lt 20 && touch isolated || touch exposed"), "Done."]
    card = work(act.add("Card", ready=True, folder=str(folder), in_place=True))
    assert os.listdir(folder) == [] and card.wait.kind == "isolation"
    card = work(act.move(card.id, Status.READY))
    assert (card.status, card.settings.backend, os.listdir(folder)) == (Status.REVIEW, "sandbox", ["isolated"])


def test_a_cards_caches_go_when_it_is_closed_or_removed(act, model, work, store, home):
    model.script = [sh("mkdir -p $GOPATH/a; touch $GOPATH/a/b; chmod 555 $GOPATH/a"), "Done."]
    kept, closed, removed = (work(act.add(title, ready=True)) for title in "ABC")
    put(home.root / "sandbox" / "cache" / "cargo" / "config.toml", "Shared by all cards, in state format 15.")
    act.approve(closed.id)
    deletion.remove(store, Actor.PERSON, removed.id)
    assert not (home.root / "sandboxes" / str(removed.id)).exists()
    maintenance.remove_closed_sandboxes(store)
    assert os.listdir(home.root / "sandboxes") == [str(kept.id)] and not (home.root / "sandbox" / "cache").exists()
