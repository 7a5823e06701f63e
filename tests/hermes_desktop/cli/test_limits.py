"""Input past each limit, through the real command line with 1 GB of memory. The benchmark times the same cases."""

import re
import sys
from pathlib import Path

import pytest

if sys.platform != "linux":
    pytest.skip("Only Linux enforces a cap on address space", allow_module_level=True)

from benchmarks.limits import CASES, attempt, cap_memory
from tests.support.scripted import call, results


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_input_past_a_limit_is_refused_by_name(case, tmp_path):
    done, _ = attempt(case, tmp_path)
    assert done.returncode == 2 and case.limit in done.stderr and len(done.stderr) < 1_000
    (tmp_path / case.file).unlink()


def test_input_at_the_limits_is_taken(cli, home):
    card = cli.json("add", "x" * 1_000, "--body-file", "-", input="é" * 500_000, preexec_fn=cap_memory)
    assert (len(card["title"]), len(card["body"])) == (1_000, 500_000)
    cli.json("comment", card["id"], "-", input="y" * 1_000_000, preexec_fn=cap_memory)
    assert "y" * 1_000_000 in cli("show", card["id"], "--json").stdout
    home.config.write_text(f"a: {'[' * 99}{']' * 99}\nb: {'x' * 999_000}\nagent: {{max_turns: 7}}\n")
    assert cli.json("config", "get", "agent.max_turns", preexec_fn=cap_memory) == 7


def test_of_a_huge_tool_result_the_model_sees_the_ends_and_a_file_keeps_50_mb(cli, model):
    model.script = [call("terminal", command="echo first; yes 0123456789 | head -c 60000000; echo last"), "Done."]
    cli.json("run", "Print", preexec_fn=cap_memory)
    seen = results(model.requests[-1])[0]
    assert len(seen) < 100_000 and all(part in seen for part in ("first\n", "last", "The first 50 MB"))
    kept = Path(re.search(r"50 MB are in (.+)\]", seen)[1])
    assert kept.stat().st_size == 50_000_000
    kept.unlink()
