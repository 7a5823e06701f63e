"""Stand-ins for what a sandbox may or may not reach. Each is on loopback, and no name is ever really looked up."""

import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Service(ThreadingHTTPServer):
    """It answers any request with "served", and as an HTTP proxy tunnels to itself."""

    def __init__(self, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.port, self.asked = self.server_port, []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_bind(self):
        self.socket.bind(self.server_address)  # The usual one looks the address up.
        self.server_port = self.socket.getsockname()[1]

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def _note(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.asked.append(
            " ".join(filter(None, [self.command, self.path, body, self.headers["Proxy-Authorization"]]))
        )

    def do_GET(self):
        self._note()
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 6\r\n\r\nserved")

    do_POST = do_DELETE = do_GET

    def do_CONNECT(self):
        self._note()
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with suppress(OSError):
            self.handle_one_request()
        self.connection.shutdown(socket.SHUT_WR)
