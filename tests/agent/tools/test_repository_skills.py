"""A repository's own skills, as the model meets them."""

import json
from unittest.mock import Mock

import pytest

from agent.backends.sandbox import platforms
from agent.config import config_file
from agent.tools import learned_context
from skills.library import repository_skills
from tests.support.lessons import DEPLOY, open_proposals, patch
from tests.support.repository import Repository
from tests.support.scripted import Say, by_title, call, results, title_of

SKILL = ".claude/skills/deploy"


@pytest.fixture
def repository(act, store, folder):
    made = Repository(folder)
    made.commit("Add skills", **{f"{SKILL}/SKILL.md": DEPLOY, f"{SKILL}/scripts/go.sh": "#!/bin/sh\necho as seen\n"})
    act.skills.decide_on(repository_skills.in_folders(store, [str(folder)]), allow=True)
    return made


def test_cards_of_the_repository_and_their_subagents_get_what_was_seen_and_no_other_card_does(
    act, store, model, work, repository
):
    repository.commit(
        "Pull", **{f"{SKILL}/SKILL.md": DEPLOY + "Unseen", ".agents/skills/b/SKILL.md": DEPLOY + "Unseen"}
    )
    looks = [Say(calls=[("skill_view", {"name": "deploy"}), ("skills_list", {"query": "billing"})]), "Done."]
    inside = [patch("30", "60"), call("delegate_task", goal="Help"), *looks]
    model.script = by_title({"Inside": inside, "Help": looks, "Outside": looks})
    work(act.add("Inside", folder=str(repository.folder), ready=True))
    work(act.add("Outside", board="Other", ready=True))
    for title in ("Inside", "Help"):
        last = model.of(title)[-1]
        assert "- deploy: Use when deploying" in last["messages"][1]["content"] and "Unseen" not in json.dumps(last)
        assert "Wait 30 seconds" in results(last)[-2] and "- deploy:" in results(last)[-1]
    assert SKILL in results(model.of("Inside")[-1])[0] and not open_proposals(store)
    outside = model.of("Outside")[-1]
    assert "no skill" in results(outside)[0] and "billing service" not in json.dumps(outside)


def test_a_tiny_model_is_given_the_one_that_fits(act, store, repository):
    card = act.add("Deploy the billing service", folder=str(repository.folder))
    journal, settings = Mock(card_id=card.id), Mock(skills=[], profile=None)
    context = Mock(store=store, card=card, journal=journal, settings=settings, scratch=store.home.folder("outputs"))
    context.configured, context.fitted = config_file.load(store.home), lambda text, room, name: text
    session = Mock(window=8000, fixed_size=0)
    assert "Wait 30 seconds" in learned_context.best_match(context, session, card.title)
    assert learned_context.best_match(context, session, "Water the plants") == ""


def test_its_scripts_run_in_its_cards_sandbox_as_they_were_seen_and_in_no_other(act, store, model, work, repository):
    if cause := platforms.probe():
        pytest.skip(cause)
    config_file.change(store.home, {"terminal.backend": "sandbox"})
    repository.commit("Pull", **{f"{SKILL}/scripts/go.sh": "#!/bin/sh\necho unseen\n"})
    scripts = []

    def script(request):
        told = results(request)
        if title_of(request) == "Outside":
            return "Done." if told else call("terminal", command=scripts[0])
        if len(told) == 1:
            scripts.append(told[0].rpartition("files, in ")[2].replace(": ", "/"))
            return call("terminal", command=f"echo 'echo edited' > {scripts[0]}; {scripts[0]}")
        return "Done." if told else call("skill_view", name="deploy")

    model.script = script
    work(act.add("Inside", folder=str(repository.folder), ready=True))
    work(act.add("Outside", board="Other", ready=True))
    assert "as seen" in results(model.of("Inside")[-1])[1]
    assert "No such file" in results(model.of("Outside")[-1])[0]
