"""Choosing a context window for an Ollama model: one that an agent needs, and that the machine can hold."""

import asyncio
from weakref import WeakValueDictionary

import psutil

from agent.providers import context_window, http
from agent.providers.base import Progress
from agent.providers.failures import ErrorResponse
from agent.providers.ollama.server_api import Loaded, ModelInfo, Server, is_out_of_memory
from board.translatable import Text

WANTED = 32_768
ENOUGH = 16_384  # For the default tools and some work.
SIZES = (WANTED, ENOUGH, 8192)
MEMORY_SHARE = 0.75  # Of what is free. Ollama itself would go on into swap.
BY_MEMORY = Text("close other programs or choose a smaller model, or set model.context_length to 16384 to insist")

# Each change of window makes Ollama load the model again, so one that is large enough is kept.
_chosen: dict[tuple[str, str], tuple[str, int]] = {}
# Cards that start together take turns, or each would mistake the other's trial loads for its own.
_locks = WeakValueDictionary[tuple[asyncio.AbstractEventLoop, str, str], asyncio.Lock]()


async def choose(server: Server, info: ModelInfo, setting: int | None, progress: Progress) -> tuple[int, str]:
    """The window, and how to get a larger one."""
    if setting:
        window = min(setting, info.longest or setting)
    elif info.hosted:
        window = info.longest or WANTED
    else:
        async with _locks.setdefault((asyncio.get_running_loop(), server.root, server.model), asyncio.Lock()):
            modified, window = _chosen.get((server.root, server.model), ("", 0))
            if modified != info.modified or window < min(ENOUGH, info.longest or ENOUGH):
                window = await _fitted(server, info, progress)
                _chosen[server.root, server.model] = info.modified, window
    if window == info.longest:
        return window, context_window.BY_MODEL
    if setting:
        return window, context_window.BY_SETTING
    return window, BY_MEMORY if window < ENOUGH else Text("raise model.context_length")


def forget(server: Server) -> None:
    _chosen.pop((server.root, server.model), None)


async def _fitted(server: Server, info: ModelInfo, progress: Progress) -> int:
    """Ollama's own choice if that is enough, as the person may have set it. Else the largest of `SIZES` that fits."""
    progress.status(Text("Loading the model"))
    before = await server.loaded()
    if before is None and await _loads(server, None):
        before = await server.loaded()
    if before and before.window >= min(ENOUGH, info.longest or ENOUGH):
        return before.window
    least = before.window if before and before.window else min(context_window.LOCAL_DEFAULT, info.longest or WANTED)
    free = psutil.virtual_memory().available if http.is_local(server.root) else None
    for window in dict.fromkeys(min(size, info.longest or size) for size in SIZES):
        if window <= least or (free is not None and (window - least) * info.token_bytes > free * MEMORY_SHARE):
            continue
        if await _loads(server, window) and not (window > ENOUGH and await _has_left_the_gpu(server, before)):
            return window
    return least


async def _loads(server: Server, window: int | None) -> bool:
    try:
        await server.load(window)
    except ErrorResponse as refusal:
        if not is_out_of_memory(refusal):
            raise server.failure(refusal) from None
        return False
    return True


async def _has_left_the_gpu(server: Server, before: Loaded | None) -> bool:
    """A model that runs partly on the processor is several times slower."""
    if not (before and before.on_gpu):
        return False
    now = await server.loaded()
    return now is not None and not now.on_gpu
