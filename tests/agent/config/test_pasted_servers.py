"""MCP entries as other tools write them."""

import json
import os

import pytest

from agent.config import config_file, keys, mcp_servers
from agent.tools import mcp_import, toolsets
from board.errors import BadInput

PLAIN = {"command": "serve"}


@pytest.fixture
def pasted(home):
    def paste(entries, section="mcpServers"):
        home.create()
        home.config.write_text(json.dumps({section: entries, "inputs": []}))
        return {server.name: server for server in mcp_servers.every(config_file.load(home)).values()}

    return paste


@pytest.mark.parametrize("section", ["mcpServers", "servers"])
def test_any_name_is_read_and_can_be_turned_on_and_removed(pasted, act, home, section):
    entries = {
        "My Server": PLAIN | {"disabled": True},
        "example.org/some/server": PLAIN,
        "My.Server": PLAIN,
        "날씨": PLAIN,
    }
    servers = pasted(entries, section)
    assert len(servers) == 4 and "example-org-some-server" in servers and not servers["My-Server"].enabled
    toolsets.switch(act, "mcp-my-server", True)
    assert "mcp-my-server" in toolsets.enabled(config_file.load(home))
    toolsets.remove_server(act, "example-org-some-server")
    assert len(mcp_servers.every(config_file.load(home))) == 3


def test_their_fields_and_variables(pasted):
    servers = pasted(
        {
            "far": {"type": "sse", "serverUrl": "https://a.invalid/${UNSET_HERE:-v1}", "disabledTools": ["drop"]},
            "near": PLAIN
            | {"args": ["~/a.py", "--root=~", "a~b"], "cwd": "${userHome}", "env": {"K": "${input:api-key}"}},
        }
    )
    far, near, user = servers["far"], servers["near"], os.path.expanduser("~")
    assert (far.transport, far.filled({"UNSET_HERE": ""}).url, far.keeps("drop")) == (
        "sse",
        "https://a.invalid/v1",
        False,
    )
    assert (far.variables, near.variables) == ({"UNSET_HERE": False}, {"INPUT_API_KEY": True})
    filled = near.filled({"INPUT_API_KEY": "k"})
    assert (filled.args, filled.cwd, filled.env) == ([f"{user}/a.py", f"--root={user}", "a~b"], user, {"K": "k"})


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        (PLAIN | {"cwd": "${workspaceFolder}/src"}, "${workspaceFolder}"),
        (PLAIN | {"envFile": ".env"}, "envFile"),
        (PLAIN | {"timeout": "soon"}, "odd.timeout must be"),
        (PLAIN | {"tools": ["*"]}, "odd.tools must hold"),
        ("npx server", "odd must hold"),
    ],
)
def test_one_that_cannot_be_used_says_why_and_stops_no_other(pasted, home, entry, named):
    servers = pasted({"odd": entry, "good": PLAIN})
    assert named in mcp_servers.missing_requirement(home, servers["odd"])
    assert mcp_servers.missing_requirement(home, servers["good"]) is None


@pytest.mark.parametrize(
    ("program", "header"),
    [("mcp-remote@latest", "Authorization:${AUTH_HEADER}"), ("other", "Authorization:Bearer between-us")],
)
def test_an_entrys_own_variable_is_filled_in_unless_its_program_does_that(pasted, home, program, header):
    args = [program, "https://${HOST}/mcp", "--header", "Authorization:${AUTH_HEADER}"]
    env = {"AUTH_HEADER": "Bearer between-us", "HOST": "a.invalid"}
    server = pasted({"far": {"command": "npx", "args": args, "env": env}})["far"]
    assert mcp_servers.missing_requirement(home, server) is None
    filled, mask = mcp_servers.with_keys(home, server)
    assert (filled.args, filled.env) == ([program, "https://a.invalid/mcp", "--header", header], env)
    assert mask("Sent Bearer between-us") == "Sent [secret]"


@pytest.mark.parametrize("written", ["${WIKI_KEY}", ""])
def test_a_variable_that_an_entry_only_passes_on_or_leaves_empty_is_still_needed(pasted, home, written):
    entry = {"url": "https://a.invalid", "headers": {"X-Key": "${WIKI_KEY}"}, "env": {"WIKI_KEY": written}}
    server = pasted({"far": entry})["far"]
    assert "WIKI_KEY" in mcp_servers.missing_requirement(home, server)
    keys.save_named(home, "WIKI_KEY", "stored")
    assert mcp_servers.with_keys(home, server)[0].headers == {"X-Key": "stored"}


