"""The text of the macOS profile. Nothing here runs it."""

import re

from agent.backends.sandbox import seatbelt
from agent.backends.sandbox.view import View
from tests.support.decoys import put

VIEW = View(
    {
        "/Users/ada/app/.git/config": "read",
        "/Users/ada/app/data/home/skills": "read",
        "/Users/ada/app/data/home": "hide",
        "/Users/ada/app": "write",
        "/usr": "read",
    }
)


def test_everything_is_denied_first_and_inner_rules_come_after_outer_ones():
    text = seatbelt.profile(VIEW)
    assert text.startswith("(version 1)\n(deny default)\n") and text.count("(") == text.count(")")
    lines = [
        '(allow file-read* file-write* network-bind network-outbound (subpath "/Users/ada/app"))',
        '(deny file-write* network-bind network-outbound (subpath "/Users/ada/app/.git/config"))',
        '(deny file-read* file-write* network-bind network-outbound (subpath "/Users/ada/app/data/home"))',
        '(allow file-read* (subpath "/Users/ada/app/data/home/skills"))',
    ]
    assert [line for line in text.splitlines() if line in lines] == lines
    assert '"/Users/ada"' not in text and "SecurityServer" not in text


def test_folders_above_what_is_protected_cannot_be_renamed():
    for folder in ("app", "app/.git", "app/data"):
        assert f'(deny file-write-unlink (literal "/Users/ada/{folder}"))' in seatbelt.profile(VIEW)


def test_only_loopback_is_open_less_the_ports_of_the_persons_services(tmp_path, monkeypatch):
    listed = "tcp4 0 0 127.0.0.1.5432 *.* LISTEN\ntcp46 0 0 *.6379 *.* LISTEN\n"
    listed += "tcp4 0 0 10.0.0.2.50000 10.0.0.3.443 ESTABLISHED"
    monkeypatch.setattr(seatbelt, "NETSTAT", str(put(tmp_path / "netstat", f"#!/bin/sh\necho '{listed}'", 0o755)))
    with seatbelt.launch(VIEW, "/tmp/own", open_ports=[6379]) as launch:
        assert re.findall(r"(allow|deny) network-outbound \(remote ip (.*?)\)", launch.before[-1]) == [
            ("allow", '"localhost:*"'),
            ("deny", '"localhost:5432"'),
        ]


def test_the_users_temporary_folder_can_be_written_but_its_sockets_not_used():
    rules = [line for line in seatbelt.profile(VIEW, "/private/var/folders/x/T").splitlines() if "/folders/" in line]
    assert rules == ['(allow file-read* file-write* (subpath "/private/var/folders/x/T"))']


def test_a_path_cannot_end_its_quotes(monkeypatch):
    monkeypatch.setattr(seatbelt, "NETSTAT", "/bin/true")
    with seatbelt.launch(View(), '/a\\") (allow default) ("') as launch:
        program, flag, text = launch.before
    assert (program, flag) == ("/usr/bin/sandbox-exec", "-p")
    assert r'(subpath "/a\\\") (allow default) (\"")' in text
