"""What a person reads before they allow a repository's skill."""

from dataclasses import dataclass

from board.db.store import Store
from board.translatable import Text
from skills.library import history, repository_skills
from skills.library.folders import MAIN
from skills.library.repository_skills import RepositorySkill
from skills.proposals import cautions, changes

_LEFT_OUT = Text("Cards get it without {files}; only plain files inside it, with portable names, are copied.")


@dataclass(frozen=True)
class Review:
    warnings: list[str]
    diff: str  # From the form that was allowed, if it has changed.
    texts: dict[str, str]  # By path, SKILL.md first.


def of(store: Store, skill: RepositorySkill) -> Review:
    """Hidden characters are spelt out."""
    files, diff = skill.found.files, ""
    if skill.allowed and skill.state == "changed" and files:
        diff = "\n".join(changes.diff(changes.between(skill.name, history.files(store, skill.allowed.tree), files)))
    texts = {path: _text(files[path]) for path in sorted(files, key=lambda path: (path != MAIN, path))}
    return Review(warnings(store, skill), cautions.revealed(diff), texts)


def warnings(store: Store, skill: RepositorySkill) -> list[str]:
    if skill.found.problem:
        return []
    found = cautions.of(changes.between(skill.name, {}, skill.found.files), [])
    if left_out := skill.found.left_out:
        found.append(
            Text(_LEFT_OUT, files=", ".join(map(repr, left_out[:5])) + (Text(" and more") if left_out[5:] else ""))
        )
    if repository_skills.is_overridden(store, skill.name):
        found.append(Text("You have a skill of this name. Cards get yours, unless you turn it off."))
    return found


def _text(data: bytes) -> str:
    text = changes.readable(data)
    return Text("A binary file of {count:,} bytes", count=len(data)) if text is None else cautions.revealed(text)
