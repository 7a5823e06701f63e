"""Vercel. A persistent sandbox is snapshotted when its session stops, and the next session starts from that."""

import base64
import subprocess
import time
from collections.abc import AsyncIterator

from vercel import sandbox as sdk

from agent.backends.cloud.service import KEPT_SECONDS, LEASE_SECONDS, Program, SandboxRequest

# The SDK takes only images. These are what Vercel names as the successors of its runtimes.
RUNTIMES = {
    "python3.13": "vercel/sandbox/python:3.14",
    "node22": "vercel/sandbox/node:22",
    "node24": "vercel/sandbox/node:24",
    "node26": "vercel/sandbox/node:26",
}

# The SDK gives output as lines of text, so each piece is sent as a line of base64 as soon as it is printed.
_AS_LINES = """"$@" | while piece=$(dd bs=65536 count=1 | base64 -w 0) && [ "$piece" ]; do echo "$piece"; done"""


class Sandbox:
    def __init__(self, request: SandboxRequest) -> None:
        async def credentials() -> sdk.SandboxCredentials:
            keys = request.credentials
            return sdk.SandboxCredentials(keys["VERCEL_TOKEN"], keys["VERCEL_TEAM_ID"], keys["VERCEL_PROJECT_ID"])

        self._request = request
        self._client = sdk.SandboxClient.create(options=sdk.SandboxServiceOptions(credentials_factory=credentials))
        self._box: sdk.Sandbox | None = None

    async def start(self) -> None:
        request = self._request
        policy = sdk.NetworkPolicy.allow_all() if request.network else sdk.NetworkPolicy.deny_all()
        self._box, created = await self._client.get_or_create_sandbox(
            name=request.name,
            image=RUNTIMES.get(request.image, request.image),
            execution_time_limit=LEASE_SECONDS,
            persistent=True,
            network_policy=policy,
            snapshot_expiration=KEPT_SECONDS,
            snapshot_retention=sdk.SnapshotRetention(count=1),
        )
        await request.record.update(id=self._box.name)
        if not created:
            await self._box.update(network_policy=policy)
        self._session = await self._box.session()  # Unlike the sandbox, a session never restarts behind our back.

    async def run(self, argv: list[str]) -> Program:
        process = await self._session.create_process(
            "bash", ["-c", _AS_LINES, "bash", *argv], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        assert process.stdin and process.stdout
        return Program(_decoded(process.stdout), process.stdin.send, process.stdin.aclose)

    async def renew(self) -> None:
        started, limit = self._session.started_at, self._session.execution_time_limit
        left = started / 1000 + limit.total_seconds() - time.time() if started and limit else LEASE_SECONDS - 60
        if (more := int(LEASE_SECONDS - max(left, 0))) >= 1:
            await self._session.extend_execution_time_limit(more)

    async def stop(self) -> None:
        if self._box:
            await self._box.stop()

    async def disconnect(self) -> None:
        await self._client.aclose()

    def is_refusal(self, error: Exception) -> bool:
        return isinstance(error, sdk.SandboxApiError) and error.status_code in (401, 403)


async def _decoded(lines: sdk.TextReader) -> AsyncIterator[bytes]:
    try:
        while line := await lines.readline():
            yield base64.b64decode(line)
    finally:
        await lines.aclose()
