"""Putting a catalogue model into the home: download, convert if need be, and fall back if the hub refuses."""

import asyncio
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from agent.providers.builtin import catalog, processes
from agent.providers.builtin.catalog import BuiltInModel
from agent.providers.builtin.download import Download, Refused
from board.errors import Problem
from board.home import Home
from board.translatable import Text, join


@dataclass(frozen=True)
class Step:
    """How far an installation has come."""

    label: str
    done: int = 0
    total: int = 0  # In bytes; 0 while there is nothing to count.
    notice: str = ""  # Reported once, and meant to stay in view.


Report = Callable[[Step], None]


async def install(home: Home, model: BuiltInModel, report: Report) -> BuiltInModel:
    """Make the model ready, and return it; or, if the hub refuses it, the best other one that fits, with a notice."""
    # Someone who asks for the smallest does not want gigabytes in its place.
    others = [other for other in catalog.fitting() if model not in (other, catalog.FALLBACK)]
    while True:
        try:
            await _install(home, model, report)
            return model
        except Refused:
            if not others:
                raise
        refused, model = model, others.pop(0)
        names = {"refused": refused.title, "title": model.title, "size": f"{model.size / 1e9:.1f}"}
        notice = Text("The model hub refused {refused}, so {title} ({size} GB) is tried instead.", **names)
        report(Step(Text("Switching to {title}", **names), notice=join(" ", [notice, model.note])))


async def _install(home: Home, model: BuiltInModel, report: Report) -> None:
    if catalog.installed(home, model) or not model.repository:
        return
    waiting = Step(Text("Waiting for another download of {title}", title=model.title))
    try:
        async with processes.holding(home.folder("run") / f"{model.name}.install.lock", lambda: report(waiting)):
            if catalog.installed(home, model):
                return
            staging = home.folder("models", f"{model.name}.download")
            try:
                made = await _download(model, staging, report)
            finally:
                if not any(staging.iterdir()):
                    staging.rmdir()
            if model.quantization:
                made = await _convert(model, staging, home.folder("logs") / "convert.log", report)
            await asyncio.to_thread(_publish, made, catalog.location(home, model))
    except OSError as error:
        cause = Text("{title} cannot be saved in {path} ({why})", title=model.title, path=home.root, why=error.strerror)
        raise Problem(cause, "make room or allow writing there") from error


async def _download(model: BuiltInModel, staging: Path, report: Report) -> Path:
    """Fetch all of the model's files under one progress bar, and return the last."""
    label = Text("Downloading {title}", title=model.title)
    before = 0

    def advance(done: int, size: int) -> None:
        report(Step(label, before + done, model.size if len(model.files) > 1 else size))

    report(Step(label))
    for file in model.files:
        path = await Download(model, file, staging, advance, model.converted_size).run()
        before += file.size
    return path


async def _convert(model: BuiltInModel, staging: Path, log: Path, report: Report) -> Path:
    made = staging / f"{os.getpid()}.gguf"  # The converter of a killed installer may still be writing its own.
    label = Text("Preparing {title}", title=model.title)
    child = processes.spawn("convert", str(staging), str(made), model.quantization, log=log)
    try:
        while child.returncode is None:
            written = made.stat().st_size if made.exists() else 0
            report(Step(label, min(written, model.converted_size), model.converted_size))
            await asyncio.sleep(4 * processes.POLL)
    finally:
        child.kill()
    if child.returncode:
        last_line = processes.log_tail(log).rpartition("\n")[2].rstrip(".")
        why = last_line or Text("it was ended, perhaps for lack of memory")
        cause = Text("{title} could not be converted ({why})", title=model.title, why=why)
        raise Problem(cause, "see {log}, then try again", log=log)
    return made


def _publish(made: Path, target: Path) -> None:
    """Give the file its name, once a power cut can no longer damage it, and remove what it was made from."""
    good = catalog.is_gguf(made)
    if good:
        with made.open("rb+") as file:
            os.fsync(file.fileno())
        made.replace(target)
    shutil.rmtree(made.parent, ignore_errors=True)
    if not good:
        remedy = Text("if this network has a login page, log in first")
        raise Problem("What arrived as {name} is not a model", remedy, name=made.name)
