"""The `rl` toolset: training with Atropos, and cards as trajectories."""

import asyncio
import os
from typing import Annotated, Any

from agent.config.config_file import Config
from agent.tools import files, registry
from agent.tools.context import Context
from agent.tools.registry import tool
from board.errors import ToolError
from board.home import Home
from board.translatable import Text


def _needs(home: Home, configured: Config) -> str | None:
    if os.path.isfile(os.path.join(os.path.expanduser(configured.rl_checkout or os.devnull), "launch_training.py")):
        return None
    return Text("a checkout of tinker-atropos; name its folder under Settings › Services")


registry.describe(
    "rl",
    on="named",
    about="Starts, watches and stops Atropos training runs, and exports decided cards as trajectories.",
    tried="Stand-ins for Atropos and Tinker; never a real training run.",
    needs=_needs,
)


@tool("rl", doing="Listing environments", did="Listed environments", reads=True)
async def rl_list_environments(context: Context) -> str:
    """List the Atropos environments that can be trained on."""
    from agent.tools.integrations.rl import checkout

    found = await asyncio.to_thread(checkout.Checkout(context.configured).environments)
    return "\n".join(f"{name}: {about}" for name, about in found.items()) or "The checkout has no environment."


@tool("rl", doing="Reading the training settings", did="Read the training settings", reads=True)
async def rl_get_current_config(context: Context) -> str:
    """Give the numbers and switches that a run can override."""
    from agent.tools.integrations.rl import checkout

    return "\n".join(f"{name}: {value}" for name, value in checkout.Checkout(context.configured).knobs().items())


@tool("rl", doing="Starting to train on {environment}", did="Started to train on {environment}", acts=True)
async def rl_start_training(
    context: Context, environment: str, overrides: Annotated[dict[str, Any] | None, '{"env.total_steps": 10}'] = None
) -> str:
    """Start a training run. It costs money, and goes on after this card."""
    from agent.tools.integrations.rl import runs

    if not context.spec.grants.network:
        raise ToolError("This card's profile turns the network off.")
    run = await asyncio.to_thread(runs.start, context.home, context.configured, environment, overrides or {})
    hint = "Look at it with rl_check_status; the person can stop it with `hermes-desktop rl stop`."
    return f"Started run {run.id}. {hint}"


@tool("rl", doing="Checking training run {run_id}", did="Checked training run {run_id}", reads=True)
async def rl_check_status(context: Context, run_id: int) -> str:
    """Give a run's state, its step, and the ends of its logs, where its results are."""
    from agent.tools.integrations.rl import runs

    return await runs.report(runs.get(context.home, run_id))


@tool("rl", doing="Listing training runs", did="Listed training runs", reads=True)
async def rl_list_runs(context: Context) -> str:
    """List training runs."""
    from agent.tools.integrations.rl import runs

    return "\n".join(run.line for run in runs.every(context.home)) or "There are no runs."


@tool("rl", doing="Stopping training run {run_id}", did="Stopped training run {run_id}", acts=True)
async def rl_stop_training(context: Context, run_id: int) -> str:
    """Stop a run. What it has not saved is lost."""
    from agent.tools.integrations.rl import runs

    return (await asyncio.to_thread(runs.stop, context.home, run_id)).line


@tool("rl", doing="Exporting trajectories to {path}", did="Exported trajectories to {path}", guard=files.guard_write)
async def rl_export_trajectories(context: Context, path: Annotated[str, "A new .jsonl file"]) -> str:
    """Write this board's accepted (score 1) and rejected (score -1) cards as Atropos groups."""
    from agent.tools.integrations.rl import trajectories

    journal = context.journal
    lines = await asyncio.to_thread(journal.store.run_and_close, lambda store: trajectories.of(store, journal.board_id))
    if not lines:
        return "The person has neither accepted nor rejected a result on this board."
    await context.watch_files()
    await context.backend.write(path, context.mask("".join(lines)).encode(), over="")
    await context.note_files()
    return f"Wrote {len(lines)} trajectories to {path}."
