"""The `skills` commands."""

from argparse import Namespace
from typing import Any

from agent.actions import skills as skill_actions
from board import cards, text
from board.db.store import Store
from board.errors import BadInput
from hermes_desktop.cli import console, skills_notice, views
from hermes_desktop.cli.common import actions
from hermes_desktop.wording import card_wording, lesson_wording
from skills.library import history, skill_index, track_record
from skills.library.skill_index import Skill
from skills.proposals import cautions, changes


def list_(store: Store, arguments: Namespace) -> None:
    skill_actions.refresh(store)
    _print(store, arguments, [skill for skill in skill_index.every(store) if arguments.all or not skill.is_put_away])
    skills_notice.mention(store, arguments, *skill_actions.folders_in_use(store))


def search(store: Store, arguments: Namespace) -> None:
    skill_actions.refresh(store)
    found = skill_index.search(store, " ".join(arguments.query))
    _print(store, arguments, [skill for skill in found if not skill.is_put_away])


def show(store: Store, arguments: Namespace) -> None:
    skill_actions.refresh(store)
    skill = skill_index.named(store, arguments.name)
    content, files = skill_index.text(store, skill), list(history.tree_of(store, skill.id, skill.version))
    value, folder = _json(store, skill) | {"text": content, "files": files}, skill_index.root(store.home) / skill.folder
    facts = [f"{skill.name} · {lesson_wording.facts(skill)}", str(folder), *lesson_wording.links(store.home, skill)]
    head = "\n".join(filter(None, [*facts, skill.problem]))
    console.answer(arguments, value, head + f"\n\n{cautions.revealed(content)}".rstrip())


def history_(store: Store, arguments: Namespace) -> None:
    skill_actions.refresh(store)
    skill = skill_index.named(store, arguments.name)
    records, value, blocks = track_record.of(store, skill), [], []
    for version in history.versions(store, skill.id):
        diff = "\n".join(changes.diff(changes.of_version(store, skill, version.number)))
        facts = {"version": version.number, "at": views.iso(version.at), "why": version.why, "card": version.card}
        value.append(facts | vars(records.get(version.number, track_record.Record())) | {"diff": diff})
        head = f"Version {version.number} · {views.iso(version.at)[:16].replace('T', ' ')} · {version.why}"
        blocks.append(f"{head}\n{lesson_wording.track(records.get(version.number))}\n{cautions.revealed(diff)}")
    console.answer(arguments, value, "\n\n".join(blocks))


def revert(store: Store, arguments: Namespace) -> None:
    skill_actions.refresh(store)
    folder = skill_index.named(store, arguments.name).folder  # The old version may have had another name.
    number = actions(store).skills.revert(arguments.name, arguments.version)
    skill = skill_index.in_folder(store, folder) or skill_index.named(store, arguments.name)
    is_removed = skill.state == "removed"
    now = "is removed; `skills restore` brings it back" if is_removed else f"is as it was in version {number}"
    console.answer(arguments, _json(store, skill), f"{skill.name} {now}.")


def pin(store: Store, arguments: Namespace) -> None:
    if arguments.card is None:
        actions(store).skills.mark(arguments.name, pinned=arguments.pinned)
        _print_one(store, arguments)
        return
    others = [name for name in cards.get(store, arguments.card).settings.skills if name != arguments.name]
    card = actions(store).edit(arguments.card, skills=[*others, arguments.name] if arguments.pinned else others)
    pinned = ", ".join(card.settings.skills) or "no skill"
    console.answer(arguments, views.card_json(card), f"#{card.id} pins {pinned}.")


def mark(store: Store, arguments: Namespace) -> None:
    actions(store).skills.mark(arguments.name, **arguments.marks)
    _print_one(store, arguments)


def restore(store: Store, arguments: Namespace) -> None:
    actions(store).skills.restore(arguments.name)
    _print_one(store, arguments)


def install(store: Store, arguments: Namespace) -> int:
    from skills.library import sources

    found, remarks = sources.fetch(arguments.source)
    taken = actions(store).skills.install(found, arguments.source, arguments.replace)
    for remark in remarks:
        console.note(remark)
    refusal = BadInput(
        "You already have {skills}, with other content", "add --replace to install over it", skills=", ".join(taken)
    )
    if len(taken) == len(found):
        raise refusal
    installed = [skill for name in found if name not in taken and (skill := skill_index.find(store, name))]
    for skill in installed:
        for caution in cautions.of(changes.between(skill.name, {}, skill_index.files(store, skill)), []):
            console.note(f"{skill.name}: {caution}")
    _print(store, arguments, installed)
    if taken:
        console.note(str(refusal))
    return 1 if taken else 0


def export(store: Store, arguments: Namespace) -> None:
    names = actions(store).skills.export(arguments.names, text.user_path(arguments.path))
    console.answer(arguments, names, f"Wrote {card_wording.count(len(names), 'skill')} to {arguments.path}.")


def curate(store: Store, arguments: Namespace) -> None:
    acting = actions(store).skills
    done = acting.roll_back_curation() if arguments.undo else acting.curate()
    message = "The curator's last run is rolled back." if arguments.undo else lesson_wording.curation(done)
    console.answer(arguments, vars(done), message)


def _print_one(store: Store, arguments: Namespace) -> None:
    skill = skill_index.named(store, arguments.name)
    console.answer(arguments, _json(store, skill), _line(skill))


def _print(store: Store, arguments: Namespace, found: list[Skill]) -> None:
    console.answer(arguments, [_json(store, skill) for skill in found], "\n".join(map(_line, found)) or "No skills.")


def _line(skill: Skill) -> str:
    marks = "".join(f" [{mark}]" for mark in lesson_wording.marks(skill))
    return f"{skill.name}{marks}  {f'Cannot be used: {skill.problem}' if skill.problem else skill.description}"


def _json(store: Store, skill: Skill) -> dict[str, Any]:
    plain = ("name", "description", "problem", "version", "state", "enabled", "pinned")
    path, used_at = str(skill_index.root(store.home) / skill.folder), skill.used_at and views.iso(skill.used_at)
    return {name: getattr(skill, name) for name in plain} | {"path": path, "used_at": used_at}
