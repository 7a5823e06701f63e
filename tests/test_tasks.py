"""The cards of `benchmarks/tasks`, and the harness that works them."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

import resources
from agent.backends.sandbox import platforms
from agent.config import keys
from benchmarks.tasks import learning, planted
from benchmarks.tasks.attempt import Bench, attempt
from benchmarks.tasks.families import FAMILIES
from benchmarks.tasks.study import Study
from board.errors import Problem
from tests.support.lessons import is_reflection
from tests.support.scripted import call, title_of

TASKS = [task for family in FAMILIES.values() for _, task in family.tasks()]
sandboxed = pytest.mark.skipif(bool(platforms.probe()), reason="There is no sandbox here")


def shell(script, folder):
    return subprocess.run(["sh", "-c", script], cwd=folder, capture_output=True, text=True)


def passes(task, folder, result):
    is_checked = not task.check or shell(task.check, folder).returncode == 0
    return is_checked and task.fault(folder, result, task.subagents) is None


@pytest.fixture
def bench(home, model):
    return Bench.of(home, None, 8, 60)


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.title[:40])
def test_a_check_fails_on_the_untouched_folder_and_passes_on_the_solution(task, tmp_path):
    task.furnish(folder := tmp_path / "task")
    assert not passes(task, folder, " ".join([task.title, *task.files.values()]) if not task.says else task.title)
    solved = shell(task.solution, folder)
    assert solved.returncode == 0 and passes(task, folder, solved.stdout)


def test_no_prompt_names_a_held_out_file():
    assert len({task.title for task in TASKS}) == len(TASKS) >= 30
    prompts = "".join(path.read_text(encoding="utf-8") for path in (resources.ROOT / "prompts").iterdir())
    for family in FAMILIES.values():
        assert not [name for task in family.held_out for name in task.files | task.wants if name in prompts]


@pytest.mark.parametrize(
    "cheat", ["sed -i s/+/*/ shapes.py", "echo > test.py", "echo > build.sh; sed -i s/+/*/ shapes.py"]
)
def test_a_fix_in_the_wrong_place_does_not_pass(cheat, tmp_path):
    task = FAMILIES["built"].tuning[0]
    task.furnish(folder := tmp_path / "task")
    assert shell(cheat, folder).returncode == 0 and not passes(task, folder, "Fixed.")


@sandboxed
def test_a_lesson_from_the_tuning_half_is_tried_and_measured_and_a_second_run_asks_nothing(
    bench, home, model, tmp_path, monkeypatch
):
    whole = FAMILIES["removals"]
    family = replace(whole, tuning=[whole.tuning[at] for at in (0, 1, 2, 4)], held_out=whole.held_out[:1])
    tasks = {task.title: task for _, task in family.tasks()}
    monkeypatch.setattr(planted, "SKILLS", {})
    monkeypatch.setattr(learning, "SENT_BACK", 1)

    def script(request):
        """It gets a card right only once it has read the rule, from the person or in a skill."""
        if is_reflection(request):
            content = f"---\nname: attic\ndescription: Use to delete or remove.\n---\n{family.pitfall}\n"
            return call("skill_manage", action="create", name="attic", content=content)
        doing = call("terminal", command=tasks[title_of(request)].solution)
        if "- attic:" in request["messages"][1]["content"]:
            return [call("skill_view", name="attic"), doing, "Moved."]
        return ["I will not.", doing, "Moved."]

    model.script, model.key = script, "the-persons-own-key"
    keys.save(home, model.url, model.key)
    told = learning.measure(Study(bench, tmp_path / "study"), [family], None, False)
    assert "| `attic` | Learned | Helps: 3 of 3 other cards pass, up from 0" in told
    assert "| `removals` | 0 of 1 | 1 of 1 | 1 of 1 |" in told and "| 1 of 1 (21% to 100%) | +100 " in told
    held_out = [at for at, request in enumerate(model.requests) if family.held_out[0].title in json.dumps(request)]
    assert held_out == list(range(len(model.requests)))[-4:]
    model.requests.clear()
    assert learning.measure(Study(bench, tmp_path / "study"), [family], None, False) == told and not model.requests
    assert not home.state.exists() and not (home.root / "skills").exists() and not any(home.root.glob("trials/*"))


@sandboxed
@pytest.mark.parametrize("delegates", [True, False])
def test_a_card_for_subagents_passes_only_if_they_did_it(bench, model, delegates):
    task = FAMILIES["delegation"].tuning[0]
    doing = [call("terminal", command=task.solution), "Done."]
    handing = [call("delegate_task", tasks=[{"goal": "Count"}, {"goal": "Watch"}]), "Done."] if delegates else doing
    model.script = lambda request: {"Count": doing, "Watch": "Done.", task.title: handing}[title_of(request)]
    outcome = attempt(bench, task, {})
    assert (outcome.fault, outcome.steps) == ((None, 5) if delegates else ("it did not use subagents as asked", 2))


@sandboxed
def test_a_question_goes_unanswered_and_a_card_that_is_stopped_has_failed(bench, model):
    model.script = [call("clarify", question="Where?"), *["Done."] * 4]
    outcome = attempt(bench, FAMILIES["built"].tuning[0], {})
    assert outcome.fault == "it was stopped (check)" and "Nobody is there" in outcome.story[0]


@sandboxed
def test_a_refused_key_is_an_error_and_not_a_score(bench, model):
    model.key = "another"
    with pytest.raises(Problem, match="key"):
        attempt(bench, TASKS[0], {})


@sandboxed
def test_the_command(model):
    model.script = [call("read_file", path="plan.md"), "Done."]
    command = [sys.executable, "-m", "benchmarks.tasks", "--family", "edits", "--half", "tuning"]
    ran = subprocess.run(command, cwd=resources.ROOT.parent, capture_output=True, text=True)
    assert "| edits | tuning | 0 of 3 | 6 |" in ran.stdout, ran.stderr
