import re

import pytest
from skills_ref import read_properties, validate

import resources
from skills.library import document, folders

ROOT = resources.ROOT / "skills"
NAMES = [found.folder for found in folders.scan(ROOT)]


def test_four_are_shipped():
    assert len(NAMES) == 4


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_is_a_short_valid_lesson(name):
    assert validate(ROOT / name) == []
    assert read_properties(ROOT / name).metadata == {"version": "1", "author": "Hermes Desktop"}
    data = folders.read(ROOT, name)[folders.MAIN]
    skill = document.read(data)
    assert len(data) < 2000
    assert skill.description.startswith("Use when") and len(skill.description) < 110
    assert re.findall(r"(?m)^## (.*)", skill.body) == ["When to Use", "Procedure", "Pitfalls", "Verification"]
    pitfalls = skill.body.split("## Pitfalls")[1].split("##")[0].strip().splitlines()
    assert all("because" in pitfall for pitfall in pitfalls)