OWN = "# Mine\nagent:\n  max_turns: 5\n"
ENTRY = '"p": {"command": "serve", "args": ["https://a.invalid//b", "a // b", "src/*"]}'


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (OWN + "servers: {\n  // Theirs\n  ENTRY\n}\n", "JSON comment at line 5.*delete the comment"),
        (OWN + "servers: {\n  /* Two\n  lines */\n  ENTRY\n}\n", "JSON comment at line 5"),
        ('{\n  "servers": {\n    ENTRY // Theirs\n  }\n}\n', "JSON comment at line 3"),
        (OWN + '{\n  // Theirs\n  "mcpServers": {ENTRY}\n}\n', "JSON snippet at line 4.*Paste under Settings"),
        (OWN + '  {"mcpServers": {ENTRY}}\n', "JSON snippet at line 4"),
        ('{"mcpServers": {ENTRY}}\n' + OWN, "JSON snippet at line 1"),
        ('{"mcpServers": {ENTRY}}\n{"servers": {ENTRY}}\n', "JSON snippet at line 2"),
        ('{"mcpServers": {ENTRY ENTRY}}\n', "not valid YAML at line 1"),
        ("notes: |\n  // Code\nagent: [\n", "not valid YAML"),
    ],
)
def test_json_that_breaks_the_settings_is_named_as_the_cause(home, source, cause):
    home.create()
    home.config.write_text(source.replace("ENTRY", ENTRY))
    with pytest.raises(BadInput, match=cause):
        config_file.load(home)


def test_a_comment_that_yaml_takes_for_an_argument_is_not_passed_on(home):
    home.create()
    home.config.write_text('servers: {"p": {"command": "serve", "args": ["-a", // Theirs\n  "-b"]}}')
    assert "JSON comment" in mcp_servers.missing_requirement(home, mcp_servers.named(config_file.load(home), "p"))


@pytest.mark.parametrize(
    "snippet",
    [
        '{"mcpServers": {ENTRY}}',
        '// Theirs\n{\n\t"inputs": [],\n\t"servers": { /* It\'s "new" */\n\t\tENTRY, // Last\n\t},\n}',
        '{"editor.fontSize": 12, "mcp": {"servers": {ENTRY}}}',
        '{"statusLine": {"command": "other"}, "mcpServers": {ENTRY}}',
        '```json\n{"mcpServers": {ENTRY}}\n```\n',
        '"mcpServers": {\nENTRY\n},',
        "servers: {\n  // Theirs\n  ENTRY\n}",
        "ENTRY,",
    ],
)
def test_a_snippet_is_added_beside_the_other_settings(act, home, snippet):
    home.config.write_text(OWN)
    [added], refusals = mcp_import.add_servers(act, snippet.replace("ENTRY", ENTRY), "It")
    assert added.settings == {"command": "serve", "args": ["https://a.invalid//b", "a // b", "src/*"]} and not refusals
    assert home.config.read_text().startswith(OWN) and "mcp-p" in toolsets.enabled(config_file.load(home))


@pytest.mark.parametrize(
    ("snippet", "cause"),
    [
        ("", "names no MCP server"),
        ('{"command": "serve", "env": {"A": "b"}}', "names no MCP server"),
        ('{"mcpServers": {\n"p": {"command": "a" "args": []}}}', "JSON at line 2"),
        ('{"p": {"command": "a", "tools": {"exlude": ["drop"]}}}', "did you mean"),
    ],
)
def test_a_snippet_that_cannot_be_read_adds_nothing(act, home, snippet, cause):
    with pytest.raises(BadInput, match=cause):
        mcp_import.add_servers(act, snippet, "It")
    assert not mcp_servers.every(config_file.load(home))


def test_names_that_differ_only_in_case_and_an_escaped_emoji_lose_nothing(act):
    entries = {"my.server": {"command": "one", "args": ["😀"]}, "My Server": {"command": "two"}}
    added, refusals = mcp_import.add_servers(act, json.dumps({"mcpServers": entries}), "It")
    assert {server.command: server.args for server in added} == {"one": ["😀"], "two": []} and not refusals


def test_the_command_adds_what_it_can_and_names_the_rest(cli, home, tmp_path):
    entries = {"My Server": PLAIN | {"disabled": True}, "far": {"type": "sse", "serverUrl": "https://a.invalid"}}
    (path := tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": entries}))
    listed = cli.json("mcp", "import", path)
    assert [(server["name"], server["enabled"]) for server in listed] == [("far", True), ("My-Server", False)]
    assert mcp_servers.named(config_file.load(home), "far").transport == "sse"
    entries |= {"far": PLAIN, "new": PLAIN, "none": {}, "odd": PLAIN | {"envFile": ".env"}}
    done = cli("mcp", "import", "-", input=json.dumps({"servers": entries}))
    assert done.returncode == 1 and [line.split()[0] for line in done.stderr.splitlines()] == ["far", "none", "odd"]
    assert list(mcp_servers.every(config_file.load(home))) == ["mcp-far", "mcp-my-server", "mcp-new"]
