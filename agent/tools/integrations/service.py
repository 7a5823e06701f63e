"""One request to a service that the person has set up, with every failure as a short sentence."""

import asyncio
from typing import Any

import httpx

from agent.providers import http
from board.errors import ToolError

LONGEST_WAIT = 10  # Seconds of a rate limit that are sat out, once.
LARGEST = 200_000_000


class ServiceError(ToolError):
    def __init__(self, sentence: str, status: int = 0) -> None:
        super().__init__(sentence)
        self.status = status


async def request(service: str, method: str, url: str, *, seconds: float = 60, **options: Any) -> httpx.Response:
    """`options` are httpx's. A redirect is a failure, so that a key goes nowhere but to the address given."""
    response = await _send(service, method, url, seconds, options)
    if response.status_code == 429 and (wait := _retry_after(response)) <= LONGEST_WAIT:
        await asyncio.sleep(wait)
        response = await _send(service, method, url, seconds, options)
    if response.is_success:
        return response
    status, why = response.status_code, _error_detail(response)
    message = f"{service} answered {status}{why}."
    if status == 429:
        message = f"{service} is over its rate limit{why}; try again later."
    elif status in (401, 403):
        message = f"{service} refused the key or the request{why}; the person can check Settings › Keys."
    raise ServiceError(message, status)


async def json(service: str, method: str, url: str, **options: Any) -> Any:
    """None for an empty reply."""
    response = await request(service, method, url, **options)
    try:
        return response.json() if response.content.strip() else None
    except (ValueError, RecursionError) as error:
        raise ServiceError(f"{service} answered with something other than JSON; check its address.") from error


async def _send(service: str, method: str, url: str, seconds: float, options: dict[str, Any]) -> httpx.Response:
    try:
        async with asyncio.timeout(seconds), http.client(url) as client, client.stream(method, url, **options) as reply:
            body = bytearray()
            async for piece in reply.aiter_bytes():
                body += piece
                if len(body) > LARGEST:
                    raise ServiceError(f"{service} sent more than {LARGEST // 1_000_000} MB.")
            headers = {name: value for name, value in reply.headers.items() if name != "content-encoding"}
            return httpx.Response(reply.status_code, headers=headers, content=bytes(body), request=reply.request)
    except (TimeoutError, httpx.TimeoutException) as error:
        raise ServiceError(f"{service} gave no answer in time.") from error
    except http.BadSetup as error:
        raise ServiceError(str(error)) from error
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise ServiceError(f"{service} cannot be reached ({type(error).__name__}); check its address.") from error


def _retry_after(response: httpx.Response) -> float:
    given = response.headers.get("retry-after", "1").strip()
    return int(given) if given.isascii() and given.isdigit() else LONGEST_WAIT + 1


def _error_detail(response: httpx.Response) -> str:
    try:
        body = response.json()
    except (ValueError, RecursionError):
        body = "" if "html" in response.headers.get("content-type", "") else response.text
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message") or body.get("detail")):
        body = inner
    return f" ({' '.join(str(body)[:600].split())[:200]})" if body else ""
