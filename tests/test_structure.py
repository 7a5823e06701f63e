"""Rules of the source's structure that import-linter cannot state."""

import graphlib
import re

import grimp

from tests.support.paths import PROJECT

PACKAGES = ("hermes_desktop", "agent", "skills", "board")
TABLES_OF_SKILLS = {
    "skills", "skill_versions", "skill_uses", "skill_words", "blobs", "memory_versions",
    "proposals", "intents", "trials", "replays", "curations",
}  # fmt: skip
WRITE = re.compile(
    r'(?:store\.(?:insert|update)\(\s*"|(?:INSERT(?: OR \w+)? INTO|REPLACE INTO|UPDATE|DELETE FROM) )(\w+)'
)


def sources(*packages):
    return [path for package in packages for path in (PROJECT / package).rglob("*.py")]


def test_no_module_is_in_an_import_cycle():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)


def test_only_the_board_writes_its_tables():
    """The importer's bulk copy is the one exception."""
    written = {
        (path.relative_to(PROJECT).parts[0], table)
        for path in sources("agent", "skills", "hermes_desktop")
        if "transfer" not in path.relative_to(PROJECT).parts
        for table in WRITE.findall(path.read_text(encoding="utf-8"))
    }
    assert written == {("skills", table) for table in TABLES_OF_SKILLS}


def test_every_folder_says_what_lives_there():
    folders = {path.parent for path in sources(*PACKAGES)}
    assert [
        folder for folder in folders if not (folder / "__init__.py").read_text(encoding="utf-8").startswith('"""')
    ] == []
