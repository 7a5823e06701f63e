"""The sandbox's own network and its proxy, against servers that these tests start."""

import os
import shutil
import socketserver
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest

from agent.backends import sandbox
from agent.backends.base import Grants, NetworkLog
from agent.backends.sandbox import registries
from agent.system import ip_addresses
from board.cards.addresses import Address
from board.errors import BadInput
from tests.agent.providers.test_proxies import Socks, serving
from tests.support.contract import make_spec, run, start, until, within
from tests.support.decoys import put, user_home
from tests.support.services import Service

PUBLIC = "127.0.0.9"  # It passes for a public address here.
NAMES = {
    "public.test": [PUBLIC],
    "inside.test": ["127.0.0.1"],
    "both.test": [PUBLIC, "127.0.0.1"],
    "ad.test": ["0.0.0.0"],
}
PATH = os.environ["PATH"]
SERVER = "python3 -m http.server 3000 --bind"


class Log(NetworkLog):
    def __init__(self):
        self.permitted, self.refusals, self.hosts, self.ports = [], [], [], {}

    def allowed(self):
        return list(map(Address.parse, self.permitted))

    def refused(self, address):
        self.refusals.append(str(address))

    def reached(self, host):
        self.hosts.append(host)

    def serving(self, mark, ports):
        self.ports = ports


@pytest.fixture
def looked_up():
    return []


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch, looked_up):
    async def resolve(host):
        looked_up.append(host)
        if host not in NAMES and host != "localhost":
            raise OSError(host)
        return NAMES.get(host, ["127.0.0.1"])

    monkeypatch.setattr(ip_addresses, "resolve", resolve)
    monkeypatch.setattr(ip_addresses, "is_public", lambda address: str(address) == PUBLIC)
    for name in ("http", "https", "all", "no"):
        monkeypatch.delenv(f"{name}_proxy", raising=False)
        monkeypatch.delenv(f"{name.upper()}_PROXY", raising=False)
    return user_home(tmp_path, monkeypatch)


@pytest.fixture
def log():
    return Log()


@pytest.fixture
def private():
    with Service() as service:
        yield service


@pytest.fixture
def public():
    with Service(PUBLIC) as service:
        yield service


async def curl(backend, words):
    return (await run(backend, f"curl -sS -m 20 {words}")).said


def test_public_hosts_are_reached_and_listed(tmp_path, log, public):
    async def steps(backend):
        assert await curl(backend, f"-d body 'http://public.test:{public.port}/a?b'") == "served"
        assert await curl(backend, f"--proxytunnel http://public.test:{public.port}/c") == "served"
        assert "gone.test was not found" in await curl(backend, "http://gone.test/")

    within(sandbox.attach(make_spec(tmp_path, network=log)), steps)
    assert public.asked == ["POST /a?b body", "GET /c"] and set(log.hosts) == {f"public.test:{public.port}"}


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "inside.test", "both.test", "0x7f.1", "[::ffff:127.0.0.1]"])
def test_a_private_address_is_refused_however_it_is_written(tmp_path, log, private, host):
    async def steps(backend):
        assert "only the person can allow" in await curl(
            backend, f"--noproxy '' -X DELETE http://{host}:{private.port}/"
        )
        assert "403" in await curl(backend, f"--noproxy '' --proxytunnel http://{host}:{private.port}/")

    within(sandbox.attach(make_spec(tmp_path, network=log)), steps)
    assert not private.asked and not log.hosts and len(log.refusals) == 2


def test_a_name_that_an_ad_blocker_answers_is_refused_without_asking(tmp_path, log, private):
    async def steps(backend):
        assert "leads nowhere" in await curl(backend, f"http://ad.test:{private.port}/")

    within(sandbox.attach(make_spec(tmp_path, network=log)), steps)
    assert not (private.asked or log.refusals)


def test_an_allowed_port_is_forwarded_until_it_is_taken_back(tmp_path, log, private):
    async def steps(backend):
        log.permitted = [f"localhost:{private.port}"]
        for host in ("localhost", "127.0.0.1", "inside.test"):
            assert await curl(backend, f"http://{host}:{private.port}/") == "served"
        assert "only the person" in await curl(backend, f"http://inside.test:{other.port}/")
        log.permitted = []
        assert await curl(backend, f"http://localhost:{private.port}/") != "served"

    with Service() as other:
        within(sandbox.attach(make_spec(tmp_path, network=log)), steps)
    assert len(private.asked) == 3 and not other.asked


