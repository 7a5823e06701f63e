"""Daytona. A persistent sandbox keeps its disk while it is stopped."""

import asyncio
import base64
import hashlib
from collections.abc import AsyncIterator

import daytona
from daytona import v2

from agent.backends.base import BackendError
from agent.backends.cloud.service import LEASE_SECONDS, Program, SandboxRequest
from board.translatable import Text

WAIT_SECONDS = 300
POLICY_SECONDS = 30
RECONNECTIONS = 3


class Sandbox:
    def __init__(self, request: SandboxRequest) -> None:
        self._request = request
        self._root = daytona.AsyncDaytona(daytona.DaytonaConfig(api_key=request.credentials["DAYTONA_API_KEY"]))
        self._client = self._root.v2

    async def start(self) -> None:
        box = await self._find()
        if box and box.state == "error":
            raise BackendError("The sandbox {id} has failed", "delete it in Daytona's dashboard, then retry", id=box.id)
        self._box = box = box or await self._create()
        if box.state in ("stopping", "pausing"):
            await box.wait(until=["stopped", "paused"], timeout=WAIT_SECONDS)
        if box.state in ("stopped", "paused"):
            await box.start(timeout=WAIT_SECONDS)
        elif box.state != "started":
            await box.wait(timeout=WAIT_SECONDS)
        await self.renew()
        await self._set_network()

    async def run(self, argv: list[str]) -> Program:
        process = await self._box.process.start(argv=argv, stdin="open")
        return Program(_output(process), process.write_stdin, process.close_stdin)

    async def renew(self) -> None:
        await self._box.update_lifecycle_policy(timeout_seconds=LEASE_SECONDS, on_timeout="stop")

    async def stop(self) -> None:
        if (box := await self._find()) and box.state in ("queued", "creating", "starting", "started"):
            if box.state != "started":
                await box.wait()
            await box.stop()

    async def disconnect(self) -> None:
        await self._root.close()

    def is_refusal(self, error: Exception) -> bool:
        return isinstance(error, v2.AuthenticationError | v2.ForbiddenError)

    async def _find(self) -> v2.AsyncSandbox | None:
        if not (known := self._request.record.get("id")):
            return None
        try:
            box = await self._client.get(known)
        except v2.NotFoundError:
            return None
        return None if box.state in ("destroying", "destroyed") else box

    async def _create(self) -> v2.AsyncSandbox:
        request = self._request
        image = "hermes-desktop-" + hashlib.sha256(request.image.encode()).hexdigest()[:16]
        await self._client.images.pull(request.image, name=image)
        box = await self._client.create(
            image,
            name=request.name,
            persistent=True,
            lifecycle_policy={"timeout_seconds": LEASE_SECONDS, "on_timeout": "stop"},
            network_policy={"block_all": not request.network},
            wait_seconds=0,  # So that its id is kept even if it never starts.
        )
        await request.record.update(id=box.id)
        return box

    async def _set_network(self) -> None:
        blocked = not self._request.network
        policy = await self._box.get_network_policy()
        if _blocks(policy.desired) != blocked:
            policy = await self._box.update_network_policy(network_policy={"block_all": blocked}, if_match=policy.etag)
        for _ in range(POLICY_SECONDS):
            if _blocks(policy.applied) == blocked:
                return
            if policy.status == "failed":
                break
            await asyncio.sleep(1)
            policy = await self._box.get_network_policy()
        cause = Text("Daytona did not turn the network off" if blocked else "Daytona did not turn the network on")
        raise BackendError(cause, "retry, or choose another backend")


def _blocks(policy: v2.NetworkPolicy | None) -> bool:
    return policy is not None and policy.block_all and not policy.allow_cidrs and not policy.allow_domains


async def _output(process: v2.AsyncProcessHandle) -> AsyncIterator[bytes]:
    cursor, failures = None, 0
    while True:
        try:
            async for event in process.stream_logs(cursor=cursor, encoding="base64"):
                if event.type == "warning":
                    raise BackendError("Daytona discarded some of the output")
                if event.cursor != cursor:
                    cursor, failures = event.cursor, 0
                if event.type == "log" and event.frame.channel == "stdout":
                    yield base64.b64decode(event.frame.data)
            return
        except v2.ConnectionError:
            if (failures := failures + 1) > RECONNECTIONS:
                raise
            await asyncio.sleep(0.2 * failures)
