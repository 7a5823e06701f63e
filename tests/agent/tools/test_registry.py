import json
import subprocess
import sys

from agent.tools import registry


def test_every_toolset_is_described_for_the_manual():
    assert all(registry.toolset_info(name).about for name in registry.toolsets())


def test_listing_the_tools_loads_none_of_their_libraries():
    code = "from agent.tools import registry; registry.every(); import json, sys; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    heavy = (
        "agent.tools.integrations.",
        "httpx",
        "mcp",
        "playwright",
        "PIL",
        "lxml",
        "pypdf",
        "numpy",
        "pydantic",
    )
    assert not [each for each in loaded if each.startswith(heavy)]
