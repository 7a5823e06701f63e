"""MCP entries as other tools write them."""

import json
import os

import pytest

from agent.config import config_file, keys, mcp_servers
from agent.tools import toolsets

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
