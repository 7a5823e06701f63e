"""Joins its standard input and output to a port on loopback. Another agent starts it as an MCP server."""

import os
import socket
import sys
import threading

TOKEN_VARIABLE = "HERMES_DESKTOP_BRIDGE"


def _send(connection: socket.socket) -> None:
    while data := os.read(0, 65_536):
        connection.sendall(data)
    connection.shutdown(socket.SHUT_WR)


def main() -> None:
    with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as connection:
        connection.sendall(f"{os.environ[TOKEN_VARIABLE]}\n".encode())
        threading.Thread(target=_send, args=[connection], daemon=True).start()
        while data := connection.recv(65_536):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
