"""Searching the far side, with answers in the same form as on this machine."""

import re
from collections.abc import Iterator
from itertools import islice

from agent.backends.base import BackendError, Found, Search
from agent.backends.local.searching import LONGEST_LINE, as_glob, matcher
from agent.backends.remote.worker import Worker, joined


async def search(worker: Worker, folder: str, top: str, asked: Search) -> Found:
    found = {path: entry for path, entry in (await worker.entries(top)).items() if entry.kind != "d"}
    paths = sorted(found, key=lambda path: (path.split("/")[:-1], path))
    paths = list(filter(matcher(asked.file_glob, folder, top), paths)) if asked.file_glob else paths
    most = asked.offset + asked.limit + 1
    if asked.target == "files":
        matches = matcher(as_glob(asked.pattern), folder, top)
        hits: Iterator[str] = (path.removeprefix(f"{folder}/") for path in paths if matches(path))
    else:
        try:
            re.compile(asked.pattern)
        except re.error as error:
            raise BackendError("The pattern is not a regular expression: {error}", error=error) from error
        files = joined([path for path in paths if found[path].kind == "f"])
        printed = await worker.ask("hits", asked.pattern, str(asked.context), str(most), data=files)
        hits = _hits(printed.decode(errors="replace"), folder, asked.context)
    page = list(islice(hits, asked.offset, most))
    return Found(page[: asked.limit], len(page) > asked.limit)


def _hits(printed: str, folder: str, context: int) -> Iterator[str]:
    rows = re.findall(r"(?m)^([^\0\n]+)\0(\d+)([:-])(.*)", printed)
    lines = {(path, int(number)): text.removesuffix("\r")[:LONGEST_LINE] for path, number, _, text in rows}
    for path, at in ((path, int(number)) for path, number, sign, _ in rows if sign == ":"):
        yield "\n".join(
            (":" if near == at else "-").join([path.removeprefix(f"{folder}/"), str(near), lines[path, near]])
            for near in range(at - context, at + context + 1)
            if (path, near) in lines
        )
