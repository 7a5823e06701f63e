import json
import runpy
import subprocess
import sys

from agent.tools import registry
from tests.support.paths import PROJECT


def test_the_manuals_table_is_the_registrys():
    manual = runpy.run_path(str(PROJECT / "packaging/tool_manual.py"))
    assert manual["page"]() == manual["PAGE"].read_text(encoding="utf-8"), "Run packaging/tool_manual.py."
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
