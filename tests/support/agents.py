"""Other agents for tests, each set up to use a stand-in model: our small one, and the real ones."""

import json
import os
import socket
import sys
import uuid
from pathlib import Path

from agent.config import config_file
from tests.support import responses
from tests.support.scripted import Raw, Say, call

SMALL = str(Path(__file__).with_name("small_agent.py"))
KEY = "a-made-up-key-for-tests"


def add_small(home, server, **settings):
    entry = {"command": sys.executable, "args": ["-I", SMALL], "env": {"MODEL_URL": server.url}} | settings
    config_file.change(home, {f"agents.small.{name}": value for name, value in entry.items()})


def mcp(tool, /, **arguments):
    return call("mcp", tool=tool, **arguments)


def stand_in_for(server, agent, script):
    """`script` answers the requests of the agent's work, and not those for a title."""

    class Anything(list):
        """The server's checks are for our own requests."""

        def __contains__(self, path):
            return "count" not in path.lower()

        def append(self, mismatch):
            pass

    server.paths = server.mismatches = Anything()
    server.script = lambda asked: agent.spoken(script(asked) if agent.is_at_work(asked) else "A title")


class Small:
    """Each of these sets an agent up, and knows how its model calls a tool. With `asks`, it asks before it writes."""

    name = "small"

    def set_up(self, home, user, server, monkeypatch, asks):
        add_small(home, server, mode="ask" if asks else None)

    def is_at_work(self, request):
        return True

    def spoken(self, reply):
        return reply

    def runs(self, command, saying=""):
        return Say(saying, [("bash", {"command": command})])


class OpenCode(Small):
    name = "opencode"

    def set_up(self, home, user, server, monkeypatch, asks):
        model = {"cost": {"input": 3, "output": 15}, "limit": {"context": 128_000, "output": 8000}}
        local = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": server.url}, "models": {"m": model}}
        settings = {"model": "local/m", "provider": {"local": local}}
        settings |= {"permission": {"bash": {"*": "ask", "true*": "allow", "sleep*": "allow"}}} if asks else {}
        server.key = KEY
        _write(user / ".config/opencode/opencode.json", json.dumps(settings))
        _write(user / ".local/share/opencode/auth.json", json.dumps({"local": {"type": "api", "key": KEY}}))
        config_file.change(home, {"agents.opencode.env": {"OPENCODE_DISABLE_MODELS_FETCH": "1", "SHELL": "/bin/bash"}})

    def is_at_work(self, request):
        return bool(request.get("tools"))

    def runs(self, command, saying=""):
        return Say(saying, [("bash", {"command": command, "description": "A command"})])

    def writes(self, path, text):
        return call("write", filePath=str(path), content=text)

    def uses(self, tool, **arguments):
        return call(f"hermes_{tool}", **arguments)


class Codex(Small):
    name = "codex"

    def set_up(self, home, user, server, monkeypatch, asks):
        local = f'name = "local"\nbase_url = "{server.url}"\nwire_api = "responses"\nrequires_openai_auth = true\n'
        server.key, self._asks = KEY, asks
        _write(
            user / ".codex/config.toml",
            f'model = "gpt-5.5"\nmodel_provider = "local"\n[model_providers.local]\n{local}',
        )
        _write(user / ".codex/auth.json", json.dumps({"OPENAI_API_KEY": KEY}))
        config_file.change(home, {"agents.codex.mode": "read-only" if asks else None})
        monkeypatch.setattr(responses, "fault", lambda request: None)
        monkeypatch.setattr(responses, "items", self._items)

    def _items(self, say, request):
        name = uuid.uuid4().hex
        calls = [
            responses.function_call(name, tool.rpartition("/")[2], arguments)
            | ({"namespace": "mcp__hermes"} if "/" in tool else {})
            for tool, arguments in say.calls
        ]
        return [responses.message(name, say.text, "commentary" if calls else "final_answer")] * bool(say.text) + calls

    def is_at_work(self, request):
        return "format" not in request.get("text", {})

    def runs(self, command, saying=""):
        escalated = {"sandbox_permissions": "require_escalated", "justification": "It writes"}
        asks = escalated if self._asks and not command.startswith("true") else {}
        return Say(saying, [("exec_command", {"cmd": command, "yield_time_ms": 30_000} | asks)])

    def writes(self, path, text):
        return self.runs(f"apply_patch <<'END'\n*** Begin Patch\n*** Add File: {path}\n+{text}*** End Patch\nEND")

    def uses(self, tool, **arguments):
        return call(f"hermes/{tool}", **arguments)


