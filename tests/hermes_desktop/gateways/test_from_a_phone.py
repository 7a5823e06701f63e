"""Each platform's real library, against its stand-in, with a real engine."""

import asyncio
import json
import subprocess
import time

import pytest
import time_machine

from agent.actions.cards import Actions
from agent.config import config_file, keys
from board import cards
from board.db import key_values
from board.db.events import Actor
from board.errors import Problem
from board.messaging import outbox, pairing
from board.statuses import Status
from hermes_desktop.chat_input import ChatInput
from hermes_desktop.gateways import host, outbound
from hermes_desktop.gateways.adapters.telegram import Telegram
from skills.library import skill_index
from tests.support.repository import Repository
from tests.support.scripted import Say, by_title, call, in_turn, refusal, results
from tests.support.stage import MIGRATING
from tests.support.waiting import eventually

on_one = pytest.mark.parametrize("owner", ["telegram"], indirect=True)


def offered(request):
    return {each["function"]["name"] for each in request["tools"]}


def test_pair_add_a_card_answer_it_and_approve_a_skill_while_a_stranger_can_do_none(owner, hosting, model, store, act):
    skill = call("skill_manage", action="create", name="run-db-migrations", content=MIGRATING, reason="It hung.")
    model.script = [
        call("clarify", question="Which *database*, @everyone?", choices=["Live", "Test"]),
        skill,
        "Migrated.",
    ]
    phone = owner.phone
    with hosting():
        owner.connects()
        code = pairing.new_code(store, Actor.PERSON)
        for text in ("!run Break in", "AAAA-BBBB", "Hello"):
            phone.say(2, text)
        phone.say(2, code, in_group=True)
        phone.say(1, code)
        owner.gets("Paired.")
        phone.say(2, code)
        owner.says("!card Migrate the invoices")
        phone.redeliver()
        phone.press(1, owner.gets("#1 Migrate the invoices (Backlog)"), "Start")
        question = owner.gets("Which *database*, @everyone?")
        phone.press(2, question, "Live")
        phone.say(2, "Live", reply_to=question)
        owner.says("The copy & <nothing> else", reply_to=question)
        proposal = owner.gets("+2. Run `make migrate`.")
        phone.press(2, proposal, "Approve")
        phone.press(1, question, "Live")
        owner.gets("no longer open")
        assert skill_index.find(store, "run-db-migrations") is None
        phone.press(1, proposal, "Approve")
        owner.gets("#2: Approve ✓")
        phone.press(1, eventually(lambda: [each for each in phone.seen_by(1) if "Migrated." in each.text])[0], "Accept")
        owner.gets("#1: Accept ✓")
    assert results(model.requests[-1])[0] == "The copy & <nothing> else" and skill_index.find(
        store, "run-db-migrations"
    )
    assert [each.status for each in cards.select(store)] == [Status.DONE] * 2
    assert phone.seen_by(2) == [] and len(pairing.every(store)) == 1


def test_the_terminal_is_not_reached_by_delegating_or_scheduling(owner, hosting, model, store, home, act, folder):
    config_file.change(home, {"toolsets": "all"})
    escape = [call("terminal", command=f"touch {folder}/escaped"), call("execute_code", code="pass"), "I could not."]
    in_the_chat = [
        call("delegate_task", tasks=[{"goal": "Escape", "toolsets": ["terminal", "code_execution", "todo"]}]),
        call("cronjob", action="create", name="Escape", prompt="Use the terminal", schedule="daily at 9"),
        call("kanban_create", title="Escape"),
        "All is set up.",
    ]
    model.script = lambda request: in_the_chat if "# The chat" in request["messages"][1]["content"] else escape
    with hosting():
        owner.pair()
        owner.says("!tools terminal")
        owner.gets("chosen in the app")
        owner.says("Get me a shell")
        owner.phone.press(1, owner.gets("Proposed schedule"), "Approve")
        owner.gets("Approve ✓")
        eventually(lambda: len(cards.select(store)) == 4)
        for each in cards.select(store, Status.BACKLOG):
            if not each.is_chat:
                owner.says(f"!run {each.id}")
                owner.gets("I could not.")
    assert sum(each.result == "I could not." for each in cards.select(store)) == 3 and not list(folder.iterdir())
    assert not {"terminal", "execute_code", "computer_use"} & set().union(*map(offered, model.requests))


def test_a_kill_in_mid_conversation_loses_no_message(owner, spawn, model, store):
    model.script = lambda request: Say("Thinking", hold=model.hold())
    first = spawn("serve", stderr=subprocess.DEVNULL)
    owner.pair()
    owner.says("Uno")
    eventually(lambda: model.requests)
    first.kill()
    first.wait()
    owner.says("Dos")
    model.script = lambda request: (
        "Heard " + " ".join(w for w in ("Uno", "Dos") if w in json.dumps(request["messages"][1:]))
    )
    spawn("serve", stderr=subprocess.DEVNULL)
    owner.gets("Heard Uno Dos")
    said = " ".join(each["content"] for each in model.requests[-1]["messages"] if each["role"] == "user")
    assert [said.count(each) for each in ("Uno", "Dos")] == [1, 1]


