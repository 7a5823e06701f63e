"""Setting up a replay's temporary home: a past card as it began, today's skills and memories, and a proposed change."""

import hashlib
import json
import os
import re
from dataclasses import asdict, dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from agent.actions import card_model, trial_cards
from agent.actions import skills as skill_actions
from agent.backends.sandbox import registries
from agent.config import budget, config_file, profiles
from agent.tools import toolsets
from agent.workspace.checkpoints import baseline
from agent.workspace.copies import creation, starts
from board import cards
from board.cards import Card, attachments, boards, comments, copies, workflow
from board.cards.addresses import Address
from board.cards.run_settings import OUR_AGENT, ModelChoice, RunSettings
from board.db.events import Actor
from board.db.store import Store
from board.statuses import Status
from skills import memory
from skills.library import folders, history, repository_skills, skill_index
from skills.library.folders import Files
from skills.proposals.changes import Change
from skills.proposals.replays import Differences

# Any other toolset is off, so a new one has no outside effects in a trial until it is named here.
TOOLSETS = {"file", "terminal", "todo", "clarify", "delegation", "skills", "memory"}
PROFILE = "trial"
_COPIED = re.compile(
    r"model\..*|agent\.(max_turns|api_max_retries)|budget\.card.*|terminal\.timeout|engine\..*"
    r"|delegation\.(model|provider|base_url|max_iterations|child_timeout_seconds)|memory\..*(enabled|limit)"
)
FEWEST_STEPS = 20  # A replay may take twice the card's own steps, and at least these.


@dataclass(frozen=True)
class Setup:
    """All that a replay is given."""

    card: Card
    model: ModelChoice
    settings: dict[str, Any]  # With no key, no grant and no fallback model.
    memories: dict[str, list[str]]
    skills: dict[str, Files]  # By folder.
    pinned: list[str]
    judge: str  # The name of the model that would compare its result.

    @classmethod
    def of(cls, real: Store, card: Card, change: Change | None, network: bool) -> "Setup":
        """On the model that would work such a card today."""
        configured = config_file.load(real.home)
        profile = profiles.get(configured, card.settings.profile)
        model = card_model.with_effort(card_model.first_choice(real, configured, card), configured, card.settings)
        own: dict[str, Any] = {"instructions": profile.instructions, "budget": profile.budget, "hosts": profile.hosts}
        own["network"] = network and profile.network and profile.hosts != []
        public = {name: value for name, value in configured.values.items() if name not in config_file.SECRET}
        settings = {name: value for name, value in public.items() if _COPIED.fullmatch(name)}
        settings |= {f"profiles.{PROFILE}.{leaf}": value for leaf, value in own.items()} | {"learning.reflect": False}
        files = {memory.USER: memory.USER, memory.GENERAL: memory.GENERAL}
        files[memory.of_board(1)] = memory.of_board(card.board_id)
        memories = {ours: memory.entries(real.home, theirs) for ours, theirs in files.items()}
        pinned = [skill.name for skill in skill_index.usable(real, pinned=True)]
        change = change or Change("skill", "")
        skills = _skills(real, change) | _repository_skills(real, card, change)
        return cls(card, model, settings, memories, skills, pinned, configured.for_lessons(model).name)

    def has_todays_model(self, real: Store) -> bool:
        today = card_model.first_choice(real, config_file.load(real.home), self.card)
        return (today.base_url, today.name) == (self.model.base_url, self.model.name)

    @property
    def digest(self) -> str:
        """Two replays with the same one are the same experiment, judged the same way."""
        card = self.card
        task = [card.title, card.body, card.check_to_run, card.accepted, card.result, asdict(card.settings)]
        given = [task, asdict(self.model), self.settings, self.memories, self.skills, self.pinned, self.judge]
        told = json.dumps(given, sort_keys=True, default=lambda data: hashlib.sha256(data).hexdigest())
        return hashlib.sha256(told.encode()).hexdigest()


def set_up(real: Store, store: Store, setup: Setup) -> tuple[int, Differences]:
    """Returns the card, which is Ready. It blocks."""
    configured, past = config_file.load(real.home), setup.card
    profile, had = profiles.get(configured, past.settings.profile), toolsets.of_card(configured, past.settings)
    config_file.change(store.home, setup.settings)
    _write_lessons(store, setup)
    settings = replace(
        past.settings,
        agent=OUR_AGENT,
        model=setup.model,
        toolsets=tuple(sorted(had & TOOLSETS)),
        own_toolsets=True,
        turned_on=(),
        profile=PROFILE,
        reasoning_effort=setup.model.reasoning_effort,
        backend="sandbox",
        in_place=False,
        base=None,
        max_steps=min(budget.max_steps(past.settings, configured), max(FEWEST_STEPS, 2 * past.usage.steps)),
        first=None,
        skills=tuple(name for name in (*past.settings.skills, *profile.skills) if skill_index.find(store, name)),
        breaking_down=False,
    )
    earlier = copies.find(real, past.id)
    if earlier and starts.is_known(real.home, earlier):
        card_id, left_out = _on_a_copy(real, store, past, settings, earlier)
    else:
        folder = store.home.folder("workspaces") / "copy"
        left_out = [] if trial_cards.began_empty(past) else baseline.copy(real, past, folder)
        folder.mkdir(exist_ok=True)
        card_id = _copy_card(real, store, past, settings, str(folder))
    with store.write():
        workflow.move(store, cards.summary(store, card_id), Status.READY, Actor.RULE)
    grants, later = (
        bool(profile.variables or profile.files or profile.folders),
        comments.around_the_start(real, past.id)[1],
    )
    image = None if past.settings.backend in ("local", "sandbox") else past.settings.backend
    return card_id, Differences(left_out, sorted(had - TOOLSETS), len(later), grants, image)


