import os
import shutil

import pytest

from agent.actions import skills as skill_actions
from agent.actions.cards import Actions
from board.db.events import Actor
from board.errors import BadInput
from board.statuses import Status
from skills.library import folders, history, repository_folders, repository_notices, repository_skills
from skills.proposals import repository_review
from tests.support.decoys import put
from tests.support.lessons import DEPLOY, put_skill

links = pytest.mark.skipif(os.name == "nt", reason="needs links")


@pytest.fixture
def deploy(folder):
    (folder / ".git").mkdir()
    return put(folder / ".agents/skills/deploy/SKILL.md", DEPLOY)


def listed(store, folder):
    return repository_skills.in_folders(store, [str(folder)])


def states(store, folder):
    return [(skill.name, skill.state) for skill in listed(store, folder)]


def offered(store, folder):
    skills = repository_skills.offered(store, str(folder))
    return [history.files(store, skill.tree)["SKILL.md"].decode() for skill in skills]


def test_cards_get_the_form_that_was_seen_for_as_long_as_the_skill_is_there(act, store, folder, deploy):
    seen = listed(store, folder)
    assert states(store, folder) == [("deploy", "new")] and offered(store, folder) == []
    deploy.write_text(DEPLOY.replace("30", "60"))
    act.skills.decide_on(seen, allow=True)
    [changed] = listed(store, folder)
    assert changed.state == "changed" and offered(store, folder) == [DEPLOY]
    assert "+3. Wait 60" in repository_review.of(store, changed).diff
    act.skills.decide_on([changed], allow=True)
    assert states(store, folder) == [("deploy", "allowed")] and "Wait 60" in offered(store, folder)[0]
    (folder / ".agents").rename(folder / ".claude")
    assert states(store, folder) == [("deploy", "allowed")]
    shutil.rmtree(folder / ".claude/skills/deploy")
    assert states(store, folder) == offered(store, folder) == []


def test_each_form_is_news_once_and_a_declined_skill_never_again(act, store, folder, deploy):
    def news():
        return repository_notices.news(store, "window", listed(store, folder))

    repository_notices.note_shown(store, "window", news())
    assert not news()
    deploy.write_text(DEPLOY + "More")
    assert len(act.skills.decide_on(news(), allow=False)) == 1
    deploy.write_text(DEPLOY + "Yet more")
    assert states(store, folder) == [("deploy", "declined")] and news() == offered(store, folder) == []


def test_only_a_person_decides(store, folder, deploy):
    with pytest.raises(BadInput, match="Only a person"):
        Actions(store, Actor.AGENT).skills.decide_on(listed(store, folder), allow=True)


def test_a_folder_has_the_skills_above_it_in_its_repository_and_the_nearest_counts(act, store, folder, deploy):
    put(folder.parent / ".claude/skills/above/SKILL.md", DEPLOY.replace("deploy", "above"))
    put(folder / "web/.claude/skills/deploy/SKILL.md", DEPLOY + "For the web")
    (folder / "nested/.git").mkdir(parents=True)
    assert len(act.skills.decide_on(listed(store, folder / "web"), allow=True)) == 2
    assert offered(store, folder / "web") == [DEPLOY + "For the web"] and offered(store, folder / "api") == [DEPLOY]
    assert offered(store, folder / "nested") == []


def test_the_persons_own_skill_wins_unless_it_is_off(act, store, folder, deploy):
    put_skill(store.home)
    skill_actions.refresh(store)
    [skill] = act.skills.decide_on(listed(store, folder), allow=True)
    assert offered(store, folder) == [] and "Cards get yours" in repository_review.of(store, skill).warnings[0]
    act.skills.mark("deploy", enabled=False)
    assert offered(store, folder) == [DEPLOY]


@links
@pytest.mark.parametrize("linked", ["", "skills", "skills/deploy", "skills/deploy/SKILL.md"])
def test_a_skill_that_is_linked_into_the_other_folder_counts_once(store, folder, deploy, linked):
    (link := folder / ".claude" / linked).parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(folder / ".agents" / linked)
    assert states(store, folder) == [("deploy", "new")]