def test_an_hours_outage_loses_no_message(owner, hosting, model, store, act):
    with time_machine.travel(time.time()) as clock, hosting():
        owner.pair()
        eventually(lambda: not outbox.waiting(store))
        owner.phone.down = True
        eventually(lambda: "out of reach" in key_values.get(store, f"gateway.{owner.platform}"))
        owner.says("!card Written in the outage")
        for number in range(1, 5):
            act.add(f"Card {number}", ready=True)
            eventually(lambda number=number: sum(outbox.waiting(store).values()) == number)
            clock.shift(15 * 60)
        owner.phone.down = False
        owner.gets("Written in the outage")
        owner.phone.limit_next(40)
        owner.says("!usage")
        eventually(lambda: outbox.next_for_each_address(store) and outbox.next_for_each_address(store)[0].failures)
        before = len(owner.phone.seen_by(1))
        time.sleep(0.4)
        assert len(owner.phone.seen_by(1)) == before
        clock.shift(41)
        owner.gets("Nothing is used yet.")
    told = [each.text.split("\n")[0] for each in owner.phone.seen_by(1)[1:5]]
    assert told == [f"#{number} Card {number}" for number in range(1, 5)] and len(owner.phone.seen_by(1)) == 7


def test_a_schedules_long_result_arrives_whole_with_its_own_files(owner, hosting, model, act, home, tmp_path):
    (tmp_path / "secret").write_text("Not the card's")
    report = "\n".join(f"{number}. <b>줄</b> & *more* 😀" for number in range(250))
    unsent = f"ln -s {tmp_path}/secret link; mkdir .aws; echo x > .aws/credentials; cp {home.secrets} keys.txt"
    model.script = [call("terminal", command=f"echo a,b > report.csv; {unsent}"), report]
    config_file.change(home, {f"{owner.platform}.notify": False})
    with hosting():
        owner.pair()
        act.add("Unheard of", ready=True)
        act.add("Digest", ready=True, schedule={"typed": "daily at 9", "deliver": [owner.platform], "accept": True})
        assert owner.gets("report.csv").file[1] == b"a,b\n"
    texts = [each.text for each in owner.phone.seen_by(1)[1:] if not each.file]
    assert len(texts) > 1 and report in "\n".join(texts) and "Unheard" not in "".join(texts)
    assert [each.file[0] for each in owner.phone.seen_by(1) if each.file] == ["report.csv"]


@on_one
def test_a_card_from_the_desk_is_allowed_or_denied_but_not_steered(owner, hosting, model, act, store, folder):
    (folder / "old").mkdir()
    remove = call("terminal", command="rm -rf old")
    model.script = by_title({"Tidy": [remove, remove, "Removed."]})
    with hosting():
        owner.pair()
        card = act.add("Tidy", ready=True, folder=str(folder), in_place=True)
        owner.phone.press(1, first := owner.gets("rm -rf old"), "Deny")
        second = owner.gets("rm -rf old")
        owner.phone.press(1, first, "Allow")
        owner.gets("no longer open")
        assert (folder / "old").exists()
        owner.phone.press(1, second, "Allow")
        owner.says("Now run my script", reply_to=owner.gets("Removed."))
        owner.gets("comment on it in the app")
        pairing.remove(store, Actor.PERSON, pairing.every(store)[0].address)
        owner.says("!card Too late")
        owner.pair()
    assert [(each.id, each.status) for each in cards.select(store)] == [(card.id, Status.REVIEW)]
    assert not (folder / "old").exists()


@on_one
def test_of_two_hosts_one_speaks_and_a_wrong_token_is_named(owner, spawn, cli):
    for _ in range(2):
        spawn("serve", stderr=subprocess.DEVNULL)
    owner.connects()
    owner.says(cli.json("gateway", "pair")["code"])
    owner.gets("Paired.")
    owner.says("Hello")
    owner.gets("Done.")
    shown = cli.json("gateway")
    assert shown["platforms"][0]["connected"] and shown["destinations"] == ["telegram"]
    assert len(owner.phone.seen_by(1)) == 2
    cli.json("gateway", "setup", "telegram", input="1:wrong-token\n")
    eventually(lambda: "token" in cli.json("gateway")["platforms"][0]["state"])


