import asyncio
import gzip
import socket
from ipaddress import ip_address
from types import SimpleNamespace

import pytest

from agent.config import config_file
from agent.system import ip_addresses
from agent.tools.integrations import safe_fetch
from board.errors import Problem
from tests.support.scripted import Raw


@pytest.fixture(autouse=True)
def names(home, monkeypatch):
    """A fake resolver. Each answer is given once, so a second lookup fails."""
    known = {}

    async def resolve(host):
        if not known.get(host):
            raise socket.gaierror
        return known[host].pop(0)

    monkeypatch.setattr(ip_addresses, "resolve", resolve)
    config_file.change(home, {"web.allow_private": ["mine.test"]})
    return known


@pytest.fixture
def fetch(home, standin, names):
    def run(path, host="mine.test"):
        names["mine.test"] = [["127.0.0.1"]]
        url = standin.url.replace("127.0.0.1", host) + path
        return asyncio.run(safe_fetch.fetch(config_file.load(home), url, 1000))

    return run


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "[::ffff:127.0.0.1]"])
def test_no_spelling_of_our_own_server_is_connected_to(fetch, standin, host):
    with pytest.raises(Problem, match=r"private address|not a web address"):
        fetch("/", host)
    assert not standin.asked


@pytest.mark.parametrize(
    "answer", ["10.1.2.3", "169.254.7.7", "100.64.0.9", "0.0.0.0", "::1", "fd00::7", "fe80::7", "64:ff9b::a01:203"]
)
def test_one_private_answer_among_public_ones_fails_the_check(home, names, answer):
    names["a.test"] = [["93.184.216.34"], ["93.184.216.34", answer]]
    asyncio.run(safe_fetch.check(config_file.load(home), "https://a.test"))
    with pytest.raises(Problem, match="private address"):
        asyncio.run(safe_fetch.check(config_file.load(home), "https://a.test"))


@pytest.mark.parametrize("url", ["file:///notes", "ftp://mine.test/", "mine.test", "http://", "http://a\\@mine.test/"])
def test_only_plain_web_addresses_pass(home, url):
    with pytest.raises(Problem, match="not a web address"):
        asyncio.run(safe_fetch.check(config_file.load(home), url))


def test_it_connects_to_what_it_checked_past_any_proxy(fetch, standin, monkeypatch, dead_url):
    monkeypatch.setenv("http_proxy", dead_url)
    monkeypatch.setenv("no_proxy", "")
    standin.routes["GET /"] = Raw(gzip.compress(b"Hello"), headers={"Content-Encoding": "gzip"})
    assert fetch("/").data == b"Hello"
    assert standin.asked[0].headers["Host"].startswith("mine.test:")


def test_a_redirect_is_checked_before_it_is_followed(fetch, standin):
    standin.routes["GET /"] = Raw("", 302, headers={"Location": f"{standin.url}/inner"})
    with pytest.raises(Problem, match="private address"):
        fetch("/")
    assert len(standin.asked) == 1


def test_a_small_answer_that_unpacks_large_is_refused(fetch, standin):
    standin.routes["GET /"] = Raw(gzip.compress(bytes(500_000)), headers={"Content-Encoding": "gzip"})
    with pytest.raises(Problem, match="more than 1,000 bytes"):
        fetch("/")


def test_an_answer_that_breaks_off_is_not_taken_for_whole(fetch, standin):
    standin.routes["GET /"] = Raw(gzip.compress(bytes(range(256)))[:-60], headers={"Content-Encoding": "gzip"})
    with pytest.raises(Problem, match="broke off"):
        fetch("/")


def test_a_cookie_follows_a_redirect_to_its_own_host_only(home, names, standin):
    config_file.change(home, {"web.allow_private": ["mine.test", "other.test"]})
    names |= {"mine.test": [["127.0.0.1"]] * 2, "other.test": [["127.0.0.1"]]}
    standin.first = [
        Raw("", 302, headers={"Location": "/again", "Set-Cookie": "seen=1"}),
        Raw("", 302, headers={"Location": standin.url.replace("127.0.0.1", "other.test")}),
        Raw("Hello"),
    ]
    asyncio.run(safe_fetch.fetch(config_file.load(home), standin.url.replace("127.0.0.1", "mine.test"), 1000))
    assert [each.headers["Cookie"] for each in standin.asked] == [None, "seen=1", None]


def test_this_machines_own_global_addresses_and_its_neighbours_are_not_public(monkeypatch):
    """Nothing is contacted."""
    own = [("2a00:1:2:3::5", "ffff:ffff:ffff:ffff::"), ("100.128.0.9", "255.255.255.0"), ("02:00:00:00:00:01", None)]
    listed = [SimpleNamespace(address=address, netmask=netmask) for address, netmask in own]
    monkeypatch.setattr(ip_addresses.psutil, "net_if_addrs", lambda: {"eth0": listed})
    asked = ("2a00:1:2:3::9", "100.128.0.9", "::ffff:100.128.0.1", "2a00:1:2:4::9", "100.128.1.9")
    assert [ip_addresses.is_public(ip_address(address)) for address in asked] == [False, False, False, True, True]
