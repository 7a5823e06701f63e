"""What of an MCP server's entry is kept from the screen and from an export."""

import io
import json
import shlex

import pytest

from agent.config import config_file, mcp_secrets, mcp_servers
from hermes_desktop.transfer import exporter


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("https://a.invalid/api/mcp/s/%s/mcp", "ZjJkNmE4YzQtMTIzNC00YWJjLTlkZWYtMDEyMzQ1Njc4OWFi=="),
        ("https://a.invalid/%s/v2/mcp", "fc-0123456789abcdef0123456789abcdef"),
        ("https://a.invalid/%s/sse", "12345678-1234-1234-1234-123456789abc"),
        ("https://a.invalid/mcp?city=Seoul&apiKey=%s&page=2", "hush12345"),
        ("https://a.invalid/mcp?k=%s", "aB3-x9Kq_7Lm-Zp2w_R8"),
        ("https://%s@a.invalid/mcp", "hush"),
        ("postgresql://me:%s@localhost:5432/db", "hun@ter/2"),
        ("redis://:%s@localhost", "hush"),
        ("--api-key %s --port 80", "ctx7sk-SECRET123"),
        ("--db-pass '%s'", "-two words"),
        ("--api-key=%s", "hush"),
        ("--authHeader=%s", "hush"),
        ("https://a.invalid/mcp?author=me&authCode=%s", "hush"),
        ("--token %s", "${UNSET:-hush}"),
        ("--header 'Authorization: %s'", "Bearer hush"),
        ("--header X-API-Key:%s", "hush"),
        ("-e GITHUB_PAT=%s image", "hush"),
        ("'Server=db;Password=%s;User Id=me'", "two words"),
        ("""--config '{"apiKey": "%s", "city": "Seoul"}'""", 'two \\" words'),
        ("""--config '{"password": %s'""", "1234}"),
        ("-c 'serve --token %s --port 80'", "hush"),
        ("serve %s", "sk_live_4eC39HqLyjWDarjt"),
    ],
)
def test_only_the_secret_is_hidden(line, secret):
    assert mcp_secrets.hidden(shlex.split(line % secret)) == shlex.split(line % "[secret]")


@pytest.mark.parametrize(
    "line",
    [
        "-y @modelcontextprotocol/server-sequential-thinking@2025.7.1 awslabs.s3-tables-mcp-server@latest",
        "https://a.invalid:8443/@scope/server/mcp?city=Seoul http://auth:8080/mcp",
        "--api-key ${KEY} --token=${input:api-key} --secret=${env:MY_KEY} --key=${KEY:-}",
        "--header 'Authorization: Bearer ${A1B2C3D4E5F6G7H8_TOKEN}' postgresql://me:${PASSWORD}@localhost/db",
        "--no-auth --max-tokens 100 --key-file ~/key.pem -e GITHUB_TOKEN image",
        "/nix/store/0c7k2x9d4m1q8w5z3b6n/bin/serve --root=/srv/0c7k2x9d4m1q8w5z3b6n",
        f"git+https://a.invalid/server@{'0a' * 20} image@sha256:{'0a' * 32}",
    ],
)
def test_what_is_no_secret_stays(line):
    assert mcp_secrets.hidden(shlex.split(line)) == shlex.split(line)


def test_the_list_the_window_and_the_export_hide_the_same(store, home, cli):
    entries = {
        "far": {"serverUrl": "https://a.invalid/fc-0123456789abcdef0123456789abcdef/mcp"},
        "near": {"command": "serve", "args": ["--api-key", "hush"], "env": {"A": "hush", "B": "${input:b-key}"}},
        "plain": {"url": "https://a.invalid/mcp", "disabledTools": ["listObjectsV2ByBucketAndPrefix"]},
    }
    home.config.write_text(json.dumps({"mcpServers": entries}))
    shown = ["https://a.invalid/[secret]/mcp", "serve --api-key '[secret]'", "https://a.invalid/mcp"]
    assert [server.shown_target for server in mcp_servers.every(config_file.load(home)).values()] == shown
    assert [server["target"] for server in cli.json("mcp", "list")] == shown
    listed = cli("mcp", "list").stdout
    assert all(target in listed for target in shown)
    settings = cli("config", "get", "mcp_servers").stdout
    assert "--api-key" in settings and "hush" not in settings and "0123456789" not in settings
    summary = exporter.write(store, out := io.BytesIO())
    assert json.loads(out.getvalue())["settings"] == {
        "mcp_servers.near.command": "serve",
        "mcp_servers.near.env": {"B": "${input:b-key}"},
        "mcp_servers.plain.disabled_tools": ["listObjectsV2ByBucketAndPrefix"],
        "mcp_servers.plain.url": "https://a.invalid/mcp",
    }
    assert summary.left_out == [
        "The setting mcp_servers.far.server_url: it may hold a secret.",
        "The setting mcp_servers.near.args: it may hold a secret.",
        "A in the setting mcp_servers.near.env: it may be a secret.",
    ]
