"""Setting up a trial's temporary home with the source card, and with what that card knew and had."""

import re
from dataclasses import replace
from typing import Any

from agent.actions import skills as skill_actions
from agent.config import config_file, profiles
from agent.config.config_file import Config
from agent.config.profiles import Profile
from agent.tools import toolsets
from agent.workspace.checkpoints import baseline
from board import cards
from board.cards import Card, attachments, boards, comments, workflow
from board.cards.run_settings import RunSettings
from board.db.events import Actor
from board.db.store import Store
from board.statuses import Status
from skills import memory
from skills.library import folders, skill_index
from skills.proposals.changes import Change
from skills.proposals.trials import Differences

# Any other toolset is off, so a new one has no outside effects in a trial until it is named here.
TOOLSETS = {"file", "terminal", "todo", "clarify", "delegation", "skills", "memory"}
PROFILE = "trial"
_COPIED = re.compile(
    r"model\..*|agent\.(max_turns|api_max_retries)|budget\.card.*|terminal\.timeout|engine\..*"
    r"|delegation\.(model|provider|base_url|max_iterations|child_timeout_seconds)|memory\..*(enabled|limit)"
)


def set_up(real: Store, store: Store, source: Card, change: Change | None, network: bool) -> tuple[int, Differences]:
    """Returns the card, which is Ready."""
    configured, settings = config_file.load(real.home), source.settings
    profile, had = profiles.get(configured, settings.profile), toolsets.of_card(configured, settings)
    folder = store.home.folder("workspaces") / "copy"
    left_out = baseline.copy(real, source, folder)
    config_file.change(store.home, _config(configured, profile, network))
    _copy_memories(real, store, source)
    _copy_skills(real, store, change)
    settings = replace(
        settings,
        toolsets=tuple(sorted(had & TOOLSETS)),
        own_toolsets=True,
        turned_on=(),
        profile=PROFILE,
        reasoning_effort=settings.reasoning_effort or profile.reasoning_effort,
        backend="sandbox",
        first=None,
        skills=tuple(name for name in (*settings.skills, *profile.skills) if skill_index.find(store, name)),
        breaking_down=False,
    )
    with store.write():
        card_id, later = _copy_card(real, store, source, settings, str(folder))
        workflow.move(store, cards.summary(store, card_id), Status.READY, Actor.RULE)
    grants, backend = bool(profile.variables or profile.files or profile.folders), source.settings.backend
    image = None if backend in ("local", "sandbox") else backend
    return card_id, Differences(left_out, sorted(had - TOOLSETS), later, grants, image)


def _config(configured: Config, profile: Profile, network: bool) -> dict[str, Any]:
    """With no key, no grant and no fallback model."""
    own: dict[str, Any] = {"instructions": profile.instructions, "budget": profile.budget, "hosts": profile.hosts}
    own["network"] = network and profile.network and profile.hosts != []
    public = {name: value for name, value in configured.values.items() if name not in config_file.SECRET}
    copied = {name: value for name, value in public.items() if _COPIED.fullmatch(name)}
    return copied | {f"profiles.{PROFILE}.{leaf}": value for leaf, value in own.items()} | {"learning.reflect": False}


def _copy_memories(real: Store, store: Store, source: Card) -> None:
    names = {file: file for file in (memory.USER, memory.GENERAL)}
    names[memory.of_board(source.board_id)] = memory.of_board(boards.every(store)[0].id)
    for theirs, ours in names.items():
        if held := memory.entries(real.home, theirs):
            memory.write(store.home, ours, held)


def _copy_skills(real: Store, store: Store, change: Change | None) -> None:
    root, change = store.home.folder("skills"), change or Change("skill", "")
    skills = {skill.name: skill for skill in skill_index.every(real)}
    offered = {name for name, skill in skills.items() if not skill.unusable_reason} | {*change.restores}
    for name in (offered | ({change.name} if change.after else set())) - {*change.archives}:
        files = skill_index.files(real, skills[name]) if name in skills else {}
        if name == change.name:
            files = {path: data for path, data in files.items() if path not in change.before} | change.after
        folders.write(root, skills[name].folder if name in skills else name, files)
    skill_actions.refresh(store)
    with store.write():
        for skill in skill_index.every(store):
            if skill.name in skills and skills[skill.name].pinned:
                skill_index.mark(store, Actor.RULE, skill, pinned=True)


def _copy_card(real: Store, store: Store, source: Card, settings: RunSettings, folder: str) -> tuple[int, int]:
    """Also returns how many comments it left out: what a person said once the card had started is often the lesson."""
    places = "|".join(re.escape(place) for place in (source.workspace, source.folder) if place)

    def moved(text: str) -> str:
        return re.sub(rf"(?<![\w./-])(?:{places})(?![\w-]|\.\w)", lambda _: folder, text) if places else text

    fields: dict[str, Any] = {"board": boards.every(store)[0].id, "labels": source.labels, "folder": folder}
    fields |= {"body": moved(source.body), "check": source.check_to_run and moved(source.check_to_run)}
    card_id = cards.create(store, Actor.PERSON, moved(source.title)[:1000], settings=settings, **fields)
    for owner in filter(None, [source.run_of, source.id]):
        for attachment in attachments.of(real, owner):
            attachments.add(store, Actor.PERSON, card_id, attachment.name, attachments.data(real, attachment))
    for earlier in (cards.get(real, earlier_id) for earlier_id in source.after):
        notice = f"This card comes after “{earlier.title}”, which is done. Its result:\n{earlier.result or ''}"
        comments.notify(store, card_id, moved(notice))
    began = real.value("SELECT min(at) FROM sessions WHERE card_id = ?", source.id)
    sql = "SELECT text FROM comments WHERE card_id = ? AND actor = 'person' AND at < ?"
    for (text,) in (early := real.rows(sql, source.id, began)):
        comments.add(store, card_id, Actor.PERSON, moved(text))
    return card_id, len(comments.all_from_person(real, source.id)) - len(early)
