"""Other agents for tests, each set up to use a stand-in model: our small one, and the real ones."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

from agent.config import config_file
from tests.support import responses
from tests.support.scripted import Say, call

SMALL = str(Path(__file__).with_name("small_agent.py"))


def add_small(home, server, **settings):
    entry = {"command": sys.executable, "args": ["-I", SMALL], "env": {"MODEL_URL": server.url}} | settings
    config_file.change(home, {f"agents.small.{name}": value for name, value in entry.items()})


def mcp(tool, /, **arguments):
    return call("mcp", tool=tool, **arguments)


@dataclass
class Small:
    """Each of these is set to ask before a command that writes, and knows how its model calls for one."""

    name = "small"

    def set_up(self, home, user, server, monkeypatch):
        add_small(home, server, mode="ask")

    def is_at_work(self, request):
        """Not a request for a title."""
        return True

    def runs(self, command, saying=""):
        return Say(saying, [("bash", {"command": command})])


class OpenCode(Small):
    name = "opencode"

    def set_up(self, home, user, server, monkeypatch):
        model = {"cost": {"input": 3, "output": 15}, "limit": {"context": 128_000, "output": 8000}}
        local = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": server.url}, "models": {"m": model}}
        settings = {
            "model": "local/m",
            "permission": {"bash": {"*": "ask", "true*": "allow", "sleep*": "allow"}},
            "provider": {"local": local},
        }
        _write(user / ".config/opencode/opencode.json", json.dumps(settings))
        _write(user / ".local/share/opencode/auth.json", json.dumps({"local": {"type": "api", "key": server.key}}))
        config_file.change(home, {"agents.opencode.env": {"OPENCODE_DISABLE_MODELS_FETCH": "1"}})

    def is_at_work(self, request):
        return bool(request.get("tools"))

    def runs(self, command, saying=""):
        return Say(saying, [("bash", {"command": command, "description": "A command"})])


class Codex(Small):
    name = "codex"

    def set_up(self, home, user, server, monkeypatch):
        local = f'name = "local"\nbase_url = "{server.url}"\nwire_api = "responses"\nrequires_openai_auth = true\n'
        _write(
            user / ".codex/config.toml",
            f'model = "gpt-5.5"\nmodel_provider = "local"\n[model_providers.local]\n{local}',
        )
        _write(user / ".codex/auth.json", json.dumps({"OPENAI_API_KEY": server.key}))
        config_file.change(home, {"agents.codex.mode": "read-only"})
        monkeypatch.setattr(responses, "fault", lambda request: None)  # Those rules are for our own requests.

    def is_at_work(self, request):
        return "format" not in request.get("text", {})

    def runs(self, command, saying=""):
        asks = (
            {}
            if command.startswith("true")
            else {"sandbox_permissions": "require_escalated", "justification": "It writes"}
        )
        return Say(saying, [("exec_command", {"cmd": command, "yield_time_ms": 30_000} | asks)])


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
