"""The `skills repo` commands."""

import shlex
from argparse import Namespace
from typing import Any

from agent.actions import skills as skill_actions
from agent.actions.boards import existing_folder
from board.cards import boards
from board.db.store import Store
from board.errors import BadInput
from board.translatable import Text
from hermes_desktop.cli import console
from hermes_desktop.cli.common import actions
from hermes_desktop.wording import repository_wording
from skills.library import repository_notices, repository_skills
from skills.library.repository_skills import RepositorySkill
from skills.proposals import cautions, repository_review


def list_(store: Store, arguments: Namespace) -> None:
    _print(arguments, _in_scope(store, arguments))


def show(store: Store, arguments: Namespace) -> None:
    listed = _in_scope(store, arguments)
    chosen = [skill for name in arguments.names for skill in _named(listed, name)] or listed
    value, blocks = [], []
    for skill in chosen:
        review = repository_review.of(store, skill)
        value.append(_json(skill) | {"warnings": review.warnings, "diff": review.diff, "files": review.texts})
        notes = [*repository_wording.remarks(skill), *(f"Warning: {warning}" for warning in review.warnings)]
        head = cautions.revealed("\n".join([f"{skill.name} [{skill.state}]", str(skill.found.path), *notes]))
        parts = [("What has changed", review.diff)] if review.diff else []
        parts += [(cautions.revealed(path), text) for path, text in review.texts.items()]
        blocks += [head, *(f"--- {title} ---\n{text.rstrip()}" for title, text in parts)]
    console.answer(arguments, value, "\n\n".join(blocks) or _none_found(arguments))
    if actions(store).actor.is_owner:
        repository_notices.note_shown(store, "printed", chosen)
        repository_notices.note_shown(store, "terminal", chosen)
    if any(skill.is_waiting for skill in chosen) and not arguments.json:
        console.note(f"\nTo decide: {_command(arguments, 'allow')} NAME (or --all); or the same with `decline`.")


def decide(store: Store, arguments: Namespace) -> None:
    acting = actions(store).skills
    acting.require_person()
    if bool(arguments.names) == arguments.all:
        raise BadInput("It is not clear which skills are meant", "give either their names or --all")
    listed = _in_scope(store, arguments)
    chosen = [_only(listed, name) for name in arguments.names] or [skill for skill in listed if skill.is_waiting]
    unread = [skill.name for skill in chosen if arguments.allow and _is_unread(store, skill)]
    if unread:
        remedy = Text("read it first, with `{command}`", command=_command(arguments, "show"))
        raise BadInput("You have not been shown the current version of {names}", remedy, names=", ".join(unread))
    _print(arguments, acting.decide_on(chosen, arguments.allow), "No skill is waiting for a decision.")


def _in_scope(store: Store, arguments: Namespace) -> list[RepositorySkill]:
    skill_actions.refresh(store)
    board = boards.named(store, arguments.board).id if arguments.board else None
    folder = existing_folder(arguments.dir)
    return repository_skills.in_folders(store, [folder] if folder else skill_actions.folders_in_use(store, board))


def _command(arguments: Namespace, action: str) -> str:
    scope = ["--dir", arguments.dir] if arguments.dir else ["--board", arguments.board] if arguments.board else []
    return shlex.join(["hermes-desktop", "skills", "repo", action, *scope])


def _none_found(arguments: Namespace) -> str:
    if arguments.dir or arguments.board:
        return f"{arguments.dir or arguments.board} has no skills in .agents/skills or .claude/skills."
    return repository_wording.none_found()


def _named(listed: list[RepositorySkill], name: str) -> list[RepositorySkill]:
    if found := [skill for skill in listed if skill.name.casefold() == name.casefold()]:
        return found
    raise BadInput("No repository here has a skill “{name}”", "`hermes-desktop skills repo` lists them", name=name)


def _only(listed: list[RepositorySkill], name: str) -> RepositorySkill:
    """Of several in one repository, the nearest that can be decided on."""
    found = _named(listed, name)
    first, *others = [skill for skill in found if skill.state != "unusable"] or found[:1]
    if not all(first.found.base.is_relative_to(other.found.base) for other in others):
        raise BadInput("Several repositories have a skill “{name}”", "choose one with --dir", name=name)
    return first


def _is_unread(store: Store, skill: RepositorySkill) -> bool:
    return not (
        skill.found.problem or skill.state == "allowed" or repository_notices.was_shown(store, "printed", skill)
    )


def _print(arguments: Namespace, skills: list[RepositorySkill], if_none: str = "") -> None:
    lines = []
    for base in dict.fromkeys(skill.found.base for skill in skills):
        lines.append(str(base))
        for skill in (skill for skill in skills if skill.found.base == base):
            lines.append(f"  {skill.name} [{skill.state}]  {skill.found.problem or skill.found.description}")
    text = cautions.revealed("\n".join(lines)) or if_none or _none_found(arguments)
    console.answer(arguments, list(map(_json, skills)), text)


def _json(skill: RepositorySkill) -> dict[str, Any]:
    found = skill.found
    about = {"name": found.name, "description": found.description, "problem": found.problem, "state": skill.state}
    return about | {"repository": str(found.base), "path": str(found.path)}
