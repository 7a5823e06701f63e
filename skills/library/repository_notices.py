"""Which of a repository's skills the person has been shown, and in what form, so that nothing is said twice."""

import hashlib
import json
from collections.abc import Iterable
from typing import Literal

from board.db import key_values
from board.db.store import Store
from skills.library.repository_skills import RepositorySkill

Way = Literal["window", "terminal", "printed"]  # A notice in either place, or its files in the terminal.


def news(store: Store, way: Way, skills: Iterable[RepositorySkill]) -> list[RepositorySkill]:
    return [skill for skill in skills if skill.state in ("new", "changed") and not was_shown(store, way, skill)]


def was_shown(store: Store, way: Way, skill: RepositorySkill) -> bool:
    return key_values.get(store, _key(way, skill)) == _form(skill)


def note_shown(store: Store, way: Way, skills: Iterable[RepositorySkill]) -> None:
    if unshown := [skill for skill in skills if not was_shown(store, way, skill)]:
        with store.write(durable=False):
            for skill in unshown:
                key_values.put(store, _key(way, skill), _form(skill), durable=False)


def _key(way: Way, skill: RepositorySkill) -> str:
    return f"repository_skill_shown:{way}:{skill.found.path.as_uri()}"


def _form(skill: RepositorySkill) -> str:
    return hashlib.sha256(json.dumps([skill.tree, bool(skill.found.problem)]).encode()).hexdigest()
