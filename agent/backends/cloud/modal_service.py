"""Modal. A sandbox cannot start twice, so each is made from a snapshot of the one before."""

from contextlib import suppress

import modal
from modal.exception import AuthError, NotFoundError, PermissionDeniedError
from modal.stream_type import StreamType

from agent.backends.cloud.service import KEPT_SECONDS, LEASE_SECONDS, Program, SandboxRequest

APP = "hermes-desktop"
LONGEST_LIFE = 24 * 3600  # The most that Modal allows.


class Sandbox:
    def __init__(self, request: SandboxRequest) -> None:
        self._request = request
        self._client: modal.Client | None = None

    async def start(self) -> None:
        request, keys = self._request, self._request.credentials
        if self._client is None:
            self._client = await modal.Client.from_credentials.aio(keys["MODAL_TOKEN_ID"], keys["MODAL_TOKEN_SECRET"])
        app = await modal.App.lookup.aio(APP, client=self._client, create_if_missing=True)
        if running := await self._find():
            if request.record.get("network") == str(request.network):
                self._box = running
                return
            await self.stop()
        await request.record.update(network=str(request.network))
        if snapshot := request.record.get("snapshot"):
            with suppress(NotFoundError):  # It has expired.
                await self._create(app, modal.Image.from_id(snapshot, client=self._client))
                return
        await self._create(app, modal.Image.from_registry(request.image).entrypoint([]))

    async def run(self, argv: list[str]) -> Program:
        process = await self._box.exec.aio(*argv, stderr=StreamType.DEVNULL, text=False)

        async def write(data: bytes) -> None:
            process.stdin.write(data)
            await process.stdin.drain.aio()

        async def end_input() -> None:
            process.stdin.write_eof()
            await process.stdin.drain.aio()

        return Program(aiter(process.stdout), write, end_input)

    async def renew(self) -> None:
        await self._box.exec.aio("true")  # Modal counts from the last command.

    async def stop(self) -> None:
        if self._client and (box := await self._find()):
            try:
                image = await box.snapshot_filesystem.aio(ttl=KEPT_SECONDS)
                await self._request.record.update(snapshot=image.object_id)
            finally:
                await box.terminate.aio(wait=True)

    async def disconnect(self) -> None:
        if self._client:
            await self._client.close.aio()

    def is_refusal(self, error: Exception) -> bool:
        return isinstance(error, AuthError | PermissionDeniedError)

    async def _find(self) -> modal.Sandbox | None:
        try:
            return await modal.Sandbox.from_name.aio(APP, self._request.name, client=self._client)
        except NotFoundError:
            return None

    async def _create(self, app: modal.App, image: modal.Image) -> None:
        self._box = await modal.Sandbox.create.aio(
            "sleep",
            "infinity",
            app=app,
            name=self._request.name,
            image=image,
            timeout=LONGEST_LIFE,
            idle_timeout=LEASE_SECONDS,
            block_network=not self._request.network,
            client=self._client,
        )
        await self._request.record.update(id=self._box.object_id)
