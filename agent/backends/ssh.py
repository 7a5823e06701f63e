"""The `ssh` backend: a copy of the workspace on another machine, over one OpenSSH connection."""

import asyncio
import os
import shlex
import shutil
import socket
import sys
import tempfile

from agent.backends.base import Backend, BackendError, BackendSpec, ConnectionLost, Output
from agent.backends.remote import client
from agent.backends.remote.backend import Remote
from agent.backends.remote.link import Channel, label
from board.translatable import Text

CONNECTING_SECONDS = 60
OPTIONS = (
    "BatchMode=yes",
    "StrictHostKeyChecking=yes",
    "ConnectTimeout=20",
    "ServerAliveInterval=15",
    "ServerAliveCountMax=4",
    "ControlPersist=no",
    "RemoteCommand=none",
    "RequestTTY=no",
    # Nothing of this machine is lent to commands, whatever ~/.ssh/config says.
    "ForwardAgent=no",
    "ForwardX11=no",
    "ClearAllForwardings=yes",
)

_connections: dict[tuple[str, ...], "Connection"] = {}


def attach(spec: BackendSpec) -> Backend:
    return Remote(spec, Host(spec))


async def shut_down() -> None:
    while _connections:
        await _connections.popitem()[1].close()


class Host:
    mounted, heartbeat_timeout = False, 0

    def __init__(self, spec: BackendSpec) -> None:
        self._spec = spec
        self.name, user, port, key = (
            str(spec.settings.get(f"ssh_{part}") or spec.secret(f"TERMINAL_SSH_{part.upper()}") or "")
            for part in ("host", "user", "port", "key")
        )
        given = {"-l": user, "-p": port, "-i": os.path.expanduser(key)}
        self._address = (*(word for flag, value in given.items() if value for word in (flag, value)), self.name)

    async def open(self) -> str:
        if not self.name or self.name.startswith("-"):
            raise BackendError("No SSH host is set", "set terminal.ssh_host or TERMINAL_SSH_HOST, then retry")
        if not self._spec.grants.network:
            raise BackendError("The network cannot be turned off over SSH", "turn it on, or choose another backend")
        connection = await self._connection()
        return f"{connection.user_home}/.hermes-desktop/{label(self._spec, socket.gethostname())}"

    async def spawn(self, argv: list[str], output: Output, mark: str = "") -> Channel:
        try:
            connection = await self._connection()
        except BackendError as error:
            raise ConnectionLost(error.cause, error.remedy) from error
        return await client.spawn(connection.command("no", shlex.join(argv)), output, mark, self._variables())

    async def close(self) -> None:
        pass

    async def _connection(self) -> "Connection":
        async with client.start_lock(" ".join(self._address)):
            if (known := _connections.get(self._address)) and known.is_open:
                return known
            if known:
                await _connections.pop(self._address).close()
            if not (program := await client.find("ssh")):
                raise BackendError("OpenSSH is not installed", "install it, or choose another backend")
            connection = Connection(program, self._address)
            await connection.open(self._variables())
            _connections[self._address] = connection
            return connection

    def _variables(self) -> dict[str, str]:
        """For the client, which ~/.ssh/config may tell to send some on."""
        hidden = self._spec.hidden - {"SSH_AUTH_SOCK"}
        return {name: value for name, value in os.environ.items() if name not in hidden}


class Connection:
    """The client that others share. It waits on its input, so it cannot outlive the engine."""

    def __init__(self, program: str, address: tuple[str, ...]) -> None:
        self.user_home = ""
        self._program, self._address = program, address
        self._folder = tempfile.mkdtemp(prefix="hd-ssh-")  # A socket's path must be short.
        self._master: client.Client | None = None

    @property
    def is_open(self) -> bool:
        return self._master is not None and self._master.code is None

    def command(self, master: str, text: str) -> list[str]:
        shared = (f"ControlMaster={master}", f'ControlPath="{self._folder}/s"')
        options = OPTIONS + (("ControlPath=none",) if sys.platform == "win32" else shared)  # Windows' cannot share.
        return [self._program, *(f"-o{option}" for option in options), *self._address, text]

    async def open(self, variables: dict[str, str]) -> None:
        printed, greeted = bytearray(), asyncio.Event()

        def receive(data: bytes) -> None:
            printed.extend(data)
            if b":home\n" in printed:
                greeted.set()

        try:
            greeting = self.command("yes", 'echo "home:$HOME:home"; exec cat')
            self._master = master = await client.spawn(greeting, receive, variables=variables)
            ends = [asyncio.create_task(master.wait()), asyncio.create_task(greeted.wait())]
            try:
                await asyncio.wait(ends, timeout=CONNECTING_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in ends:
                    task.cancel()
            if not greeted.is_set():
                raise self._refusal(master.errors.decode(errors="replace"))
        except BaseException:
            await self.close()
            raise
        self.user_home = os.fsdecode(bytes(printed.rpartition(b":home\n")[0].rpartition(b"home:")[2]))

    async def close(self) -> None:
        if self._master:
            await self._master.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _refusal(self, complaint: str) -> BackendError:
        host, command = self._address[-1], shlex.join(["ssh", *self._address])
        if "HOST IDENTIFICATION HAS CHANGED" in complaint:
            remedy = Text(
                "if you expected that, run `{command}`, which says how to replace the old key", command=command
            )
            return BackendError("The host key of {host} has changed, so it may be another machine", remedy, host=host)
        if "Host key verification failed" in complaint:
            remedy = Text("run `{command}` once, check the fingerprint and accept it", command=command)
            return BackendError("The host key of {host} is not known", remedy, host=host)
        if "Permission denied" in complaint:
            remedy = Text("set terminal.ssh_user and terminal.ssh_key, or add the key to ssh-agent")
            return BackendError("{host} refused the login", remedy, host=host)
        why = complaint.strip().rpartition("\n")[2].rstrip(".") or Text("no answer")
        remedy = Text("see that `{command}` works, then retry", command=command)
        return BackendError("{host} could not be reached ({why})", remedy, host=host, why=why)
