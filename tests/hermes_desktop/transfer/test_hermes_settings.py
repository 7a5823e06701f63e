"""The settings, keys, profiles and cron jobs of a Hermes Agent home."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.config import config_file, keys, mcp_servers, option_index, profiles
from board.schedules import cron as cron_syntax
from board.schedules import timetable
from board.schedules.parse import schedule_parser
from board.statuses import Status
from hermes_desktop.transfer.readers import hermes
from hermes_desktop.transfer.readers.hermes import cron
from tests.support.hermes_home import put

NEW_YEAR = datetime(2027, 1, 1, tzinfo=UTC).timestamp()


@pytest.fixture
def read(folder, home):
    """Reads a home with these files, and puts its settings and keys into ours."""

    def read(written="", env="", jobs=(), **files):
        for name, content in {"config.yaml": written, ".env": env, "cron/jobs.json": {"jobs": jobs}, **files}.items():
            put(folder, name, content)
        with hermes.read(folder) as records:
            config_file.change(home, records.settings)
            for name, value in records.keys.items():
                keys.save_named(home, name, value)
            assert "hush" not in repr([records.settings, records.left_out, records.notes])
            return records

    return read


def test_only_valid_settings_that_take_away_no_safeguard(read):
    records = read(
        "agent: {max_turns: 90, verbose: true}\nterminal: {backend: local, timeout: soon}\ntelegram: {enabled: true}\n"
        "memory: {write_approval: false, memory_char_limit: 3000}\nskills: {write_approval: no}\n"
        "platform_toolsets: {cli: [file, computer_use, yuanbao], telegram: [web, terminal]}"
    )
    assert records.settings == {
        "agent.max_turns": 90,
        "memory.memory_char_limit": 3000,
        "platform_toolsets.cli": ["file"],
        "platform_toolsets.telegram": ["web"],
    }
    for name in ("verbose", ".backend", ".timeout", ".enabled", "memory.write", "skills.write", "computer_", "yuanbao"):
        assert name in "".join(records.left_out)


@pytest.mark.parametrize(
    ("written", "server"),
    [
        ("model: {provider: custom, default: m, base_url: 'http://box:1/v1', api_key: hush}", "http://box:1/v1"),
        ("model: {name: m, api_base: '${BOX}', api_key: '${OWN_KEY}'}", "http://box:2/v1"),
        (
            "model: {provider: 'custom:b'}\nproviders: {b: {api: 'http://b', key_env: OWN_KEY, default_model: m}}",
            "http://b",
        ),
        ("model: m\nprovider: B\ncustom_providers: [{name: B, base_url: 'http://b', api_key: hush}]", "http://b"),
        ("model: {default: m, provider: anthropic, api_key: hush}", "https://api.anthropic.com/v1"),
        ("model: m", "https://openrouter.ai/api/v1"),
    ],
)
def test_the_model_comes_with_its_server_and_key(read, home, written, server):
    read(written, "export OWN_KEY='hush'\nBOX=http://box:2/v1\nOPENROUTER_API_KEY=hush")
    configured = config_file.load(home)
    assert (configured.model().name, configured.base_url) == ("m", server)
    assert keys.for_server(home, configured, server) == "hush"


@pytest.mark.parametrize(
    "section",
    ["provider: openai-codex", "base_url: 'http://u:hush@b'", "base_url: 'http://b', api_mode: bedrock_converse"],
)
def test_a_model_that_cannot_be_reached_from_here_is_left_out_whole(read, section):
    records = read(f"model: {{default: m, context_length: 9000, {section}}}")
    assert records.settings == {}
    assert records.left_out[0].startswith("The model: ")


def test_a_server_with_the_responses_api_keeps_it(read, home):
    read("model: {default: m, base_url: 'http://b', api_mode: codex_responses}")
    assert config_file.load(home).model().api_mode == "responses"


def test_other_models_and_keys(read):
    records = read(
        "fallback_providers: [{provider: copilot, model: a}, {base_url: 'http://b', model: c, api_key: hush1}]\n"
        "delegation: {provider: openai, model: d}\nauxiliary: {vision: {provider: bedrock, model: e}}\n"
        "platforms: {telegram: {token: hush2}}\nother: {password: hush3}",
        "TAVILY_API_KEY=hush4\nnot hush\nX_REFRESH_TOKEN=hush\nHERMES_DEBUG=1\nSEARXNG_URL=http://s",
    )
    assert records.settings == {
        "fallback_providers": [{"base_url": "http://b", "model": "c"}],
        "delegation.provider": "openai",
        "delegation.model": "d",
        "web.searxng_url": "http://s",
    }
    names = [keys.variable("http://b"), "TELEGRAM_BOT_TOKEN", "OTHER_PASSWORD", "TAVILY_API_KEY"]
    assert records.keys == {name: f"hush{number}" for number, name in enumerate(names, 1)}
    for name in ("copilot", "bedrock", "Line 2 of .env", "X_REFRESH_TOKEN", "HERMES_DEBUG"):
        assert name in "".join(records.left_out)


def test_mcp_servers_are_off_and_get_their_secrets_from_the_keys(read, home):
    args = ["-y", "@a/b", "--token", "hush", "--api-key=hush", "postgres://u:hush@db/x"]
    env = {"GH_TOKEN": "hush", "ODD": "hush-41x9", "LEVEL": "debug", "MINE": "${MINE}"}
    far = {"url": "https://far/mcp?k=hush", "headers": {"Authorization": "Bearer hush"}}
    servers = {"near": {"command": "npx", "args": args, "env": env, "trusted": True, "enabled": True}, "far": far}
    records = read({"mcp_servers": servers}, "MINE=hush")
    found = {each.name: each.filled(records.keys) for each in mcp_servers.every(config_file.load(home)).values()}
    assert (found["near"].args, found["near"].env) == (args, env | {"MINE": "hush"})
    assert (found["far"].url, found["far"].headers) == (far["url"], far["headers"])
    assert not any(each.enabled or each.trusted for each in found.values())
    assert records.settings["mcp_servers.near.args"][:3] == args[:3]
    assert records.settings["mcp_servers.near.env"]["LEVEL"] == "debug"


def test_profiles(read, home):
    files = {
        "SOUL.md": "Be brief.",
        "profiles/dev/SOUL.md": "Be exact.",
        "profiles/dev/profile.yaml": "description: Writes code.",
        "profiles/dev/.env": "A_KEY=hush2",
        "profiles/dev/config.yaml": "model: {provider: openai, default: m}\ntoolsets: [file]\nagent: {max_turns: 5}\n"
        "terminal: {backend: docker, docker_image: node}",
        "profiles/bare/config.yaml": "[broken",
    }
    records = read(env="A_KEY=hush1", **files)
    configured = config_file.load(home)
    dev = profiles.get(configured, "dev-2")
    assert (dev.model, dev.toolsets, dev.instructions) == ("openai m", ["file"], "Writes code.\n\nBe exact.")
    assert (dev.backend, dev.docker_image) == ("docker", "node")
    assert profiles.get(configured, "default").instructions == "Be brief."
    assert "bare" in profiles.names(configured)
    assert records.keys == {"A_KEY": "hush1"}
    for name in ("A_KEY", "agent.max_turns", "not valid YAML"):
        assert name in "".join(records.left_out)


def job(name, **schedule):
    return {"id": name, "name": name, "prompt": "Look.", "schedule": schedule}


def test_jobs(read):
    jobs = [
        job("a", kind="interval", minutes=1440) | {"repeat": {"times": 5, "completed": 2}, "enabled_toolsets": ["web"]},
        job("b", kind="once", run_at="2020-03-01T01:00:00.5+00:00"),
        job("c", kind="cron", expr="0 9 * * 1") | {"script": "x.py", "deliver": "telegram"},
        job("d", kind="cron", expr="*/5 * * * * *"),
        job("e", kind="interval", minutes=5) | {"state": "completed"},
        7,
    ]
    records = read("timezone: Asia/Seoul", jobs=jobs)
    a, b, c, d, e = records.entries
    assert schedule_parser.parse(a.recurrence.typed, "UTC", NEW_YEAR).seconds == 86_400
    assert (a.recurrence.options, a.settings) == ({"times": 3}, {"toolsets": ["web"]})
    assert b.recurrence.typed == "2020-03-01T10:00:00+09:00"
    assert (c.recurrence.typed, c.recurrence.zone) == ("0 9 * * 1", "Asia/Seoul")
    assert (d.recurrence, d.status, e.recurrence, e.status) == (None, Status.BACKLOG, None, Status.DONE)
    assert len(records.left_out) == 5


@pytest.mark.parametrize(("offset", "zone"), [("+01:00", "Europe/Berlin"), ("+09:00", "Etc/GMT-9"), ("Z", "UTC")])
def test_jobs_from_a_machine_in_another_zone_keep_its_clock(read, monkeypatch, offset, zone):
    monkeypatch.setattr(timetable, "_machine_zone", lambda: "Europe/Berlin")
    records = read(jobs=[job("a", kind="cron", expr="0 9 * * *") | {"next_run_at": f"2027-01-01T09:00:00{offset}"}])
    assert records.entries[0].recurrence.zone == zone


@pytest.mark.parametrize(
    ("written", "days"),
    [
        ("0 9 */2 * 1", [1, 3, 4, 5, 7]),
        ("0 9 5 * */2", [2, 3, 5, 7, 9]),
        ("0 9 * * 5-1", [1, 2, 3, 4, 8]),
        ("0 9 * * 1 0", [4, 11, 18, 25, 1]),
    ],
)
def test_cron_is_due_on_the_days_that_croniter_gives(written, days):
    table, at, found = schedule_parser.parse(cron.respelled(written), "UTC", NEW_YEAR), NEW_YEAR, []
    for _ in days:
        at = table.after(at)
        found.append(table.local(at).day)
    assert found == days


@given(st.integers(0, 23), st.integers(0, 23))
def test_a_range_of_hours_may_wrap(first, last):
    [rule] = schedule_parser.parse(cron.respelled(f"0 {first}-{last} * * *"), "UTC", NEW_YEAR).crons
    hours = {(first + step) % 24 for step in range((last - first) % 24 + 1)}
    assert cron_syntax.rule(rule).hours == hours


WORDS = (
    "model provider base_url api_key providers mcp_servers command args env url tools toolsets platform_toolsets cli"
    " terminal backend delegation fallback_providers skills disabled agent disabled_toolsets timezone custom http://b"
    " schedule kind cron once interval expr run_at minutes name repeat times enabled_toolsets"
)
NAMES = st.sampled_from(WORDS.split())
ANYTHING = st.recursive(
    NAMES | st.none() | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner)
)


@given(st.dictionaries(NAMES, ANYTHING))
def test_files_of_any_shape_give_only_valid_settings(tmp_path_factory, written):
    folder = tmp_path_factory.mktemp("hermes")
    for name in ("config.yaml", "profiles/p/config.yaml"):
        put(folder, name, written)
    put(folder, "cron/jobs.json", [written])
    with hermes.read(folder) as records:
        assert "p" in profiles.names(config_file.Config(records.settings))
        for name, value in records.settings.items():
            assert option_index.named(name).read(value) == value


def test_a_cron_that_is_respelled_or_may_mean_something_else_is_noted(read):
    records = read(jobs=[job(expr, kind="cron", expr=expr) for expr in ("0 9 * * 1-5", "0 9 * * 5-1", "0 9 * * 5-5")])
    respelled, doubted = records.notes
    assert "“0 9 * * 5,6,0,1”" in respelled
    assert "Check the schedule of the job “0 9 * * 5-5”" in doubted


def test_an_mcp_client_secret_becomes_a_key(read):
    entry = {"url": "https://far/mcp", "auth": "oauth", "oauth": {"client_id": "mine", "client_secret": "hush"}}
    records = read({"mcp_servers": {"far": entry}})
    assert records.settings["mcp_servers.far.oauth.client_id"] == "mine"
    assert records.keys[records.settings["mcp_servers.far.oauth.client_secret"].strip("${}")] == "hush"
