import os

import pytest

from agent.actions import skills as skill_actions
from hermes_desktop.wording import lesson_wording
from skills.library import skill_index, sources
from tests.support.decoys import put
from tests.support.lessons import DEPLOY

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs links")


@pytest.mark.parametrize("linked", [[""], ["SKILL.md", "scripts"], ["SKILL.md", "scripts/go.sh"]])
def test_a_linked_skill_loads_and_commands_get_a_copy_of_it_but_of_nothing_else(store, home, tmp_path, linked):
    theirs, ours = put(tmp_path / "dots/deploy/SKILL.md", DEPLOY).parent, home.folder("skills") / "deploy"
    put(theirs / "scripts/go.sh", "#!/bin/sh\n")
    for path in linked:
        (ours / path).parent.mkdir(parents=True, exist_ok=True)
        (ours / path).symlink_to(theirs / path)
    (ours / "key").symlink_to(put(tmp_path / "dots/key", "private"))
    skill_actions.refresh(store)
    copy = skill_index.folder_for_commands(store, skill_index.named(store, "deploy"))
    assert copy.resolve().is_relative_to(home.root / "skills") and os.access(copy / "scripts/go.sh", os.X_OK)
    assert sorted(path.name for path in copy.rglob("*")) == ["SKILL.md", "go.sh", "scripts"]
    assert lesson_wording.links(home, skill_index.named(store, "deploy")) == [f"Linked to {theirs}", "Left out: 'key'"]

    (theirs / "scripts/go.sh").unlink()
    skill_actions.refresh(store)
    skill_index.folder_for_commands(store, skill_index.named(store, "deploy"))
    assert not (copy / "scripts").exists() and skill_index.count(store) == 1


def test_a_collection_under_dot_folders_is_found(tmp_path):
    put(tmp_path / "pack/skills/.curated/deploy/SKILL.md", DEPLOY)
    put(tmp_path / "pack/.git/deploy/SKILL.md", DEPLOY)
    put(tmp_path / "pack/.claude/skills/deploy/SKILL.md", DEPLOY)
    found, remarks = sources.fetch(str(tmp_path / "pack"))
    assert (list(found), remarks) == (["deploy"], [])
