"""What a card's model is told of what was learned: memories, the index of skills, and a skill that it loads."""

from collections.abc import Iterable

from agent.actions import skills as skill_actions
from agent.config import profiles
from agent.tools import token_budget
from agent.tools.context import RunContext
from board.cards.transcripts import Session
from board.errors import Problem, ToolError
from board.translatable import Text
from skills import memory
from skills.library import frontmatter, history, skill_index, track_record
from skills.library.folders import MAIN
from skills.library.skill_index import Skill
from skills.proposals import changes

INDEX_BYTES = 3_000 * token_budget.BYTES_A_TOKEN
MOST_RELEVANT = 30
DESCRIBED = 200  # Characters.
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


def index(context: RunContext, made: Session, about: str) -> str:
    """Every skill with its description, if they fit. Else only the nearest and the pinned, and then names alone."""
    store, room = context.store, min(INDEX_BYTES, token_budget.room(made, 0.15)) - 200
    total = skill_index.count(store) if made.offers("skill_view") else 0
    lines = _within(room, map(line, skill_index.usable(store, min(total, room // 20))))
    if len(lines) < total:
        nearest = skill_index.relevant(store, about, MOST_RELEVANT)
        first = list(dict.fromkeys([*nearest[:3], *skill_index.usable(store, room // 20, pinned=True), *nearest]))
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
    is_wanted = made.offers("skill_view") and not _pinned_names(context)
    if not (is_wanted and (skill := skill_index.best_match(context.store, about))):
        return ""
    text = frontmatter.parts_of(load(context, skill))[3].strip()
    text = context.fitted(text, token_budget.room(made, 0.2), f"skill-{skill.id}")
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


def line(skill: Skill) -> str:
    return f"- {skill.name}: {skill.description[:DESCRIBED]}{'…' if len(skill.description) > DESCRIBED else ''}"


def load(context: RunContext, skill: Skill, path: str = "") -> str:
    """A skill's text, or that of one of its further files. The card counts as having used it."""
    journal, store = context.journal, context.store
    tree, folder = history.tree_of(store, skill.id, skill.version), skill_index.folder_for_commands(store, skill)
    if (path := path or MAIN) not in tree:
        raise ToolError(f"The skill has no file {path}; it has {', '.join(list(tree)[:FILES_NAMED])}.")
    if (text := changes.readable(skill_index.files(store, skill, [path])[path])) is None:
        raise ToolError(f"{folder / path} is a binary file; use a command to work with it.")
    with journal.write(durable=False):
        track_record.note_use(store, skill, journal.card_id, journal.summary().root)
    others = [other for other in tree if other != MAIN] if path == MAIN else []
    more = f"\n\nIts further files, in {folder}: {', '.join(others[:FILES_NAMED])}" if others else ""
    text = text.replace("${HERMES_SKILL_DIR}", str(folder)).replace("${HERMES_SESSION_ID}", str(journal.card_id))
    return text.rstrip() + more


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
