"""Sending one request and reading its reply, in any protocol."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any

import httpx

from agent.providers import failures, http, thinking
from agent.providers.base import Progress
from agent.providers.failures import ErrorResponse
from agent.providers.reply_limit import ReplyLimit, TooLong
from board.cards.messages import Usage
from board.translatable import Text

MOST_CHANGES = 4  # How often a request is changed to suit a server's complaint.
LAST_BYTES = 0.1  # Seconds to wait for a stream's end after its last event. Only then can its connection be kept.
LONGEST_SILENCE = 1800.0  # Seconds with nothing but keep-alives. A model may think unseen for many minutes.
AFTER_FINISH = 15.0  # The same, once the model has stopped and only its usage can follow.
ERROR_BYTES = 100_000  # How much of an error's body is read,
ERROR_SECONDS = 10.0  # and for how long.


class ReplyBuilder(ABC):
    """A reply, put together from its events."""

    sender: str  # What sends such events, for a sentence: "an OpenAI-compatible server".

    def __init__(self, progress: Progress) -> None:
        self.finish = ""  # Why the model stopped; empty until it has.
        self._progress, self._text, self._usage = progress, thinking.VisibleText(progress), Usage()

    @abstractmethod
    def add(self, event: dict[str, Any]) -> None: ...

    def _show_thinking(self) -> None:
        self._progress.status(Text("Thinking"))

    def _show_call(self, name: object) -> None:
        self._progress.status(Text("Preparing {name}", name=name))


async def fetch(url: str, headers: dict[str, str], seconds: float, method: str = "GET", **more: Any) -> httpx.Response:
    """A request whose answer is not streamed. It fails as `post` does."""
    try:
        async with http.client(url) as client:
            response = await client.request(method, url, headers=headers, timeout=seconds, **more)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise failures.unreachable(url, error) from error
    if not response.is_success:
        raise ErrorResponse(response.status_code, response.text[:ERROR_BYTES], response.headers)
    return response


async def post(
    url: str,
    headers: dict[str, str],
    body: dict[str, Any],
    builder: ReplyBuilder,
    window: int | None = None,
    json_lines: bool = False,
) -> None:
    """Fill the builder, or raise a `ModelError`, or the server's `ErrorResponse`.

    The reply is cut off at the output limit in `body`, else at `window`. With `json_lines`, each line is an event.
    """
    sent = httpx.Headers({"Content-Type": "application/json"})
    for name, value in headers.items():
        sent[name] = value  # Names differ in case, and the last one wins.
    limit = ReplyLimit(body, window)
    try:
        async with (
            nullcontext(kept) if (kept := http.pooled_client(url)) else http.client(url) as client,
            client.stream("POST", url, content=http.encode(body), headers=sent) as response,
        ):
            if not response.is_success:
                raise ErrorResponse(response.status_code, await _error_body(response), response.headers)
            async with asyncio.timeout(LONGEST_SILENCE) as deadline:
                reader = _Reader(url, builder, limit, deadline)
                chunks = reader.counted(response.aiter_bytes())
                if json_lines:
                    await reader.follow_lines(chunks)
                elif "event-stream" in response.headers.get("content-type", ""):
                    await reader.follow(http.events(chunks))
                else:
                    await reader.read_unlabelled(chunks)
            if kept:
                await _drain(chunks)
    except TooLong:
        raise failures.endless_reply(url, limit.tokens) from None
    except TimeoutError:
        if not builder.finish:
            raise failures.stalled(url, LONGEST_SILENCE) from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        if not builder.finish:
            raise failures.unreachable(url, error) from error


@dataclass
class _Reader:
    url: str
    builder: ReplyBuilder
    limit: ReplyLimit
    deadline: asyncio.Timeout

    async def counted(self, chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        async for chunk in chunks:
            self.limit.count_bytes(chunk)
            yield chunk

    async def follow(self, events: AsyncIterator[str]) -> None:
        async for data in events:
            if data == "[DONE]":
                return
            try:
                event = json.loads(data or "{}")
            except (ValueError, RecursionError):  # Half an event. What follows a gap cannot be trusted either.
                break
            self._take(event)
        if not self.builder.finish:
            raise failures.connection_broke(self.url)

    async def follow_lines(self, chunks: AsyncIterator[bytes]) -> None:
        async for line in http.lines(chunks):
            if line.strip():
                self._take(self._parsed(line))
            if self.builder.finish:
                return
        raise failures.connection_broke(self.url)

    async def read_unlabelled(self, chunks: AsyncIterator[bytes]) -> None:
        """From a server that ignores `stream`, or that streams under another content type."""
        body = bytearray()
        async for chunk in chunks:
            body += chunk if body else chunk.lstrip()
            if body.startswith((b"data:", b"event:")):
                await self.follow(http.events(_after(bytes(body), chunks)))
                return
        self._take(self._parsed(bytes(body)))
        if not self.builder.finish:
            raise failures.wrong_protocol(self.url, self.builder.sender)

    def _parsed(self, text: bytes) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            if text[:1] in b"{":
                raise failures.connection_broke(self.url) from error
            raise failures.wrong_protocol(self.url, self.builder.sender) from error

    def _take(self, event: Any) -> None:
        was_finished = bool(self.builder.finish)
        try:
            if event.get("error"):
                raise ErrorResponse.in_stream(event["error"])
            has_content = self.limit.count_event(event)
            self.builder.add(event)
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
            raise failures.wrong_protocol(self.url, self.builder.sender) from error
        if (has_content or was_finished != bool(self.builder.finish)) and not self.deadline.expired():
            seconds = AFTER_FINISH if self.builder.finish else LONGEST_SILENCE
            self.deadline.reschedule(asyncio.get_running_loop().time() + seconds)


async def _after(first: bytes, rest: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    yield first
    async for chunk in rest:
        yield chunk


async def _error_body(response: httpx.Response) -> str:
    body = bytearray()
    with suppress(TimeoutError, httpx.HTTPError):
        async with asyncio.timeout(ERROR_SECONDS):
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > ERROR_BYTES:
                    break
    return body[:ERROR_BYTES].decode(errors="replace")


async def _drain(chunks: AsyncIterator[bytes]) -> None:
    with suppress(TimeoutError, TooLong, httpx.HTTPError):
        async with asyncio.timeout(LAST_BYTES):
            async for _ in chunks:
                pass