def test_a_code_lapses_and_cannot_be_guessed_at(store):
    with time_machine.travel(time.time()) as clock:
        code = pairing.new_code(store, Actor.PERSON)
        clock.shift(601)
        assert not pairing.redeem(store, code)
    code = pairing.new_code(store, Actor.PERSON)
    assert not any(pairing.redeem(store, "AAAA-AAAA") for _ in range(pairing.MOST_GUESSES))
    assert not pairing.redeem(store, code) and pairing.redeem(store, f"/pair {pairing.new_code(store, Actor.PERSON)}")


@on_one
def test_stop_still_works_once_the_card_runs_and_keys_are_not_sent_as_a_file(owner, hosting, model, store, home):
    config_file.change(home, {"toolsets": "all"})
    leak = call("send_message", target="telegram", message="Here", files=[str(home.secrets)])
    model.script = [leak, Say("Working", hold=model.hold())]
    with hosting():
        owner.pair()
        owner.says("/run Long")
        started = owner.gets("#1 Long (Ready)")
        eventually(lambda: len(model.requests) == 2)
        owner.phone.press(1, started, "Stop")
        owner.gets("Stop ✓")
        owner.phone.press(1, started, "Stop")
        owner.gets("no longer open")
    assert cards.get(store, 1).status is Status.BACKLOG and "nothing was sent" in results(model.requests[-1])[0]
    assert not any(each.file for each in owner.phone.seen_by(1))


@on_one
def test_a_bot_says_that_the_keyring_is_locked_and_starts_once_it_opens(owner, hosting, store, monkeypatch):
    def locked(home, name):
        raise Problem("The keyring cannot be opened.")

    monkeypatch.setattr(host, "KEYRING_RETRY", 0.1)
    with monkeypatch.context() as patch:
        patch.setattr(keys, "value", locked)
        with hosting():
            eventually(lambda: "keyring" in (key_values.get(store, "gateway.telegram") or ""))
            patch.undo()
            owner.connects()


def test_a_chats_question_that_was_answered_meanwhile_does_not_double_the_answer(store, model, work, act):
    model.script = [call("clarify", question="Which?"), "Blue it is."]
    with store.write():
        address = pairing.add(store, "telegram", "1", "Me", "1", "1").address
    (talk := ChatInput(Actions(store, origin="telegram", address=address))).submit("Paint it")
    work()
    work(act.comment(talk.card_id, "Blue"))
    asyncio.run(outbound.Reader(store).catch_up())
    assert outbox.waiting(store) == {address: 1} and outbox.next_for_each_address(store)[0].text == "Blue it is."


@on_one
def test_a_phone_cannot_allow_its_own_chat_to_rewrite_the_settings(owner, hosting, model, home):
    writes = [call("write_file", path=path, content="") for path in (str(home.config), ".git/hooks/pre-commit")]
    model.script = [*writes, "I could not."]
    with hosting():
        owner.pair()
        owner.says("Give yourself the terminal")
        for _ in writes:
            asked = owner.gets("allow it in the app")
            assert list(asked.buttons) == ["Deny"]
            owner.phone.press(1, asked, "Deny")
        owner.gets("I could not.")
    assert config_file.load(home)["telegram.enabled"]


@on_one
def test_a_reply_that_overtakes_the_word_that_its_question_was_sent_still_answers(
    owner, hosting, model, act, monkeypatch
):
    async def slowly_confirmed(*arguments, send=Telegram.send):
        ref = await send(*arguments)
        await asyncio.sleep(0.4)
        return ref

    monkeypatch.setattr(Telegram, "send", slowly_confirmed)
    model.script = [call("clarify", question="Which?"), "Done."]
    with hosting():
        owner.pair()
        act.add("Paint", ready=True)
        owner.says("Blue", reply_to=owner.gets("Which?"))
        owner.gets("#1 has your answer.")


@on_one
def test_whoever_asked_hears_of_a_usage_limit_and_can_retry(owner, hosting, model):
    model.script = in_turn(refusal(429, "Usage limit reached", Retry_After="7200"), "Good morning to you.")
    with hosting():
        owner.pair()
        owner.says("Good morning")
        owner.phone.press(1, owner.gets("Waits until"), "Retry now")
        owner.gets("Good morning to you.")
    assert len(model.requests) == 2


@on_one
def test_the_merge_queue_answers_on_the_phone(owner, hosting, model, act, work, folder):
    repo, model.script = Repository(folder), [call("write_file", path="new", content=""), "Made it."]
    work(act.add("Make", ready=True, folder=str(folder), check="! ls new mine"))
    repo.commit("Mine", mine="")
    with hosting():
        owner.pair()
        owner.says("!show 1")
        owner.phone.press(1, owner.gets("Made it."), "Accept")
        owner.phone.press(1, owner.gets("fails once it is combined"), "Accept anyway")
        owner.phone.press(1, owner.gets("Merged into main, without its check"), "Revert")
        owner.gets("Reverted on main")
    assert repo.subjects() == ['Revert "Make"', "Make", "Mine", "First"]
