"""The `terminal` toolset: commands, and the ones left running in the background."""

import asyncio
import os
import re
import shlex
import time
from dataclasses import asdict, replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from agent.backends import requirements
from agent.backends.base import Output, Process, ShellState, attach, name_paths
from agent.backends.local import login_shell, watchdog
from agent.system import background as background_tasks
from agent.tools import addresses, read_only_commands, risky_commands
from agent.tools.context import Context, Job, RunContext
from agent.tools.registry import Ask, Failed, describe, tool
from agent.workspace import backend_setup
from board.db import errors as db_errors
from board.errors import ToolError
from board.schedules import schedules
from board.translatable import Text

NO_OUTPUT = "(no output)"
_IN_A_TERMINAL = (  # Linux's `script` and BSD's take other arguments.
    'if script -V >/dev/null 2>&1; then SHELL="$BASH" script -qfec {0} /dev/null;'
    ' else script -q /dev/null "$BASH" -c {0}; fi'
)

describe("terminal", about="Runs commands, and follows those left in the background.", needs=requirements.missing)
describe("file", about="Reads, writes and searches files; reads PDF, Word and Excel too.", needs=requirements.missing)


def abbreviated(command: str) -> str:
    return " ".join(command.split())[:150]


def state_of(context: RunContext, workdir: str = "") -> ShellState:
    state = context.state.shell or ShellState(**context.journal.recall("shell") or {})
    if not workdir:
        return state
    start = state.directory or context.backend.folder
    return replace(state, directory=os.path.join(start, os.path.expanduser(workdir)))


async def _can_spoil_only_its_own(context: Context, writes: list[str]) -> bool:
    """Its copy, or a folder that the app made for it. With other folders to write in, it must say where it writes."""
    spec = context.spec
    if not context.is_sandboxed or context.state.tracker.is_the_persons:
        return False
    if set(spec.grants.folders) <= {spec.copy and spec.copy.root}:
        return True
    is_plain = bool(writes) and not any("$" in path or "`" in path for path in writes)
    return is_plain and all(place.inside is not None for place in await context.backend.locate(writes))


async def _ask_about(context: Context, command: str, state: ShellState) -> Ask | None:
    assess = partial(risky_commands.assess, command, state.directory or ".", state.script)
    verdict = assess(harmless := risky_commands.IN_ITS_SANDBOX if context.is_sandboxed else ())
    if verdict.danger and await _can_spoil_only_its_own(context, verdict.writes):
        verdict = assess((*harmless, *risky_commands.IN_ITS_FOLDER))
    if verdict.danger:
        return Ask("approval", Text("Asks to {danger}", danger=verdict.danger), command)
    is_unchecked = verdict.writes and not context.is_sandboxed  # The sandbox does not have to guess.
    if is_unchecked and any(place.inside is None for place in await context.backend.locate(verdict.writes)):
        return Ask("approval", Text("Asks to write outside its folder"), command, can_run_code=True)
    return None


def _names(command: str, folder: str) -> bool:
    spelled = re.sub(r"(?<![\w/])(~|\$HOME|\$\{HOME\})(?=/)", lambda _: os.path.expanduser("~"), command)
    return bool(re.search(rf"(?<![\w/.-]){re.escape(folder)}(?![\w.-])", spelled))


async def _guard_command(context: Context, arguments: dict[str, Any]) -> Ask | None:
    if arguments["outside_sandbox"] and context.is_sandboxed:
        if (copy := context.spec.copy) and copy.is_at_original_path and _names(arguments["command"], copy.original):
            raise ToolError(f"Outside the sandbox that path is the person's own folder; your copy is at {copy.root}.")
        return Ask("approval", Text("Asks to run outside the sandbox"), arguments["command"], outside=True)
    state = state_of(context, arguments["workdir"])
    return await addresses.ask_before(context, arguments["connect_to"]) or await _ask_about(
        context, arguments["command"], state
    )


async def _guard_input(context: Context, arguments: dict[str, Any]) -> Ask | None:
    """What is typed into a background shell is a command too."""
    job = context.jobs.get(arguments["session_id"])
    if job and job.is_outside and arguments["data"]:
        return Ask("approval", Text("Asks to type into a command outside the sandbox"), arguments["data"])
    if job and arguments["data"] and risky_commands.reads_commands(job.command):
        return await _ask_about(context, arguments["data"], state_of(context))
    return None


