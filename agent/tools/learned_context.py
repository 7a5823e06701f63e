"""What a card's model is told of what was learned: memories, the index of skills, and a skill that it loads."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from agent.actions import skills as skill_actions
from agent.config import profiles
from agent.tools import token_budget
from agent.tools.context import RunContext
from board import cards
from board.cards.transcripts import Session
from board.errors import Problem, ToolError
from board.translatable import Text
from skills import memory
from skills.library import folders, frontmatter, history, matching, repository_skills, skill_index, track_record
from skills.library.folders import MAIN
from skills.library.repository_skills import Allowed
from skills.library.skill_index import Skill
from skills.proposals import changes

INDEX_BYTES = 3_000 * token_budget.BYTES_A_TOKEN
MOST_RELEVANT = 30
DESCRIBED = 200  # Characters.
COMPARED = 2_000  # Characters of a card.
FILES_NAMED = 40


def memories(context: RunContext) -> list[str]:
    configured = context.configured
    files = [memory.USER] if configured.memory_user_profile_enabled else []
    if configured.memory_memory_enabled:
        files += [memory.GENERAL, memory.of_board(context.journal.board_id)]
    caps = skill_actions.memory_limits(configured)
    held = (entry for file in files for entry in memory.fitting(memory.entries(context.home, file), caps.of(file)))
    return list(dict.fromkeys(held))


def remembered(context: RunContext, made: Session) -> str:
    room = token_budget.room(made, 0.25)
    return _listed("What you remember, as approved by the person:", made.memories, context, room)


def news(context: RunContext) -> tuple[str, list[str]]:
    """What has changed in memory since the model was last told, and what it holds now."""
    session = context.session
    kept, now, room = context.journal.recall("memories"), memories(context), token_budget.room(session, 0.1)
    known = kept["entries"] if kept and kept["session"] == session.id else session.memories
    gone, new = [entry for entry in known if entry not in now], [entry for entry in now if entry not in known]
    withdrawn = _listed("The person has withdrawn these memories; go by them no more:", gone, context, room)
    approved = _listed("The person has approved new memories:", new, context, room)
    return "\n\n".join(filter(None, [withdrawn, approved])), now


def of_repository(context: RunContext, about: str = "") -> list[Allowed]:
    """The allowed skills of the card's repository, those nearest to a text first. A subagent has its root card's."""
    folder = cards.summary(context.store, context.card.root).folder
    return sorted(repository_skills.offered(context.store, folder), key=lambda skill: -shared_words(skill, about))


def in_repository(context: RunContext, name: str) -> Allowed | None:
    return next((skill for skill in of_repository(context) if skill.name.casefold() == name.strip().casefold()), None)


def shared_words(skill: Skill | Allowed, about: str) -> int:
    return matching.shared(f"{skill.name} {skill.description}", about[:COMPARED])


def index(context: RunContext, made: Session, about: str) -> str:
    """Every skill with its description, if they fit. Else only the nearest and the pinned, and then names alone."""
    if not made.offers("skill_view"):
        return ""
    store, room = context.store, min(INDEX_BYTES, token_budget.room(made, 0.15)) - 200
    theirs = of_repository(context, about)
    total = len(theirs) + skill_index.count(store)
    first: list[Skill | Allowed] = [*theirs, *skill_index.usable(store, min(total, room // 20))]
    lines = _within(room, map(line, first))
    if len(lines) < total:
        nearest = skill_index.relevant(store, about, MOST_RELEVANT)
        always = skill_index.usable(store, room // 20, pinned=True)
        first = list(dict.fromkeys([*nearest[:3], *theirs[:3], *always, *theirs, *nearest]))
        lines = _within(room * 2 // 3, map(line, first))
        described = {skill.name for skill in first[: len(lines)]}
        others = [*(skill.name for skill in first), *skill_index.latest_names(store, room // 4)]
        names = _within(room - len("\n".join(lines).encode()), (name for name in others if name not in described))
        lines += [f"By name alone: {', '.join(names)}"] if names else []
        if more := total - len(described) - len(names):
            lines.append(f"There are {more:,} more, which skills_list searches.")
    heading = "Skills. If one fits the card, load it with skill_view in your first reply:"
    return "\n".join([heading, *lines]) if lines else ""


def best_match(context: RunContext, made: Session, about: str) -> str:
    """For a tiny model, which would not ask for a skill, and which any other would only lead astray."""
    if not made.offers("skill_view") or _pinned_names(context):
        return ""
    near: list[Skill | Allowed] = [skill for skill in of_repository(context) if shared_words(skill, about) > 1]
    near += [own] if (own := skill_index.best_match(context.store, about)) else []
    if not near:
        return ""
    skill = max(near, key=lambda skill: shared_words(skill, about))
    text = frontmatter.parts_of(load(context, skill))[3].strip()
    text = context.fitted(text, token_budget.room(made, 0.2), "skill-nearest")
    # Left with the skill's example as the last thing that it has read, it would use that one's names.
    return f"How it is done here:\n{text}\nNow do just this, in that way: {context.card.title}"


def _pinned_names(context: RunContext) -> list[str]:
    card = context.card
    of_profile = [] if card.parent else profiles.get(context.configured, context.settings.profile).skills
    return list(dict.fromkeys([*card.settings.skills, *of_profile]))


def pinned(context: RunContext, made: Session) -> str:
    names, parts = _pinned_names(context), []
    for name in names:
        skill = skill_index.find(context.store, name)
        if skill is None or skill.unusable_reason:
            remedy = Text("restore it or unpin it, then retry")
            raise Problem("The pinned skill {name} is gone or cannot be used", remedy, name=name)
        text = context.fitted(load(context, skill), token_budget.room(made, 0.2) // len(names), f"skill-{skill.id}")
        parts.append(f"The person pinned the skill {name} to this card:\n{text}")
    return "\n\n".join(parts)


def line(skill: Skill | Allowed) -> str:
    return f"- {skill.name}: {skill.description[:DESCRIBED]}{'…' if len(skill.description) > DESCRIBED else ''}"


def load(context: RunContext, skill: Skill | Allowed, path: str = "") -> str:
    """A skill's text, or that of one of its further files. The card counts as having used it."""
    journal, store = context.journal, context.store
    if isinstance(skill, Allowed):
        tree, folder = skill.tree, _copy_for_commands(context, skill)
    else:
        tree, folder = history.tree_of(store, skill.id, skill.version), skill_index.folder_for_commands(store, skill)
    if (path := path or MAIN) not in tree:
        raise ToolError(f"The skill has no file {path}; it has {', '.join(list(tree)[:FILES_NAMED])}.")
    if (text := changes.readable(history.files(store, {path: tree[path]})[path])) is None:
        raise ToolError(f"{folder / path} is a binary file; use a command to work with it.")
    if isinstance(skill, Skill):
        with journal.write(durable=False):
            track_record.note_use(store, skill, journal.card_id, journal.summary().root)
    others = [other for other in tree if other != MAIN] if path == MAIN else []
    more = f"\n\nIts further files, in {folder}: {', '.join(others[:FILES_NAMED])}" if others else ""
    text = text.replace("${HERMES_SKILL_DIR}", str(folder)).replace("${HERMES_SESSION_ID}", str(journal.card_id))
    return text.rstrip() + more


def _copy_for_commands(context: RunContext, skill: Allowed) -> Path:
    """Where this card's sandbox can read it but not change it, and no other card's sees it."""
    version = hashlib.sha256(json.dumps(skill.tree).encode()).hexdigest()[:12]
    files = history.files(context.store, skill.tree)
    if context.settings.backend in ("docker", "singularity"):  # Cards share a container, which has no card's scratch.
        return skill_index.copy_under_root(context.home, version, files)
    folders.write(context.scratch / "skills", version, files)
    return context.scratch / "skills" / version


def _listed(heading: str, entries: list[str], context: RunContext, room: int) -> str:
    lines = "\n".join("- " + entry.replace("\n", "\n  ") for entry in entries)
    return lines and f"{heading}\n{context.fitted(lines, room, f'memories-{len(lines)}')}"


def _within(room: int, texts: Iterable[str]) -> list[str]:
    lines = []
    for text in dict.fromkeys(texts):
        room -= len(text.encode()) + 2
        if room < 0:
            break
        lines.append(text)
    return lines
