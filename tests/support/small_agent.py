"""A small coding agent that speaks the Agent Client Protocol. Its model is the Chat Completions server at $MODEL_URL.

It has its settings, login and sessions in ~/.small. Its tools are `bash`, `plan`, `mcp`, `report`, `at_once` and `act`.
It needs only the standard library, so that it starts at once.
"""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
import urllib.error
import urllib.request
import uuid
from pathlib import Path

SESSIONS = Path.home() / ".small" / "sessions"
_writing = threading.Lock()


class Refused(Exception):
    """With the error's code and message."""


class Cancelled(Exception):
    pass


def send(**message):
    with _writing:
        print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


class Agent:
    def __init__(self):
        self.mode, self.model, self.command = "free", "small", None
        self.cancelled, self.answers = threading.Event(), queue.Queue()

    def serve(self):
        print("Starting up, which is no JSON", flush=True)
        for message in map(json.loads, sys.stdin):
            if "method" not in message:
                self.answers.put(message["result"])
            elif message["method"] == "session/cancel":
                self.cancelled.set()
                if self.command and self.command.poll() is None:
                    os.killpg(self.command.pid, signal.SIGKILL)
            elif "id" in message:
                self.cancelled.clear()
                threading.Thread(target=self.answer, args=[message], daemon=True).start()

    def answer(self, message):
        try:
            send(id=message["id"], result=getattr(self, message["method"].rpartition("/")[2])(**message["params"]))
        except Refused as refused:
            send(id=message["id"], error={"code": refused.args[0], "message": refused.args[1]})

    def update(self, kind, /, **fields):
        send(method="session/update", params={"sessionId": self.id, "update": {"sessionUpdate": kind, **fields}})

    def say(self, text):
        for start in range(0, len(text), 10):
            self.update("agent_message_chunk", content={"type": "text", "text": text[start : start + 10]})

    def initialize(self, **_):
        return {
            "protocolVersion": 1,
            "agentCapabilities": {"loadSession": "CANNOT_LOAD" not in os.environ},
            "agentInfo": {"name": os.environ.get("COUNTS_ANEW_AS", "small"), "version": "1"},
        }

    def new(self, **params):
        self.id, self.kept = uuid.uuid4().hex, {"messages": [], "cost": 0}
        return {"sessionId": self.id} | self.opened(**params)

    def load(self, sessionId, **params):
        if not (SESSIONS / sessionId).exists():
            raise Refused(-32002, "No such session")
        self.id, self.kept = sessionId, json.loads((SESSIONS / sessionId).read_text())
        if "COUNTS_ANEW_AS" in os.environ:
            self.kept["cost"] = 0
        if "PLAYS_BACK_LATE" in os.environ:
            threading.Timer(0.6, self.play_back).start()
        else:
            self.play_back()
        return self.opened(**params)

    def play_back(self):
        for message in [message for message in self.kept["messages"] if message["role"] == "assistant"]:
            self.say(message["content"])
            for call in message.get("tool_calls", []):
                self.update("tool_call", toolCallId=call["id"], title="Played back", status="completed")

    def opened(self, cwd, mcpServers, **_):
        self.folder, self.servers = cwd, mcpServers
        models = [{"value": name, "name": name} for name in ("small", "large")]
        model = {"id": "model", "name": "Model", "category": "model", "type": "select", "currentValue": "small"}
        modes = [{"id": name, "name": name} for name in ("free", "ask")]
        return {
            "modes": {"currentModeId": "free", "availableModes": modes},
            "configOptions": [model | {"options": models}],
        }

    def set_mode(self, modeId, **_):
        self.mode = modeId
        return {}

    def set_config_option(self, value, **_):
        self.model = value
        return {"configOptions": []}

    def remember(self, message):
        self.kept["messages"].append(message)
        SESSIONS.mkdir(parents=True, exist_ok=True)
        (SESSIONS / "new").write_text(json.dumps(self.kept))
        (SESSIONS / "new").replace(SESSIONS / self.id)

    def prompt(self, prompt, **_):
        self.remember({"role": "user", "content": prompt[0]["text"]})
        used, reason = {"inputTokens": 0, "outputTokens": 0}, "end_turn"
        try:
            while calls := self.step(used):
                for call in calls:
                    tool, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
                    if tool == "act" and "stop" in arguments:
                        return {"stopReason": arguments["stop"]}
                    result = getattr(self, tool)(uuid.uuid4().hex, **arguments)
                    self.remember({"role": "tool", "tool_call_id": call["id"], "content": result})
        except Cancelled:
            reason = os.environ.get("WHEN_CANCELLED", "cancelled")
        return {"stopReason": reason, "usage": used | {"totalTokens": sum(used.values())}}

    def step(self, used):
        if self.cancelled.wait(0.15 if self.kept["messages"][-1]["role"] == "tool" else 0):  # As a model takes time.
            raise Cancelled
        replies = queue.Queue()
        threading.Thread(target=lambda: replies.put(self.ask_model()), daemon=True).start()
        while replies.empty():
            if self.cancelled.wait(0.005):
                raise Cancelled
        if isinstance(chunks := replies.get(), Refused):
            raise chunks
        deltas = [choice["delta"] for chunk in chunks for choice in chunk["choices"]]
        text, calls, usage = "".join(delta.get("content", "") for delta in deltas), {}, chunks[-1]["usage"]
        for part in (part for delta in deltas for part in delta.get("tool_calls", [])):
            if "id" in part:
                calls[part["index"]] = {"id": part["id"], "type": "function", "function": part["function"]}
            else:
                calls[part["index"]]["function"]["arguments"] += part["function"]["arguments"]
        self.say(text)
        used["inputTokens"] += usage["prompt_tokens"]
        used["outputTokens"] += usage["completion_tokens"]
        self.kept["cost"] += usage.get("cost", 0)
        cost = {"cost": {"amount": self.kept["cost"], "currency": "USD"}} if "cost" in usage else {}
        self.remember({"role": "assistant", "content": text} | ({"tool_calls": [*calls.values()]} if calls else {}))
        self.update("usage_update", used=usage["total_tokens"], size=100_000, **cost)
        return [*calls.values()]

    def ask_model(self):
        url = os.environ.get("MODEL_URL") or json.loads((SESSIONS.parent / "settings.json").read_text())["url"]
        body = json.dumps({"model": self.model, "stream": True, "messages": self.kept["messages"]}).encode()
        headers = {"Authorization": f"Bearer {os.environ.get('MODEL_KEY')}"}
        try:
            with urllib.request.urlopen(urllib.request.Request(f"{url}/chat/completions", body, headers)) as answer:
                return [json.loads(line[6:]) for line in answer if line.startswith(b"data: {")]
        except urllib.error.HTTPError as error:
            return Refused(-32000 if error.code == 401 else -32603, error.read().decode())
        except OSError as error:
            return Refused(-32603, str(error))

    def bash(self, name, command):
        self.update("tool_call", toolCallId=name, title="bash", kind="execute", status="pending")
        call = {"toolCallId": name, "title": command, "rawInput": {"command": command}}
        if self.mode == "ask" and not command.startswith("true"):
            options = [
                {"optionId": f"id-{kind}", "name": kind, "kind": kind}
                for kind in ("reject_once", "allow_always", "allow_once")
            ]
            params = {"sessionId": self.id, "toolCall": call, "options": options}
            send(id=name, method="session/request_permission", params=params)
            if self.answers.get()["outcome"].get("optionId") != "id-allow_once":
                self.update("tool_call_update", toolCallId=name, status="failed")
                return "Not allowed."
        self.update("tool_call_update", status="in_progress", **call)
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        self.command = subprocess.Popen(["bash", "-c", command], cwd=self.folder, start_new_session=True, **options)
        printed = ""
        for line in self.command.stdout:
            printed += line
            self.update("tool_call_update", toolCallId=name, content=_content(printed))
        self.update("tool_call_update", toolCallId=name, status="failed" if self.command.wait() else "completed")
        return printed

    def plan(self, name, **statuses):
        entries = [{"content": step, "status": status, "priority": "low"} for step, status in statuses.items()]
        self.update("plan", entries=entries)
        return "Planned."

    def mcp(self, name, /, tool, **arguments):
        [server] = self.servers
        self.update("tool_call", toolCallId=name, title=f"{server['name']}_{tool}", rawInput=arguments)
        variables = {variable["name"]: variable["value"] for variable in server["env"]}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with subprocess.Popen([server["command"], *server["args"]], env=variables, **pipes) as child:

            def ask(method, params):
                print(
                    json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params}), file=child.stdin
                )
                return json.loads(child.stdout.readline())["result"]

            client = {"name": "small", "version": "1"}
            ask("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
            print(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}), file=child.stdin)
            answer = ask("tools/call", {"name": tool, "arguments": arguments})
        status, text = "failed" if answer.get("isError") else "completed", answer["content"][0]["text"]
        self.update("tool_call_update", toolCallId=name, status=status, content=_content(text))
        return text

    def report(self, name, updates, asks=None):
        """Sends these as they are. `asks` is a call for which it wants permission first, or meanwhile."""
        if asks:
            options = [{"optionId": kind, "name": kind, "kind": kind} for kind in ("allow_once", "reject_once")]
            params = {"sessionId": self.id, "toolCall": {"toolCallId": name} | asks, "options": options}
            send(id=name, method="session/request_permission", params=params)
        for update in updates:
            time.sleep(update.pop("after", 0))
            if self.cancelled.is_set():
                raise Cancelled
            self.update(update.pop("is"), **update)
        return json.dumps(self.answers.get()) if asks else "Reported."

    def at_once(self, name, requests=(), questions=()):
        """Asks for all the commands together. One that is allowed runs for a second, unless the turn is cancelled."""
        options = [{"optionId": kind, "name": kind, "kind": kind} for kind in ("allow_once", "reject_once")]
        for command in requests:
            params = {"toolCall": {"toolCallId": command, "title": command, "kind": "execute"}, "options": options}
            send(id=command, method="session/request_permission", params={"sessionId": self.id, **params})
        allowed = [self.answers.get()["outcome"].get("optionId") == "allow_once" for _ in requests]
        for command, is_allowed in zip(requests, allowed, strict=True):
            has_run = is_allowed and not self.cancelled.wait(1)
            self.update("tool_call_update", toolCallId=command, status="completed" if has_run else "failed")
        return "\n".join(self.mcp(question, "clarify", question=question) for question in questions)

    def act(self, name, crash=None, silence=0, fail_like_codex=None):
        if crash:
            print(crash, file=sys.stderr, flush=True)
            os._exit(3)
        if fail_like_codex:
            self.update("session_info_update", _meta={"codex": {"threadStatus": {"type": "systemError"}}})
        time.sleep(silence)
        return "Acted."


def _content(text):
    return [{"type": "content", "content": {"type": "text", "text": text}}]


if __name__ == "__main__":
    threading.excepthook = lambda failure: (traceback.print_exception(failure.exc_value), os._exit(1))
    Agent().serve()