class Claude(Small):
    name = "claude"

    def set_up(self, home, user, server, monkeypatch, asks):
        server.key = KEY
        variables = {
            "ANTHROPIC_BASE_URL": server.url.removesuffix("/v1"),
            "ANTHROPIC_API_KEY": KEY,
            "SHELL": "/bin/bash",
        }
        variables |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "CLAUDE_CODE_MAX_RETRIES": "0"}
        config_file.change(home, {"agents.claude.env": variables, "agents.claude.mode": "default" if asks else None})
        _write(
            user / ".claude/settings.json", json.dumps({"permissions": {"allow": ["Bash(true:*)", "Bash(sleep:*)"]}})
        )

    def is_at_work(self, request):
        return bool(request.get("tools"))

    def spoken(self, reply):
        if isinstance(reply := Say(reply) if isinstance(reply, str) else reply, Raw):
            return reply
        if reply.hold:
            reply.hold.wait()
        blocks = [({"type": "text", "text": ""}, {"type": "text_delta", "text": reply.text})] * bool(reply.text)
        for tool, arguments in reply.calls:
            block = {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": tool, "input": {}}
            blocks.append((block, {"type": "input_json_delta", "partial_json": json.dumps(arguments)}))
        message = {
            "id": f"msg_{uuid.uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": "claude-sonnet-4-5",
            "content": [],
        }
        events = [{"type": "message_start", "message": message | {"usage": {"input_tokens": 900, "output_tokens": 1}}}]
        for index, (block, delta) in enumerate(blocks):
            parts = {"start": {"content_block": block}, "delta": {"delta": delta}, "stop": {}}
            events += [{"type": f"content_block_{part}", "index": index, **more} for part, more in parts.items()]
        ending = {"delta": {"stop_reason": "tool_use" if reply.calls else "end_turn"}, "usage": {"output_tokens": 20}}
        events += [{"type": "message_delta", **ending}, {"type": "message_stop"}]
        return _stream(f"event: {event['type']}\ndata: {json.dumps(event)}" for event in events)

    def runs(self, command, saying=""):
        return Say(saying, [("Bash", {"command": command})])

    def writes(self, path, text):
        return call("Write", file_path=str(path), content=text)

    def uses(self, tool, **arguments):
        return call(f"mcp__hermes__{tool}", **arguments)


class Gemini(Small):
    name = "gemini"

    def set_up(self, home, user, server, monkeypatch, asks):
        variables = {"GOOGLE_GEMINI_BASE_URL": server.url.removesuffix("/v1"), "GEMINI_API_KEY": KEY}
        settings = {"security": {"auth": {"selectedType": "gemini-api-key"}}, "model": {"name": "gemini-2.5-pro"}}
        rule = 'toolName = "run_shell_command"\ncommandPrefix = ["true", "sleep"]\ndecision = "allow"\npriority = 100\n'
        _write(user / ".gemini/policies/waiting.toml", f"[[rule]]\n{rule}")
        config_file.change(home, {"agents.gemini.env": variables, "agents.gemini.mode": "default" if asks else None})
        _write(user / ".gemini/settings.json", json.dumps(settings | {"privacy": {"usageStatisticsEnabled": False}}))

    def is_at_work(self, request):
        return bool(request.get("tools"))

    def spoken(self, reply):
        if isinstance(reply := Say(reply) if isinstance(reply, str) else reply, Raw):
            return reply
        if reply.hold:
            reply.hold.wait()
        parts = [{"text": reply.text}] * bool(reply.text)
        parts += [{"functionCall": {"name": tool, "args": arguments}} for tool, arguments in reply.calls]
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
        usage = {"promptTokenCount": 900, "candidatesTokenCount": 20, "totalTokenCount": 920}
        return _stream([f"data: {json.dumps({'candidates': [candidate], 'usageMetadata': usage})}"])

    def runs(self, command, saying=""):
        return Say(saying, [("run_shell_command", {"command": command})])

    def writes(self, path, text):
        return call("write_file", file_path=str(path), content=text)

    def uses(self, tool, **arguments):
        return call(f"mcp_hermes_{tool}", **arguments)


REAL = [OpenCode(), Codex(), Claude(), Gemini()] if os.environ.get("REAL_AGENTS") else []


def require_no_way_out():
    assert not REAL or [name for _, name in socket.if_nameindex()] == ["lo"], "Run these with `make test-agents`."


def conversation(request):
    return json.dumps(request.get("messages") or request.get("input") or request["contents"])


def _stream(events):
    return Raw("".join(f"{event}\n\n" for event in events), content_type="text/event-stream")


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
