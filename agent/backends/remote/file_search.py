"""Searching the far side, with answers in the same form as on this machine."""

import re
from collections.abc import Iterator
from itertools import islice

from agent.backends.base import BackendError, Found, Search
from agent.backends.local.searching import GAP, LONGEST_LINE, as_glob, matcher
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
    """Each with the lines around it that no earlier one has."""
    rows = re.findall(r"(?m)^([^\0\n]+)\0(\d+)([:-])(.*)", printed)
    hit, last, has_match, matched = list[str](), ("", 0), False, 0
    for path, number, sign, text in rows:
        is_apart = last != (path, int(number) - 1)
        if has_match and (is_apart or sign == ":" or int(number) > matched + context):
            yield "\n".join(hit)
            hit, has_match = [], False
        hit += [GAP] if context and is_apart else []
        hit.append(sign.join([path.removeprefix(f"{folder}/"), number, text.removesuffix("\r")[:LONGEST_LINE]]))
        last = (path, int(number))
        if sign == ":":
            has_match, matched = True, int(number)
    yield from ["\n".join(hit)] if has_match else []
