"""What was learned, as the model meets it."""

import json

import pytest

from agent.config import config_file
from board.cards import boards
from board.statuses import Status
from skills import memory
from skills.library import track_record
from tests.support.lessons import DEPLOY, open_proposals, patch, put_skill, remember
from tests.support.scripted import Say, by_title, call, results


def test_no_other_cards_prompt_holds_a_lesson_until_it_is_approved(act, store, model, work):
    put_skill(store.home)
    teach = [patch("30 seconds", "for the zeppelin"), call("memory", content="Owns a zeppelin"), "Done."]
    looks = [("kanban_list", {}), ("skill_view", {"name": "deploy"}), ("skills_list", {"query": "deploy"})]
    looks += [("kanban_show", {"task_id": each}) for each in (1, 2, 3)]
    looks += [("session_search", {"query": each}) for each in ("Owns", "Wait", "Teach")]
    model.script = by_title({"Teach": teach, "Look": [Say(calls=looks), "Done."]})
    work(act.add("Teach", ready=True))
    work(act.add("Look", ready=True))
    assert len(open_proposals(store)) == 2 and "zeppelin" not in json.dumps(model.of("Look"))
    for each in open_proposals(store):
        act.approve(each.id)
    work(act.add("Look", ready=True))
    assert "Owns a zeppelin" in model.of("Look")[-2]["messages"][1]["content"]
    assert "for the zeppelin" in results(model.of("Look")[-1])[1]


def test_a_memory_approved_or_withdrawn_mid_run_reaches_the_next_request_with_the_prefix_unchanged(
    act, store, model, work
):
    act.skills.change_memory(memory.USER, None, "Prefers npm")
    proposal = remember(act, "Prefers pnpm", "replace", old_text="npm")

    def script(request):
        if len(model.requests) == 2:
            act.approve(proposal.id)
            store.close()
        return [
            *(call("todo", todos=[{"content": str(number), "status": "completed"}]) for number in range(3)),
            "Done.",
        ]

    model.script = script
    work(act.add("Work", ready=True))
    _, before, after, last = model.requests
    assert "pnpm" not in json.dumps(before) and after["tools"] == before["tools"]
    assert after["messages"][: len(before["messages"])] == before["messages"]
    told = after["messages"][-1]["content"]
    assert "no more:\n- Prefers npm" in told and "new memories:\n- Prefers pnpm" in told
    assert json.dumps(last).count("Prefers pnpm") == 1


def test_a_boards_memory_stays_on_that_board(act, store, model, work):
    act.approve(remember(act, "Amounts are in cents", target="board", source=act.add("Source", board="Billing")).id)
    assert memory.entries(store.home, memory.of_board(boards.named(store, "Billing").id))
    for board in ("Billing", "Home"):
        work(act.add("Work", ready=True, board=board))
    assert ["in cents" in json.dumps(each) for each in model.requests] == [True, False]


@pytest.mark.parametrize(("window", "most"), [(200_000, 12_000), (8192, 2000)])
def test_a_thousand_skills_cost_little_and_the_matching_one_is_named(act, store, model, work, window, most):
    config_file.change(store.home, {"model.context_length": window})
    store.home.folder("skills")
    title = "Rotate the TLS certificates of the service"
    work(act.add(title, ready=True))
    for number in range(999):
        put_skill(
            store.home, f"skill-{number}", DEPLOY.replace("billing service.", f"service {number}. " + "Word. " * 60)
        )
    put_skill(store.home, "zz-renew", DEPLOY.replace("deploying the billing service", "rotating a TLS certificate"))
    model.script = [call("skills_list", query="service 737"), "Done."]
    work(act.add(title, ready=True))
    print(f"1,000 skills add {len(model.bodies[1]) - len(model.bodies[0]):,} bytes in a window of {window:,}.")
    assert len(model.bodies[1]) - len(model.bodies[0]) <= most and b"zz-renew" in model.bodies[1]
    assert results(model.requests[-1])[0].startswith("- skill-737:")


def test_a_skill_is_loaded_then_its_files_and_its_script_runs(act, store, model, work):
    folder = put_skill(store.home, text=DEPLOY + "Run ${HERMES_SKILL_DIR}/scripts/go.sh").parent
    (folder / "scripts").mkdir()
    (folder / "scripts/go.sh").write_text("echo it ran")
    views = [call("skill_view", name="deploy", file_path=each) for each in ("", "scripts/go.sh", "../../state.db")]
    model.script = [*views, call("terminal", command=f"sh {folder}/scripts/go.sh"), "Done."]
    card = work(act.add("Ship", ready=True))
    assert "Build the image" not in json.dumps(model.requests[0]) and "billing service" in json.dumps(model.requests[0])
    skill, script, outside, ran = results(model.requests[-1])
    assert f"Run {folder}/scripts/go.sh" in skill and (script, ran) == ("echo it ran", "it ran")
    assert "has no file" in outside and track_record.used_by(store, card.id) == [("deploy", 1)]


def test_a_pinned_skill_is_there_from_the_start(act, store, model, work):
    put_skill(store.home)
    card = work(act.add("Ship", ready=True, skills=["Deploy"]))
    assert "Build the image" in json.dumps(model.requests[0]) and track_record.used_by(store, card.id) == [
        ("deploy", 1)
    ]


def test_a_skill_that_is_off_is_neither_offered_nor_loaded(act, store, model, work):
    put_skill(store.home)
    pinning = act.add("Pins it", skills=["deploy"])
    act.skills.mark("deploy", enabled=False)
    model.script = [call("skill_view", name="deploy"), "Done."]
    work(act.add("Ship", ready=True))
    assert "billing" not in json.dumps(model.requests) and "turned off" in results(model.requests[-1])[0]
    assert "pinned skill deploy" in work(act.move(pinning.id, Status.READY)).reason


def test_a_known_secret_does_not_enter_a_proposal(act, store, model, work, monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", "made-up-0123456789")
    model.script = [call("memory", content="The shop takes made-up-0123456789"), "Done."]
    work(act.add("Shop", ready=True))
    assert open_proposals(store)[0].title == "The shop takes [secret]"
