import os

import pytest

from tests.support.lessons import DEPLOY, propose, put_skill, remember


@pytest.fixture
def deploy(store):
    return put_skill(store.home)


def test_a_proposal_is_shown_edited_and_approved(act, cli, deploy, tmp_path):
    proposal = propose(act, old_string="30", new_string="60\u200b", reason="It timed out.")
    assert [each["id"] for each in cli.json("list", "--kind", "skill")] == [proposal.id]
    shown = cli.json("show", proposal.id)["proposal"]
    assert "-3. Wait 30 seconds." in shown["diff"] and shown["source"] == 1 and "hidden" in shown["warnings"][0]
    assert "+3. Wait 60‹U+200B› seconds." in cli("show", proposal.id).stdout
    assert cli.json("approve", proposal.id, "--edited", "-", input=DEPLOY.replace("30", "45"))["status"] == "done"
    assert "Wait 45" in deploy.read_text() and cli.json("skills", "revert", "deploy")["version"] == 3
    assert deploy.read_text() == DEPLOY


def test_a_conflict_is_a_failure_with_a_sentence(act, cli, deploy):
    proposal = propose(act, old_string="30", new_string="60")
    deploy.write_text(DEPLOY.replace("30", "45"))
    done = cli("approve", proposal.id)
    assert (
        done.returncode == 1 and done.stderr.startswith("Conflict") and "<<<<<<< now" in cli("show", proposal.id).stdout
    )


def test_skills_are_exported_and_installed_and_never_overwritten_unasked(cli, deploy, tmp_path):
    assert cli.json("skills", "export", tmp_path / "out.zip") == ["deploy"]
    deploy.write_text(mine := DEPLOY + "Mine.\n")
    refused = cli("skills", "install", tmp_path / "out.zip")
    assert refused.returncode == 2 and "--replace" in refused.stderr and deploy.read_text() == mine
    assert cli.json("skills", "install", tmp_path / "out.zip", "--replace")[0]["version"] == 3
    other = os.environ | {"HERMES_DESKTOP_HOME": str(tmp_path / "other")}
    cli.json("skills", "install", tmp_path / "out.zip", env=other)
    assert cli.json("skills", "show", "deploy", env=other)["text"] == DEPLOY


def test_skills_are_searched_marked_and_pinned_to_cards(cli, deploy):
    assert [each["name"] for each in cli.json("skills", "search", "bill")] == ["deploy"]
    assert cli.json("add", "Ship", "--skill", "deploy")["skills"] == ["deploy"]
    assert cli.json("skills", "unpin", "deploy", "--card", 1)["skills"] == []
    assert cli.json("skills", "pin", "deploy")["pinned"] and not cli.json("skills", "disable", "deploy")["enabled"]
    assert cli.json("skills", "archive", "deploy")["state"] == "archived" and cli.json("skills", "list") == []
    assert cli.json("skills", "restore", "deploy")["enabled"]
    assert cli.json("skills", "curate") == {"stale": [], "cards": []}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["skills", "show", "deplo"], "did you mean deploy"),
        (["skills", "revert", "deploy", "9"], "no version 9"),
        (["skills", "install", "no/such/folder"], "no/such/folder"),
        (["skills", "curate", "--undo"], "nothing"),
        (["add", "Ship", "--skill", "none"], "no skill"),
        (["memory", "remove", "nothing"], "No memories"),
        (["memory", "add", "x", "--board", "None"], "no board"),
        (["refine", "7"], "no card 7"),
    ],
)
def test_bad_input_names_its_cause(cli, deploy, arguments, cause):
    done = cli(*arguments)
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr


def test_memories_are_added_replaced_and_listed(act, cli):
    cli.json("memory", "add", "Prefers npm", "--user")
    cli.json("memory", "replace", "npm", "Prefers pnpm")
    cli.json("approve", remember(act, "금액은 원 단위", target="board").id)
    listed = [(each["text"], each["target"], each["board"]) for each in cli.json("memory", "list")]
    assert listed == [("Prefers pnpm", "user", None), ("금액은 원 단위", "board", "Home")]
    assert [each["text"] for each in cli.json("memory", "list", "--forgotten")] == ["Prefers npm"]
    assert (
        "금액은"
        in cli("memory", env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}).stdout
    )
