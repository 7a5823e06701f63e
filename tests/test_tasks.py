"""The cards of `benchmarks/tasks`, and the harness that works them."""

import subprocess
import sys
from dataclasses import replace

import pytest

import resources
from agent.backends.sandbox import platforms
from agent.config import config_file, keys
from benchmarks.tasks.attempt import Bench, attempt
from benchmarks.tasks.families import FAMILIES
from benchmarks.tasks.measuring import WITH, WITHOUT, measure, report
from benchmarks.tasks.task import Family
from board.errors import Problem
from tests.support.lessons import is_reflection
from tests.support.scripted import call, results, title_of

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
@pytest.mark.parametrize("teachers", [1, 3])
def test_a_reflected_skill_reaches_the_siblings_and_never_the_card_that_taught_it(bench, home, model, teachers):
    family = replace(FAMILIES["exports"], held_out=[])
    tasks = {task.title: task for task in family.tuning}
    names = dict(zip(tasks, ["from-first", "from-second", "from-third"][:teachers], strict=False))

    def script(request):
        """It gets a card right only once it has read the rule, from the person or in a skill."""
        title, opening = title_of(request), request["messages"][1]["content"]
        if is_reflection(request):
            content = f"---\nname: {names.get(title)}\ndescription: Use for exports.\n---\n{family.pitfall}\n"
            return (
                call("skill_manage", action="create", name=names[title], content=content) if title in names else "No."
            )
        if request["messages"][-1]["content"].endswith(family.pitfall):
            return call("terminal", command=tasks[title].solution)
        if results(request):
            return results(request)[-1]
        offered = [name for name in names.values() if name in opening]
        assert names.get(title) not in offered
        return call("skill_view", name=offered[0]) if offered else "It is 0."

    model.script, model.key = script, "the-persons-own-key"
    keys.save(home, model.url, model.key)
    rows = list(measure(bench, family))
    first, second = ([row for row in rows if row.skills == skills] for skills in (WITHOUT, WITH))
    assert [(row.outcome.fault, row.outcome.steps) for row in first] == [("the answer is wrong", 1)] * 3
    assert {row.outcome.tokens_out for row in first} == {10}
    assert [row.title for row in second] == list(tasks)[teachers == 1 :]
    assert all(row.outcome.fault is None and row.outcome.loaded for row in second)
    assert f"| all | tuning | learned | {len(second)} of {len(second)} | {3 * len(second)} |" in report(rows)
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
def test_a_question_goes_unanswered_and_a_card_that_is_stopped_is_still_learned_from(bench, model):
    task = FAMILIES["built"].tuning[0]
    fixing = [call("terminal", command=task.solution), "Fixed."]
    model.script = [
        call("clarify", question="Where?"),
        *["Done."] * 5,
        *fixing,
    ]  # One is for the filler before a comment.
    [row] = measure(bench, Family("one", "Look in src.", [task], []))
    assert row.outcome.fault == "it was stopped (check)" and "Nobody is there" in row.outcome.story[0]
    assert is_reflection(model.requests[-1]) and "Skills learned: 0." in report([row])


@sandboxed
def test_a_refused_key_is_an_error_and_not_a_score(bench, model):
    model.key = "another"
    with pytest.raises(Problem, match="key"):
        attempt(bench, TASKS[0], {})


@sandboxed
def test_the_command_says_so_when_a_model_cannot_learn(home, model):
    config_file.change(home, {"model.context_length": 4096})
    model.script = [call("read_file", path="plan.md"), "Done."]
    command = [sys.executable, "-m", "benchmarks.tasks", "--family", "edits", "--half", "tuning"]
    ran = subprocess.run(command, cwd=resources.ROOT.parent, capture_output=True, text=True)
    assert "| edits | tuning | none | 0 of 3 | 6 |" in ran.stdout, ran.stderr
    assert "Learning was not measured" in ran.stdout