@pytest.mark.parametrize("grants", [Grants(network=False), Grants(hosts=()), Grants(hosts=(Address("*.other.test"),))])
def test_a_profile_narrows_the_hosts_and_others_are_not_even_looked_up(
    tmp_path, log, public, private, looked_up, grants
):
    async def steps(backend):
        log.permitted = [f"localhost:{private.port}"]
        assert "profile does not let it" in await curl(backend, f"http://public.test:{public.port}/")
        assert await curl(backend, f"http://localhost:{private.port}/") != "served"

    within(sandbox.attach(make_spec(tmp_path, network=log, grants=grants)), steps)
    assert not (public.asked or private.asked or log.refusals or looked_up)


def test_a_profiles_list_is_reached(tmp_path, public):
    async def steps(backend):
        assert "only public.test" in backend.description
        assert await curl(backend, f"http://public.test:{public.port}/") == "served"

    within(sandbox.attach(make_spec(tmp_path, grants=Grants(hosts=(Address("public.test"),)))), steps)


def test_the_persons_mirrors_are_allowed_by_name_and_a_projects_are_not(tmp_path, user, private, monkeypatch):
    where = make_spec(tmp_path)

    async def steps(backend):
        assert await curl(backend, f"http://inside.test:{private.port}/") == "served"
        assert await curl(backend, f"http://localhost:{local.port}/") == "served"
        assert "only the person" in await curl(backend, f"http://inside.test:{planted.port}/")

    with Service() as local, Service() as planted:
        put(user / ".npmrc", f"@corp:registry=http://inside.test:{private.port}/npm/\n")
        put(Path(where.workspace, ".npmrc"), f"registry=http://inside.test:{planted.port}/\n")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://localhost:{local.port}/simple")
        within(sandbox.attach(where), steps)


def test_mirrors_are_read_from_each_tools_settings(user):
    put(
        user / ".config/pip/pip.conf",
        "[global]\nindex-url = https://a:b@one.test/s\nextra-index-url =\n  https://two.test:8/s\n",
    )
    put(
        user / ".cargo/config.toml",
        '[source.own]\nregistry = "sparse+https://three.test/i/"\n# index = "https://no.test"',
    )
    put(
        user / ".m2/settings.xml", '<settings xmlns="http://no.test/1">\n<mirror><url>http://four.test/m</url></mirror>'
    )
    found = registries.known({"GOPROXY": "https://five.test,direct", "HOMEPAGE": "https://no.test"}, str(user))
    assert {str(address) for address in found if address.host.endswith(".test")} == {
        *("one.test:443", "two.test:8", "three.test:443", "four.test:80", "five.test:443")
    }


def test_the_persons_proxy_is_used_and_its_password_stays_outside(tmp_path, private, public, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"http://ada:sesame@127.0.0.1:{private.port}")

    async def steps(backend):
        assert await curl(backend, "-d body http://far.test/a") == "served"
        assert await curl(backend, "--proxytunnel http://far.test:81/b") == "served"
        assert "only the person" in await curl(backend, f"http://inside.test:{public.port}/")
        assert "sesame" not in (await run(backend, "env; cat /proc/1/environ")).said

    within(sandbox.attach(make_spec(tmp_path)), steps)
    password = "Basic YWRhOnNlc2FtZQ=="
    assert private.asked == [f"POST http://far.test/a body {password}", f"CONNECT far.test:81 {password}", "GET /b"]


def test_so_is_a_socks_proxy(tmp_path, private, monkeypatch):
    async def steps(backend):
        assert await curl(backend, "http://far.test/a") == "served"

    proxy = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks)
    proxy.hosts, proxy.target = [], private.port
    with serving(proxy) as port:
        monkeypatch.setenv("all_proxy", f"socks5h://127.0.0.1:{port}")
        within(sandbox.attach(make_spec(tmp_path)), steps)
    assert proxy.hosts == ["far.test"] and private.asked == ["GET /a"]