def for_installing(real: Store, setup: Setup) -> dict[str, Any]:
    """The settings under which a board's set-up command reaches package registries, and nothing else."""
    profile = profiles.get(config_file.load(real.home), setup.card.settings.profile)
    if setup.settings[f"profiles.{PROFILE}.network"] or not profile.network:
        return {}
    known = registries.known(os.environ, str(Path.home()))
    allowed = [
        host for host in known if profile.hosts is None or any(Address.parse(own).covers(host) for own in profile.hosts)
    ]
    return {f"profiles.{PROFILE}.network": bool(allowed), f"profiles.{PROFILE}.hosts": list(map(str, allowed))}


def _skills(real: Store, change: Change) -> dict[str, Files]:
    skills, found = {skill.name: skill for skill in skill_index.every(real)}, {}
    offered = {name for name, skill in skills.items() if not skill.unusable_reason} | {*change.restores}
    for name in (offered | ({change.name} if change.after else set())) - {*change.archives}:
        files = skill_index.files(real, skills[name]) if name in skills else {}
        if name == change.name:
            files = {path: data for path, data in files.items() if path not in change.before} | change.after
        found[skills[name].folder if name in skills else name] = files
    return found


def _repository_skills(real: Store, card: Card, change: Change) -> dict[str, Files]:
    """Those that the person has allowed. A skill of their own by the same name takes one's place."""
    own = {name.casefold() for name in (*change.restores, *([change.name] if change.after else []))}
    return {
        f"repository-{number}/{PurePosixPath(skill.path).name}": history.files(real, skill.tree)
        for number, skill in enumerate(repository_skills.offered(real, card.folder))
        if skill.name.casefold() not in own
    }


def _write_lessons(store: Store, setup: Setup) -> None:
    for file, entries in setup.memories.items():
        if entries:
            memory.write(store.home, file, entries)
    root = store.home.folder("skills")  # A home that has this folder gets no starter skills.
    for folder, files in setup.skills.items():
        folders.write(root, folder, files)
    skill_actions.refresh(store)
    with store.write():
        for skill in skill_index.every(store):
            if skill.name in setup.pinned:
                skill_index.mark(store, Actor.RULE, skill, pinned=True)


def _on_a_copy(
    real: Store, store: Store, past: Card, settings: RunSettings, earlier: copies.Copy
) -> tuple[int, list[str]]:
    """As any card has one: with the person's dependencies, and with placeholders for their secrets."""
    assert past.folder is not None
    board = boards.settings(real, past.board_id)
    installs = board.set_up and "terminal" in (settings.toolsets or ())
    with store.write():
        boards.set_settings(
            store, Actor.RULE, boards.every(store)[0], boards.Settings(copied=board.copied, set_up=board.set_up)
        )
    # A first command that prints nothing ends the run once the set-up is done, so the network can then be turned off.
    card_id = _copy_card(real, store, past, replace(settings, first="true" if installs else None), past.folder)
    maker = creation.Maker(
        store, cards.summary(store, card_id), earlier.branch and earlier.original, True, lambda *_: None, True
    )
    copy = starts.rewind(store.home, maker.make("copy", is_the_cards=False), real.home, earlier)
    with store.write():
        copies.save(store, copy)
        cards.set_workspace(store, card_id, copy.workspace)
    return card_id, [] if installs else [f"{path}/" for path in copy.missing]


def _copy_card(real: Store, store: Store, past: Card, settings: RunSettings, folder: str) -> int:
    """Without what a person said once the card had started, which is often the lesson."""
    places = "|".join(re.escape(place) for place in (past.workspace, past.folder) if place)

    def moved(text: str) -> str:
        return re.sub(rf"(?<![\w./-])(?:{places})(?![\w-]|\.\w)", lambda _: folder, text) if places else text

    fields: dict[str, Any] = {"board": boards.every(store)[0].id, "labels": past.labels, "folder": folder}
    fields |= {"body": moved(past.body), "check": past.check_to_run and moved(past.check_to_run)}
    with store.write():
        card_id = cards.create(store, Actor.PERSON, moved(past.title)[:1000], settings=settings, **fields)
        for owner in filter(None, [past.run_of, past.id]):
            for attachment in attachments.of(real, owner):
                attachments.add(store, Actor.PERSON, card_id, attachment.name, attachments.data(real, attachment))
        for earlier in (cards.get(real, earlier_id) for earlier_id in past.after):
            notice = f"This card comes after “{earlier.title}”, which is done. Its result:\n{earlier.result or ''}"
            comments.notify(store, card_id, moved(notice))
        for text in comments.around_the_start(real, past.id)[0]:
            comments.add(store, card_id, Actor.PERSON, moved(text))
    return card_id
