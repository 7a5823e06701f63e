"""Proxy variables and certificates. Every connection here ends at a server of the test's own."""

import asyncio
import os
import select
import socket
import socketserver
import ssl
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import ThreadingHTTPServer

import pytest

from agent.providers import http
from agent.providers.base import ModelError, NoProgress, Request, Unreachable
from agent.providers.openai.chat_completions import ChatCompletions
from board.cards.messages import Message
from tests.agent.providers.test_connections import STEPS, Handler, certificate

HOSTED = "http://models.invalid/v1"  # Only the proxy hears this name.


@pytest.fixture(autouse=True)
def _no_variables(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)
    http.tls.cache_clear()
    yield
    http.tls.cache_clear()


def ask(url):
    request = Request("", [], [Message("user", "Hi")])
    return asyncio.run(ChatCompletions(url, "m").complete(request, NoProgress())).message.text


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


class Socks(socketserver.BaseRequestHandler):
    """Notes the host that is asked for, and connects to the scripted server whatever that is."""

    def handle(self):
        near = self.request
        near.recv(100)
        near.sendall(b"\x05\x00")
        self.server.hosts.append(near.recv(300)[5:-2].decode())
        near.sendall(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(("127.0.0.1", self.server.target)) as far, suppress(ConnectionError):
            while piece := (source := select.select([near, far], [], [])[0][0]).recv(65536):
                (far if source is near else near).sendall(piece)


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy_carries_hosted_requests_and_no_local_ones(server, monkeypatch, scheme):
    proxy = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks)
    proxy.hosts, proxy.target = [], server.port
    with serving(proxy) as port:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{port}")
        assert ask(HOSTED) == ask(server.url) == "Done."
    assert proxy.hosts == ["models.invalid"]


def test_a_proxy_that_does_not_speak_socks_is_named(monkeypatch):
    class HangsUp(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(100)

    with serving(socketserver.TCPServer(("127.0.0.1", 0), HangsUp)) as port:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{port}")
        with pytest.raises(Unreachable, match="check the proxy"):
            ask(HOSTED)


def test_a_proxy_that_cannot_be_used_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks4://me:hunter2@127.0.0.1:1")
    with pytest.raises(ModelError, match="ALL_PROXY cannot be used") as raised:
        ask(HOSTED)
    assert type(raised.value) is ModelError and "hunter2" not in str(raised.value)


def test_only_the_variable_that_applies_is_read(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks4://127.0.0.1:1")
    monkeypatch.setenv("HTTPS_PROXY", "127.0.0.1:2")
    monkeypatch.setenv("NO_PROXY", "fc00::/7, .office.invalid")
    assert http.proxy("https://models.invalid/v1").url == "http://127.0.0.1:2"
    assert http.proxy("http://models.office.invalid:8000/v1") is None


@pytest.fixture
def private(tmp_path):
    """The address of a server whose certificate nobody has signed, and that certificate."""
    (pem := tmp_path / "server.pem").write_bytes(certificate())
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.callers, server.ends = [None] * STEPS, True
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with serving(server) as port:
        yield f"https://127.0.0.1:{port}/v1", str(pem)


@pytest.mark.skipif(sys.platform != "linux", reason="It stands in for the store of a Linux system.")
def test_the_systems_certificates_are_trusted(private, monkeypatch):
    url, pem = private
    with pytest.raises(ModelError, match="is not trusted"):
        ask(url)
    nowhere = ssl.get_default_verify_paths()._replace(cafile=None, capath=None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: nowhere)
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [pem])
    assert ask(url) == "Done."


def test_a_variable_names_other_certificates(private, monkeypatch):
    url, pem = private
    monkeypatch.setenv("SSL_CERT_FILE", f"{pem}.absent")
    with pytest.raises(ModelError, match="SSL_CERT_FILE does not name"):
        ask(url)
    monkeypatch.setenv("SSL_CERT_FILE", pem)
    assert ask(url) == "Done."
