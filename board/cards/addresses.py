"""A host with or without a port, as a person or a model writes one."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from board.errors import BadInput

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(\*\.)?[\w-]+(\.[\w-]+)*|[0-9a-f:.]+", re.ASCII)


class Address(NamedTuple):
    host: str  # In lower case. `*.example.com` stands for every name under it.
    port: int | None = None

    @classmethod
    def parse(cls, typed: str) -> "Address":
        """`HOST`, `HOST:PORT`, `[::1]:PORT`, or a web address."""
        try:
            parts = urlsplit(typed.strip() if "://" in typed else f"//{typed.strip()}")
            host = (parts.hostname or "").rstrip(".").encode("idna").decode()
            is_whole = bool(parts.scheme) or not parts.path.strip("/")  # Not a range, such as 10.0.0.0/8.
            if _HOST.fullmatch(host) and is_whole and not host.isdigit() and parts.port != 0:
                return cls(host, parts.port or {"http": 80, "https": 443}.get(parts.scheme))
        except ValueError:
            pass
        raise BadInput("“{typed}” is not HOST or HOST:PORT", "give one such as localhost:5432", typed=typed[:200])

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port is None else f"{host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return self.host in LOOPBACK

    def covers(self, other: "Address") -> bool:
        """Whether a list that has this entry includes that address."""
        if self.port not in (None, other.port):
            return False
        if self.host.startswith("*."):
            return other.host.endswith(self.host[1:])
        return self.host == other.host or (self.is_loopback and other.is_loopback)
