"""What the engine and a sandbox's supervisor say to each other: lines of JSON, with open files beside them."""

import json
import os
import socket
import sys
from typing import Any

Message = dict[str, Any]
JOB_VARIABLE = "HERMES_DESKTOP_JOB"  # Tells which command a process of the sandbox came from.
LONGEST = 4_000_000


class Channel:
    def __init__(self, connected: socket.socket) -> None:
        self.socket = connected
        self._unread, self._files = b"", list[int]()

    def send(self, message: Message, files: tuple[int, ...] = ()) -> None:
        if sys.platform == "win32":
            raise NotImplementedError
        line = json.dumps(message | {"files": len(files)}).encode() + b"\n"
        sent = socket.send_fds(self.socket, [line], files) if files else 0
        self.socket.sendall(line[sent:])

    def receive(self) -> list[Message]:
        """Those that have arrived whole, each with its `files`. Call it when the socket can be read."""
        if sys.platform == "win32":
            raise NotImplementedError
        data, files, _, _ = socket.recv_fds(self.socket, 65_536, 8)
        for descriptor in files:
            os.set_inheritable(descriptor, False)
        self._files += files
        if not data or len(self._unread) > LONGEST or len(self._files) > 64:
            raise EOFError
        *lines, self._unread = (self._unread + data).split(b"\n")
        messages = list(map(json.loads, lines))
        for message in messages:
            message["files"] = [self._files.pop(0) for _ in range(message["files"])]
        return messages

    def close(self) -> None:
        self.socket.close()
        while self._files:
            os.close(self._files.pop())