@pytest.fixture
def secure(tmp_path):
    """A public server with a certificate, which lies in the workspace."""
    folder = Path(make_spec(tmp_path).workspace)
    words = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=public.test"
    words += " -addext subjectAltName=DNS:public.test"
    subprocess.run(["openssl", *words.split()], cwd=folder, capture_output=True, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "cert", folder / "key")
    with Service(PUBLIC, tls) as service:
        yield service


NODE = """
const get = (url) => new Promise((done) => require(url.split(":")[0]).get(url, (r) => r.on("data", done)));
const text = (url) => fetch(url).then((r) => r.text(), () => "refused");
const [plain, secure, inside] = process.argv.slice(2);
const tries = [get(plain), get(secure), text(secure), text(inside).then((said) => said != "served")];
Promise.all(tries).then((said) => console.log(said.join(" ")));
"""
JAVA = """class Get { public static void main(String[] urls) throws Exception {
    System.out.println(new String(new java.net.URL(urls[0]).openStream().readAllBytes())); } }"""


@pytest.mark.parametrize(
    ("program", "name", "source", "printed"),
    [("node", "get.js", NODE, "served served served true\n"), ("java", "Get.java", JAVA, "served\n")],
    ids=["node", "java"],
)
def test_node_and_java_find_the_proxy(tmp_path, monkeypatch, public, secure, private, program, name, source, printed):
    monkeypatch.setenv("PATH", PATH)
    if not shutil.which("javac" if program == "java" else program):
        pytest.skip(f"{program} is not installed.")
    urls = f"http://public.test:{public.port}/ https://public.test:{secure.port}/ http://inside.test:{private.port}/"

    async def steps(backend):
        await backend.write(name, source.encode())
        said = (await run(backend, f"NODE_EXTRA_CA_CERTS=cert {program} {name} {urls}")).said
        assert said.endswith(printed), said

    within(sandbox.attach(make_spec(tmp_path)), steps)
    assert not private.asked


def test_git_finds_the_proxy(tmp_path, secure):
    async def steps(backend):
        await run(backend, f"GIT_SSL_CAINFO=cert git ls-remote https://public.test:{secure.port}/a.git")

    within(sandbox.attach(make_spec(tmp_path)), steps)
    assert secure.asked[0] == "GET /a.git/info/refs?service=git-upload-pack"


def test_two_cards_serve_on_one_port_and_each_is_forwarded(tmp_path):
    async def steps(first):
        second = sandbox.attach(specs[1])
        for backend, name, host in ((first, "first", "127.0.0.1"), (second, "second", "0.0.0.0")):
            server, _ = await start(backend, f"cd /tmp; echo {name} > who; {SERVER} {host}")
        await until(lambda: all(spec.network.ports for spec in specs))
        async with httpx.AsyncClient(trust_env=False) as client:
            answers = [await client.get(f"http://127.0.0.1:{spec.network.ports[3000]}/who") for spec in specs]
        assert [answer.text for answer in answers] == ["first\n", "second\n"]
        assert (
            await curl(first, "http://localhost:3000/who")
            == await curl(first, "--noproxy '' localhost:3000/who")
            == "first\n"
        )
        assert await curl(first, f"http://localhost:{specs[1].network.ports[3000]}/who") != "second\n"
        await server.end()
        await until(lambda: not specs[1].network.ports)

    outputs = tmp_path.resolve() / "home" / "outputs"
    specs = [make_spec(tmp_path, scratch=outputs / card, network=Log()) for card in "12"]
    within(sandbox.attach(specs[0]), steps)
    assert not specs[0].network.ports


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" LocalHost:5432 ", "localhost:5432"),
        ("https://NAS.lan./x", "nas.lan:443"),
        ("[::1]:80", "[::1]:80"),
        ("bücher.lan", "xn--bcher-kva.lan"),
    ],
)
def test_addresses_as_people_write_them(typed, meant):
    assert str(Address.parse(typed)) == meant


@pytest.mark.parametrize("typed", ["", "5432", "host:port", "host:0", "host:70000", "a b", "*", "10.0.0.0/8"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadInput, match="is not HOST or HOST:PORT"):
        Address.parse(typed)
