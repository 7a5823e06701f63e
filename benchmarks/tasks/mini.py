"""One card, worked by mini-swe-agent on the app's own model server, for comparison."""

import asyncio
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from agent.config import config_file
from agent.providers.base import NoProgress
from agent.providers.builtin import provider, server
from benchmarks.tasks.attempt import Bench, Outcome
from benchmarks.tasks.quixbugs import JAIL
from benchmarks.tasks.task import Task
from board.errors import Problem

START = 30  # Seconds on top of a card's, in which it loads its libraries.
QUIET = {"MSWEA_CONFIGURED": "true", "MSWEA_COST_TRACKING": "ignore_errors", "LITELLM_LOCAL_MODEL_COST_MAP": "true"}


def attempt(bench: Bench, program: Path, task: Task) -> Outcome:
    """It passes if it leaves the right files, whether or not it has said that it is finished."""
    with tempfile.TemporaryDirectory() as scratch:
        task.furnish(folder := Path(scratch) / "task")
        asyncio.run(_work(bench, program, task, folder))
        trajectory = json.loads((folder.parent / "trajectory.json").read_bytes())
        fault = task.fault(folder, "", 0)
    responses = [message.get("extra", {}).get("response") for message in trajectory["messages"]]
    usages = [response["usage"] for response in responses if response]
    tokens_in, tokens_out = (sum(usage[name] for usage in usages) for name in ("prompt_tokens", "completion_tokens"))
    steps = trajectory["info"]["model_stats"]["api_calls"]
    return Outcome(fault, steps, tokens_in, tokens_out, loaded=False, story=[])


async def _work(bench: Bench, program: Path, task: Task, folder: Path) -> None:
    choice = config_file.Config(bench.settings).model()
    if not choice.built_in:
        raise Problem("mini-swe-agent is run only on a built-in model; name one with --model.")
    scratch = folder.parent
    nothing: dict[str, Any] = {"messages": [], "info": {"model_stats": {"api_calls": 0}}}
    (scratch / "trajectory.json").write_text(json.dumps(nothing))  # It saves its own after each step.
    async with server.reserved(bench.real, provider.BuiltIn(choice, bench.real).load(), NoProgress()) as ours:
        (scratch / "settings.yaml").write_text(json.dumps(_settings(bench, ours, folder)))
        told = f"{task.title}\n\n{task.body}\n\nWhen you finish, this check is run and must pass: {task.check}"
        child = await asyncio.create_subprocess_exec(
            program,
            *("-c", "mini_textbased.yaml", "-c", scratch / "settings.yaml", "-o", scratch / "trajectory.json"),
            *("--agent-class", "default", "-t", told),
            env=os.environ | QUIET | {"MSWEA_GLOBAL_CONFIG_DIR": str(scratch)},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            with suppress(TimeoutError):
                _, said = await asyncio.wait_for(child.communicate(), bench.seconds + START)
                if child.returncode:
                    raise Problem(f"mini-swe-agent failed: {said.decode(errors='replace')[-2000:]}")
        finally:
            if child.returncode is None:
                child.kill()
            await child.wait()


def _settings(bench: Bench, ours: server.Server, folder: Path) -> dict[str, Any]:
    """Its own prompts for models without native tool calls, and the sampling and limits that our cards get."""
    sampling = {"temperature": 0, "extra_body": {"chat_template_kwargs": {"enable_thinking": False}}}
    return {
        "agent": {"step_limit": bench.settings["agent.max_turns"], "cost_limit": 0},
        "environment": {"environment_class": "bubblewrap", "cwd": str(folder), "wrapper_args": JAIL},
        "model": {
            "model_class": "litellm_textbased",
            "model_name": "openai/built-in",
            "model_kwargs": {"api_base": f"{ours.url}/v1", "api_key": ours.key} | sampling,
        },
    }
