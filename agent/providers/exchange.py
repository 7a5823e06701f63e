"""One request and its streamed reply, in any protocol."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any, Protocol

import httpx

from agent.providers import failures, http
from agent.providers.failures import ErrorResponse
from agent.providers.reply_limit import ReplyLimit, TooLong

MOST_CHANGES = 4  # How often a request is changed to suit a server's complaint.
LAST_BYTES = 0.1  # Seconds to wait for a stream's end after its last event. Only then can its connection be kept.
LONGEST_SILENCE = 1800.0  # Seconds with nothing but keep-alives. A model may think unseen for many minutes.
AFTER_FINISH = 15.0  # The same, once the model has stopped and only its usage can follow.
ERROR_BYTES = 100_000  # How much of an error's body is read,
ERROR_SECONDS = 10.0  # and for how long.


class ReplyBuilder(Protocol):
    """A reply, put together from its events."""

    sender: str  # What sends such events, for a sentence: "an OpenAI-compatible server".
    finish: str  # Why the model stopped; empty until it has.

    def add(self, event: dict[str, Any]) -> None: ...


async def post(
    url: str,
    headers: dict[str, str],
    body: dict[str, Any],
    draft: ReplyBuilder,
    window: int | None = None,
    json_lines: bool = False,
) -> None:
    """Fill the draft, or raise a `ModelError`, or the server's `ErrorResponse`.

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
                reader = _Reader(url, draft, limit, deadline)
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
        if not draft.finish:
            raise failures.stalled(url, LONGEST_SILENCE) from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        if not draft.finish:
            raise failures.unreachable(url, error) from error


@dataclass
class _Reader:
    url: str
    draft: ReplyBuilder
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
        if not self.draft.finish:
            raise failures.connection_broke(self.url)

    async def follow_lines(self, chunks: AsyncIterator[bytes]) -> None:
        async for line in http.lines(chunks):
            if line.strip():
                self._take(self._parsed(line))
            if self.draft.finish:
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
        if not self.draft.finish:
            raise failures.wrong_protocol(self.url, self.draft.sender)

    def _parsed(self, text: bytes) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            if text[:1] in b"{":
                raise failures.connection_broke(self.url) from error
            raise failures.wrong_protocol(self.url, self.draft.sender) from error

    def _take(self, event: Any) -> None:
        was_finished = bool(self.draft.finish)
        try:
            if event.get("error"):
                raise ErrorResponse.in_stream(event["error"])
            has_content = self.limit.count_event(event)
            self.draft.add(event)
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
            raise failures.wrong_protocol(self.url, self.draft.sender) from error
        if (has_content or was_finished != bool(self.draft.finish)) and not self.deadline.expired():
            seconds = AFTER_FINISH if self.draft.finish else LONGEST_SILENCE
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