def _only_reads(context: Context, arguments: dict[str, Any]) -> bool:
    schedule = schedules.find(context.store, context.card.run_of or 0)
    is_the_precheck = schedule is not None and arguments["command"] == schedule.policy.first
    return is_the_precheck or read_only_commands.is_read_only(arguments["command"])


@tool(
    "terminal",
    doing="Running {command}",
    did="Ran {command}",
    tiny=True,
    guard=_guard_command,
    subject="command",
    runs_commands=True,
    only_reads=_only_reads,
    folder=lambda context, arguments: state_of(context, arguments["workdir"]).directory or ".",
)
async def terminal(
    context: Context,
    command: str,
    background: Annotated[bool, "For servers and long jobs; follow it with process"] = False,
    timeout: Annotated[int | None, "Seconds, 180 by default. Then it goes on in the background"] = None,
    workdir: Annotated[str, "For this command only"] = "",
    outside_sandbox: Annotated[bool, "Asks the person"] = False,
    pty: Annotated[bool, "With background: give it a terminal"] = False,
    connect_to: Annotated[str, "HOST:PORT to forward into the sandbox, as for a database"] = "",
) -> str | Failed:
    """Run a shell command. The directory and variables carry over to the next. Nobody can type into it."""
    state = state_of(context, workdir)
    if outside := outside_sandbox and context.is_sandboxed:
        directory = state.directory and context.spec.in_copy(state.directory)
        state = ShellState(directory)  # No function or PATH of the model's may change what the person allowed.
    if workdir and context.settings.backend == "local" and not os.path.isdir(state.directory or ""):
        raise ToolError(f"The folder {workdir} does not exist.")
    forwarded = await addresses.forward(context, connect_to)
    if outside and (copy := context.spec.copy) and copy.dependencies and copy.is_at_original_path:
        forwarded += f"[This ran in {copy.root}. Do not rely on {name_paths(list(copy.dependencies))} out there.]\n"
    if background:
        job = await _start(context, _IN_A_TERMINAL.format(shlex.quote(command)) if pty else command, state, outside)
        name = _keep(context, replace(job, command=command, start=None if outside else state))
        return f"{forwarded}Started as process {name}. It is ended when the card finishes."
    outcome, _, left, _ = await run(
        context,
        command,
        state,
        _seconds(context, timeout),
        outside,
        may_go_on=context.session.offers("process") and not context.is_in_a_script,
    )
    before, left = state_of(context), left and replace(left, script=context.secrets.hide_in_script(left.script))
    if left and not outside and (after := replace(left, directory=before.directory) if workdir else left) != before:
        context.state.shell = after
        has_moved = (after.directory or context.backend.folder) != (before.directory or context.backend.folder)
        if has_moved and not (context.is_in_a_script or context.has_a_tiny_model):
            moved = f"\n[Now in {after.directory}]"
            outcome = replace(outcome, text=outcome.text + moved) if isinstance(outcome, Failed) else outcome + moved
        context.journal.keep("shell", asdict(replace(after, script=context.mask(after.script))))
    return replace(outcome, text=forwarded + outcome.text) if isinstance(outcome, Failed) else forwarded + outcome


class Finished(NamedTuple):
    outcome: str | Failed  # What the model is told.
    changed: list[str]  # Paths.
    shell: ShellState | None
    has_printed: bool


async def run(
    context: Context,
    command: str,
    state: ShellState,
    seconds: int,
    outside: bool = False,
    is_its_own: bool = True,
    may_go_on: bool = False,
) -> Finished:
    """Run a command to its end. Unless it `is_its_own`, what it does to the files is not put on the card.

    One that `may_go_on` is not ended at its time limit, but becomes a background process.
    """
    job = await _start(context, command, state, outside)
    job.process.close_input()
    ended = is_kept = False
    try:
        ended = await job.process.wait(seconds)
        is_kept = may_go_on and not ended
    finally:
        if not (ended or is_kept):
            await job.process.end()
    if context.disk.shortage() and db_errors.is_full(context.home):  # It was faster than the guard.
        await job.process.end()
        db_errors.release_reserve(context.home)
    changed = await context.note_files() if is_its_own else await context.changed_files(is_own=False)
    if not is_its_own:
        await context.update_secrets(changed, are_its_own=True)
    if not is_kept:
        job.output.end()
    printed, code = job.output.text().rstrip("\n"), job.process.exit_code
    text, has_printed = printed or NO_OUTPUT, bool(printed.strip())
    if is_kept:
        going_on = f"[Still running after {seconds} s, now as process {_keep(context, job)}; wait for it, or kill it.]"
        return Finished(f"{text}\n{going_on}", changed, None, has_printed)
    if not ended:
        stopped = f"[stopped after {seconds} s; give it a longer timeout, or run it in the background]"
        return Finished(Failed(f"{text}\n{stopped}", "timeout"), changed, None, has_printed)
    if job.process.is_running and is_its_own:
        text += f"\n[What it left running is process {_keep(context, job)}.]"
    return Finished(Failed(f"{text}\n[exit {code}]") if code else text, changed, job.process.shell_state(), has_printed)


