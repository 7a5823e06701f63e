"""A home's one model server, as its clients see it: found or started, used in turns, and stopped."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

import psutil

from agent.providers import exchange, http
from agent.providers.base import ModelError, Progress
from agent.providers.builtin import processes
from agent.providers.builtin.host import SECOND_SERVER
from agent.providers.builtin.server_files import Load, Record, RunFiles
from agent.providers.failures import ErrorResponse
from board.home import Home
from board.translatable import Text

IDLE = 300.0  # Seconds without a request, after which the server exits.
LOG = "builtin-model.log"


@dataclass(frozen=True)
class Server:
    """A server that has just answered, with what it said of its model."""

    url: str
    key: str = field(repr=False)
    window: int  # As asked for, or less if the model was trained on less.
    makes_calls: bool  # The model's chat template has a place both for tools and for the calls that it has made.


def running(home: Home) -> Record | None:
    """The home's server, loaded or still loading, if it is alive."""
    files = _files(home)
    record = files.read()
    return record if record and processes.is_held(files.server_lock) else None


def stop(home: Home) -> None:
    """End the home's server, if it has one, and return once it is gone."""
    if (record := running(home)) is None:
        return
    files = _files(home)
    with suppress(psutil.NoSuchProcess):
        psutil.Process(record.pid).kill()
    with suppress(OSError):
        files.record.unlink()
    deadline = time.monotonic() + 10
    while processes.is_held(files.server_lock) and not files.record.exists() and time.monotonic() < deadline:
        time.sleep(0.01)


@asynccontextmanager
async def reserved(home: Home, load: Load, progress: Progress) -> AsyncIterator[Server]:
    """A server with this model. Until the block ends, it is not used by others, replaced, or ended for idleness."""
    files = RunFiles(home.folder("run"))
    async with processes.holding(files.request_lock, lambda: progress.status(Text("Waiting for the built-in model"))):
        server = await _find(home, load)
        if server is None:
            progress.status(Text("Starting the built-in model"))
            await asyncio.to_thread(stop, home)
            server = await _start(home, load)
        try:
            yield server
        except ModelError as error:
            if await _find(home, load) is None:
                cause = Text("The built-in model stopped in the middle of a reply, perhaps for lack of memory")
                raise ModelError(cause, "close other programs or choose a smaller model, then retry") from error
            raise
        finally:
            files.mark_used()


def _files(home: Home) -> RunFiles:
    return RunFiles(home.root / "run")


async def _find(home: Home, load: Load) -> Server | None:
    record = running(home)
    if record is None or record.load != load or not record.url:
        return None
    try:
        facts = (await exchange.fetch(f"{record.url}/props", http.bearer(record.key), 30)).json()
    except (ModelError, ErrorResponse):
        return None
    window = facts["default_generation_settings"]["n_ctx"]
    template = facts["chat_template_caps"]
    return Server(record.url, record.key, window, template["supports_tools"] and template["supports_tool_calls"])


async def _start(home: Home, load: Load) -> Server:
    files, log = _files(home), home.folder("logs") / LOG
    files.record.unlink(missing_ok=True)
    child = processes.spawn("host", str(files.folder), json.dumps(asdict(load)), str(IDLE), log=log)
    try:
        while child.returncode is None and not ((record := files.read()) and record.url):
            await asyncio.sleep(processes.POLL)
        if server := await _find(home, load):
            return server
        raise failure(Path(load.path), child.returncode, log)
    except BaseException:  # Cancelled too: nobody wants the model that it is loading.
        child.kill()
        raise


def failure(model: Path, code: int | None, log: Path) -> ModelError:
    """Why a server did not start, from its exit code and the end of its log."""
    output = processes.log_tail(log)
    if code == SECOND_SERVER:
        return ModelError("The previous built-in model is still shutting down", "retry in a moment")
    if code is None:
        remedy = Text("let this app connect to 127.0.0.1, or see {log}", log=log)
        return ModelError("The built-in model started but does not answer", remedy)
    if "libgomp" in output:
        remedy = Text("install it (`sudo apt install libgomp1` or `sudo dnf install libgomp`), then retry")
        return ModelError("The built-in model needs the OpenMP library, which is missing", remedy)
    if code == -9 or re.search(r"(failed|unable) to allocate|cannot allocate|out of memory|bad_alloc", output, re.I):
        remedy = Text("close other programs, lower model.context_length or choose a smaller model, then retry")
        return ModelError("There is not enough memory to load {name}", remedy, name=model.name)
    if found := re.search(r"^(?:ImportError|ModuleNotFoundError): (.*?)\.?$", output, re.M):
        remedy = Text("reinstall the app, or use a model server instead")
        return ModelError("llama.cpp cannot be loaded ({why})", remedy, why=found[1].strip())
    if "failed to load model" in output:
        cause = Text(
            "{path} is damaged, or is a kind of model that llama.cpp cannot load (see {log})", path=model, log=log
        )
        return ModelError(cause, "delete it and download it again, or choose another model")
    remedy = Text("see {log}, or choose another model", log=log)
    return ModelError("The built-in model ended while starting (exit code {code})", remedy, code=code)
