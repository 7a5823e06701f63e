"""A model's server over real TLS, which speaks HTTP/1.1 and counts its connections."""

import ipaddress
import json
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from agent.config import config_file
from agent.providers import http
from board.statuses import Status
from tests.support.scripted import chunk

STEPS = 3


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.callers.append(self.client_address)
        step = len(self.server.callers)
        made = {"index": 0, "id": f"c{step}", "function": {"name": "read_file", "arguments": f'{{"path": "{step}"}}'}}
        said = chunk({"tool_calls": [made]}, "tool_calls") if step < STEPS else chunk({"content": "Done."}, "stop")
        events = f"data: {json.dumps(said)}\n\ndata: [DONE]\n\n"
        head = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"
        self.wfile.write(f"{head}{len(events):x}\r\n{events}\r\n".encode() + b"0\r\n\r\n" * self.server.ends)

    def handle(self):
        with suppress(OSError):
            super().handle()


def certificate():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    made = made.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return made.sign(key, hashes.SHA256()).public_bytes(pem) + secret


@pytest.mark.parametrize(
    ("scheme", "ends", "connections"),
    [("https", True, 1), ("https", False, STEPS), ("http", True, STEPS)],
    ids=["kept", "a stream that never ends is left", "plain HTTP"],
)
def test_a_run_keeps_its_connection_over_https(home, act, work, tmp_path, monkeypatch, scheme, ends, connections):
    (pem := tmp_path / "server.pem").write_bytes(certificate())
    monkeypatch.setattr(http, "tls", lambda: ssl.create_default_context(cafile=pem))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.callers, server.ends = [], ends
        if scheme == "https":
            (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        model = {"base_url": f"{scheme}://127.0.0.1:{server.server_port}/v1", "default": "m", "context_length": 32768}
        config_file.change(home, {f"model.{name}": value for name, value in model.items()})
        config_file.change(home, {"learning.reflect": False, "terminal.backend": "local"})
        card = work(act.add("Look around", ready=True))
        server.shutdown()
    assert (card.status, card.result) == (Status.REVIEW, "Done.")
    assert (len(server.callers), len(set(server.callers))) == (STEPS, connections)
