import json
import shutil

import pytest

from agent.actions import skills as skill_actions
from board.errors import BadInput, Problem
from skills.library import history, skill_index
from tests.support.lessons import DEPLOY, put_skill
from tests.support.paths import TESTS

DATA = TESTS / "data"


def seen(store):
    skill_actions.refresh(store)
    return {each.name: each for each in skill_index.every(store)}


def test_every_form_loads_or_is_listed_with_its_cause(store, cli):
    shutil.copytree(DATA / "skills", store.home.root / "skills")
    listed = {each["name"]: each for each in cli.json("skills", "list")}
    for case in json.loads((DATA / "skills/expected.json").read_text()):
        if case.get("problem"):
            assert listed[case["folder"]]["problem"]
        else:
            assert (listed[case["name"]]["description"], listed[case["name"]]["problem"]) == (case["description"], None)


def test_starters_come_once(store):
    assert len(names := list(seen(store))) >= 3
    shutil.rmtree(store.home.root / "skills")
    assert {name: each.state for name, each in seen(store).items()} == dict.fromkeys(names, "removed")


def test_edits_moves_and_deletions_on_disk_keep_one_history(store, act):
    path = put_skill(store.home)
    seen(store)
    path.write_text(edited := DEPLOY + "More.\n")
    seen(store)
    (store.home.root / "skills/ops").mkdir()
    path.parent.rename(store.home.root / "skills/ops/deploy")
    assert (seen(store)["deploy"].folder, seen(store)["deploy"].version) == ("ops/deploy", 2)
    shutil.rmtree(store.home.root / "skills/ops")
    whys = [each.why for each in history.versions(store, seen(store)["deploy"].id)]
    assert whys == ["Removed on disk", "Edited on disk", "Found on disk"]
    act.skills.restore("deploy")
    assert (store.home.root / "skills/ops/deploy/SKILL.md").read_text() == edited


def test_a_skill_broken_on_disk_can_be_reverted(store, act):
    path = put_skill(store.home)
    seen(store)
    path.write_text("Oops")
    assert seen(store)["deploy"].problem and skill_index.usable(store) == []
    act.skills.revert("deploy")
    assert path.read_text() == DEPLOY and not seen(store)["deploy"].problem


def test_of_two_with_one_name_the_second_says_so_until_the_first_goes(store):
    first = put_skill(store.home)
    seen(store)
    put_skill(store.home, "copy", DEPLOY.encode())
    assert "same name" in seen(store)["copy/"].problem and not seen(store)["deploy"].problem
    shutil.rmtree(first.parent)
    seen(store)
    assert [(each.name, each.folder) for each in skill_index.usable(store)] == [("deploy", "copy")]


def test_looking_again_writes_nothing(store):
    put_skill(store.home)
    seen(store)
    before = store.value("SELECT total_changes()")
    seen(store)
    assert store.value("SELECT total_changes()") == before


def test_the_persons_edit_does_not_overwrite_one_made_meanwhile(store, act):
    path = put_skill(store.home)
    path.write_text(DEPLOY.replace("30", "45"))
    seen(store)
    with pytest.raises(Problem, match="same lines"):
        act.skills.edit_skill("deploy", DEPLOY.encode(), DEPLOY.replace("30", "60"))
    act.skills.edit_skill("deploy", DEPLOY.encode(), DEPLOY.replace("Friday", "Monday"))
    assert path.read_text() == DEPLOY.replace("30", "45").replace("Friday", "Monday")


def test_a_name_that_is_like_no_other_is_refused(store):
    with pytest.raises(BadInput, match="There is no skill “zyzzyva”; look at the list of skills"):
        skill_index.named(store, "zyzzyva")
