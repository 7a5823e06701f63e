"""The manual's links lead somewhere, its commands exist, and its generated pages are current."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from hermes_desktop.cli import parsing
from tests.support import guide

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Each link within the project, as its file and its anchor."""
    targets = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = [(to, anchor) for to, anchor in links(page) if not to.exists() or (anchor and anchor not in anchors(to))]
    assert broken == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [PAGES[0]]
    for page in reached:
        reached += {to for to, _ in links(page) if to in PAGES} - set(reached)
    assert set(reached) == set(PAGES)


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/**/*.png")) <= {to for page in PAGES for to, _ in links(page)}


def test_every_command_in_a_block_is_one_that_the_app_takes(capsys):
    parser, refused = parsing.build(), []
    blocks = [block.commands for page in PAGES for block in guide.blocks(page)]
    lines = re.findall(r"(?m)^hermes-desktop (.+)", "".join(blocks))
    for line in lines:
        try:
            parser.parse_args(shlex.split(line, comments=True))
        except SystemExit:
            refused.append((line, capsys.readouterr().err.splitlines()[-1]))
    assert lines and refused == []


def test_the_generated_pages_are_current():
    pages = runpy.run_path(str(ROOT / "packaging/reference.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "Run .venv/bin/python packaging/reference.py."