def test_of_two_that_differ_the_first_counts(act, store, folder, deploy):
    put(folder / ".claude/skills/deploy/SKILL.md", DEPLOY + "Other")
    first, second = listed(store, folder)
    act.skills.decide_on([first], allow=True)
    for allow in (True, False):
        with pytest.raises(BadInput, match=r"\.agents/skills/deploy has the same name"):
            act.skills.decide_on([second], allow)
    assert states(store, folder) == [("deploy", "allowed"), ("deploy", "unusable")]
    assert offered(store, folder) == [DEPLOY]


@links
@pytest.mark.parametrize("linked", ["", "skills", "skills/far", "skills/far/SKILL.md"])
def test_a_link_out_of_the_repository_is_named_and_not_read(store, folder, deploy, tmp_path, linked):
    put(tmp_path / "elsewhere/skills/far/SKILL.md", DEPLOY.replace("deploy", "far"))
    (link := folder / ".claude" / linked).parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(tmp_path / "elsewhere" / linked)
    (deploy.parent / "key").symlink_to(put(tmp_path / "key", "private"))
    good, far = sorted(listed(store, folder), key=lambda skill: skill.state)
    assert "leads out of the repository" in far.found.problem and not far.found.files
    assert list(good.found.files) == ["SKILL.md"] and "without 'key'" in repository_review.of(store, good).warnings[0]


def test_broken_and_huge_skills_name_their_cause_and_stop_no_other(store, folder, deploy, monkeypatch):
    put(folder / ".claude/skills/empty/SKILL.md", "")
    huge = put(folder / ".claude/skills/huge/SKILL.md", DEPLOY.replace("deploy", "huge"))
    os.truncate(put(huge.with_name("data"), ""), folders.FILE_LIMIT + 1)
    put(folder / ".claude/skills/last/SKILL.md", DEPLOY.replace("deploy", "last"))
    monkeypatch.setattr(repository_folders, "MOST_SKILLS", 3)
    good, empty, too_large, last = (skill.found.problem for skill in listed(store, folder))
    assert good is None and "SKILL.md" in empty and "10 MB" in too_large and "3 skills" in last


def test_an_allowed_skill_that_breaks_can_still_be_declined(act, store, folder, deploy):
    act.skills.decide_on(listed(store, folder), allow=True)
    deploy.write_text("")
    assert states(store, folder) == [("deploy", "changed")] and offered(store, folder) == [DEPLOY]
    act.skills.decide_on(listed(store, folder), allow=False)
    assert offered(store, folder) == []


def test_one_whose_stored_files_are_lost_is_asked_about_again(act, store, folder, deploy):
    act.skills.decide_on(listed(store, folder), allow=True)
    with store.write():
        store.execute("DELETE FROM blobs")
    assert states(store, folder) == [("deploy", "new")] and offered(store, folder) == []


def test_the_folders_in_use_are_those_of_boards_and_of_cards_that_are_not_archived(act, store, folder):
    card = act.add("Ship", board="Work", folder=str(folder))
    assert skill_actions.folders_in_use(store) == [str(folder)] and skill_actions.folders_in_use(store, 1) == []
    act.move(card.id, Status.ARCHIVED)
    assert skill_actions.folders_in_use(store) == []


@pytest.mark.parametrize(
    ("head", "description"),
    [
        ("---\ndescription: Fix issue: quick\nargument-hint: [issue] [x]\n---\n", "Fix issue: quick"),
        ("---\nname:\n---\n", "Fix it, and test."),
        ("", "Fix it, and test."),
    ],
)
def test_a_name_or_description_that_is_left_out_comes_from_the_folder_and_text(act, store, folder, head, description):
    written = put(folder / ".claude/skills/fix/SKILL.md", source := head + "Fix it,\nand test.\n\nThen stop.\n")
    act.skills.decide_on(listed(store, folder), allow=True)
    [skill] = repository_skills.offered(store, str(folder))
    assert (skill.name, skill.description) == ("fix", description) and states(store, folder) == [("fix", "allowed")]
    assert offered(store, folder)[0].endswith("Then stop.\n") and written.read_text() == source


def test_an_unusable_skill_is_news_only_once_it_is_mended(store, folder, deploy):
    def news():
        return [skill.name for skill in repository_notices.news(store, "window", listed(store, folder))]

    broken = put(folder / ".claude/skills/lint/SKILL.md", "")
    assert news() == ["deploy"]
    broken.write_text(DEPLOY.replace("deploy", "lint"))
    assert news() == ["deploy", "lint"]
