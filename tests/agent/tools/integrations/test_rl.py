import json
import socket
import sys

import pytest

from agent.config import config_file
from agent.tools.integrations.rl import runs
from agent.tools.integrations.rl.checkout import Checkout
from board.statuses import Status
from tests.support.scripted import call, results
from tests.support.waiting import eventually, is_alive

SERVER = """
import http.server, os, sys
print("pid", os.getpid(), "key" * ("TINKER_API_KEY" in os.environ), "leak" * ("OTHER_TOKEN" in os.environ))
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        status, _, body = open("reply").read().partition(" ")
        self.send_response(int(status)); self.send_header("Retry-After", "60")
        self.end_headers(); self.wfile.write(body.encode())
    def log_message(self, *_): pass
http.server.HTTPServer(("127.0.0.1", %s), Handler).serve_forever()
"""
SUMS = '''
import os, time
class BaseEnv: ...
class Sums(BaseEnv):
    """Adding numbers."""
print("pid", os.getpid())
while not os.path.exists("crash"): time.sleep(0.05)
raise SystemExit(3)
'''


@pytest.fixture
def checkout(folder, home, model, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as two:
        api, trainer = (each.getsockname()[1] for each in (one, two))
    for name, text in {
        "atroposlib/cli/run_api.py": SERVER % "int(sys.argv[-1])",
        "launch_training.py": SERVER % trainer,
        "tinker_atropos/environments/sums.py": SUMS,
        "configs/default.yaml": f"env: {{total_steps: 50, rollout_server_url: 'http://localhost:{api}'}}\n"
        f"openai: [{{base_url: 'http://localhost:{trainer}/v1'}}]\ntinker: {{checkpoint_dir: ./temp}}\n",
        "reply": '200 {"current_step": 7, "queue_size": 2}',
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    config_file.change(home, {"rl.checkout": str(folder), "rl.python": sys.executable, "profiles.ops.unasked": "rl"})
    for name in ("TINKER_API_KEY", "OTHER_TOKEN"):
        monkeypatch.setenv(name, "a-secret-value-123")
    yield folder
    for run in runs.every(home):
        runs.stop(home, run.id)


def started(use, home, **overrides):
    start = call("rl_start_training", environment="tinker_atropos/environments/sums.py", overrides=overrides)
    said, log = use("rl", start, start, profile="ops"), home.root / "training/1/environment.log"
    eventually(lambda: log.exists() and log.read_text())
    return said, [int(each.read_text().split()[1]) for each in log.parent.glob("*.log")]


def test_a_run_is_started_once_watched_by_a_later_card_and_stopped(checkout, use, home, cli):
    said, pids = started(use, home, **{"env.total_steps": 5})
    assert "Started run 1" in said[0] and "still going" in said[1]
    assert "total_steps: 5" in (home.root / "training/1/config.yaml").read_text()
    [status] = use("rl", check := call("rl_check_status", run_id=1))
    assert "running\nStep 7; 2 groups" in status and " key" in status and "leak" not in status
    for reply, told in (("429 {}", "rate limit"), ("500 oops", "answered 500"), ("200 ", "Step ?")):
        (checkout / "reply").write_text(reply)
        assert told in use("rl", check)[0]
    assert "stopped" in use("rl", call("rl_stop_training", run_id=1), call("rl_list_runs"), profile="ops")[1]
    assert not any(map(is_alive, pids)) and cli.json("rl", "stop", 1)[0]["state"] == "stopped"


def test_when_one_part_fails_the_others_are_ended(checkout, use, home):
    _, pids = started(use, home)
    (checkout / "crash").touch()
    eventually(lambda: runs.get(home, 1).state == "failed, as its environment ended with 3")
    assert not any(map(is_alive, pids))


def test_it_lists_refuses_what_is_not_listed_and_asks_before_it_starts(checkout, use, home):
    sums = "tinker_atropos/environments/sums.py"
    said = use(
        "rl",
        call("rl_list_environments"),
        call("rl_get_current_config"),
        call("rl_start_training", environment="launch_training.py"),
        call("rl_start_training", environment=sums, overrides={"tinker.checkpoint_dir": "/"}),
        profile="ops",
    )
    assert said[:2] == [f"{sums}: Adding numbers.", "env.total_steps: 50"]
    assert "no environment" in said[2] and "cannot be set" in said[3]
    use("rl", call("rl_start_training", environment=sums))
    assert use.card.wait.kind == "approval" and not runs.every(home)


def test_only_what_a_person_decided_is_exported(checkout, use, act, model, cli, tmp_path):
    for decide in (act.approve, act.reject, int):
        use("todo", call("todo", todos=[{"content": "줄\u2028", "status": "completed"}]))
        decide(use.card.id)
    act.move(act.add("Done by hand").id, Status.DONE)
    use("rl", *[call("rl_export_trajectories", path="out.jsonl")] * 2, folder=str(checkout), in_place=True)
    assert "Wrote 2" in results(model.requests[-1])[0] and "Error" in results(model.requests[-1])[1]
    assert cli.json("rl", "export", tmp_path / "all.jsonl") == {"trajectories": 2}
    groups = [json.loads(line) for line in (checkout / "out.jsonl").read_text().splitlines()]
    assert [each["scores"] for each in groups] == [[1], [-1]]
    assert [each["role"] for each in groups[0]["messages"][0]] == ["system", "user", "assistant", "tool", "assistant"]


def test_the_trainers_settings_keep_their_types(tmp_path):
    (tmp_path / "c.yaml").write_text(
        "env: {steps: 1_000, on: True, name: '5', tag: 3b, none: ~}\ntinker: {rate: 4e-5, low: -1, cap: .inf}\n"
    )
    configured = config_file.Config({"rl.checkout": str(tmp_path), "rl.python": "python", "rl.config": "c.yaml"})
    whole = Checkout(configured).settings({})
    assert whole["env"] == {"steps": 1000, "on": True, "name": "5", "tag": "3b", "none": None}
    assert whole["tinker"] == {"rate": 0.00004, "low": -1, "cap": float("inf")}