async def run_for_the_app(context: RunContext, command: str, seconds: int) -> str | Failed:
    """In a new shell, and as no step of the card's."""
    call = context.for_call(context.state.last_call, 4_000)
    return (await run(call, command, ShellState(), seconds, is_its_own=False)).outcome


async def start(context: Context, command: str, state: ShellState, output: Output, outside: bool = False) -> Process:
    """Every command starts here."""
    await backend_setup.require_agreement(context.configured, context.settings)
    await _warn_of_the_login_shell(context)
    await context.watch_files()
    backend = context.backend
    if outside:  # The person has allowed this very command, so no program of the project's may answer to its name.
        copy = context.spec.copy and replace(context.spec.copy, is_at_original_path=False)
        backend = attach("local", replace(context.spec, tool_folders=(), copy=copy))
    process = await backend.start(
        command, replace(state, script=context.secrets.reveal_in_script(state.script)), output
    )
    background_tasks.start(_guard_the_disk(context, process, output))
    return process


async def _start(context: Context, command: str, state: ShellState, outside: bool) -> Job:
    output, capture = context.capture()
    return Job(command, await start(context, command, state, capture, outside), output, outside)


async def _warn_of_the_login_shell(context: Context) -> None:
    if not context.state.has_run_a_command and context.settings.backend in ("sandbox", "local"):
        warning = (await asyncio.to_thread(login_shell.read)).warning
        if warning and not context.journal.recall("login_warning"):
            context.journal.keep("login_warning", True)
            context.journal.note(warning)
    context.state.has_run_a_command = True


async def _guard_the_disk(context: Context, process: Process, output: Output) -> None:
    """It goes on while the card waits."""
    while process.is_running and not context.disk.shortage():
        await asyncio.sleep(context.disk.safe_seconds())
    if process.is_running:
        output(watchdog.notice(cause := Text("the disk is nearly full")))
        await process.end()
        context.spec.note(watchdog.for_the_person(cause))


def _keep(context: Context, job: Job) -> str:
    name = f"p{context.call_id}"
    if name in context.jobs:  # One script can start several.
        name += f"-{len(context.jobs)}"
    context.jobs[name] = job
    return name


async def _wait(process: Process, seconds: float) -> None:
    """For what it has left running, too."""
    deadline = time.monotonic() + seconds
    await process.wait(seconds)
    while process.is_running and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
    await process.wait(0)


def _seconds(context: Context, asked: int | None) -> int:
    return asked if asked and asked > 0 else context.configured.terminal_timeout


@tool(
    "terminal",
    doing="Process {session_id}: {action}",
    did="Process {session_id}: {action}",
    guard=_guard_input,
    subject="data",
    only_reads=lambda context, arguments: not arguments["data"],
)
async def process(
    context: Context,
    action: Literal["list", "poll", "log", "wait", "kill", "write", "submit", "close"],
    session_id: str = "",
    data: str = "",
    timeout: int | None = None,
) -> str:
    """Manage background commands. poll and wait give new output, log all of it; write sends data to stdin, submit
    adds Enter, close ends stdin."""
    if action == "list":
        return "\n".join(f"{name} {_status(job)} {job.command}" for name, job in context.jobs.items()) or "None."
    if (job := context.jobs.get(session_id)) is None:
        raise ToolError(f"There is no process “{session_id}”. Processes end when the card is stopped or the app quits.")
    await context.watch_files()
    is_killed = action == "kill" and job.process.is_running
    match action:
        case "wait":
            await _wait(job.process, _seconds(context, timeout))
        case "kill":
            await job.process.end()
        case "write" | "submit":
            job.process.send(data.encode() + (b"\n" if action == "submit" else b""))
        case "close":
            job.process.close_input()
    await context.note_files()
    if not job.process.is_running:
        job.output.end()
    text = job.output.text() if action == "log" else job.output.news()
    return f"{text.rstrip() or '(no new output)'}\n{'[killed]' if is_killed else _status(job)}"


def _status(job: Job) -> str:
    return "[running]" if job.process.is_running else f"[exit {job.process.exit_code}]"
