"""What the model is told: the frozen start of a session, and the comments that are appended to it."""

import asyncio
import re
import time
from dataclasses import replace
from pathlib import PurePosixPath

import resources
from agent.actions import skills as skill_actions
from agent.backends.base import BackendError, FileMissing, Search
from agent.config import profiles
from agent.providers.base import Limits, ModelError
from agent.providers.constrained import situation
from agent.run import offered_tools, workspace_setup
from agent.tools import learned_context, mcp_tools, registry, token_budget
from agent.tools.context import RunContext
from board import text
from board.cards import comments
from board.cards.transcripts import Session
from board.db.events import Actor
from board.errors import Problem

INSTRUCTIONS = "AGENTS.md"
SPEAKERS = {
    Actor.PERSON: "The person comments:",
    Actor.RULE: "A rule that the person set says:",
    Actor.AGENT: "Another agent, not the person, comments:",
    Actor.PROGRAM: "An outside program, not the person, comments:",
}
SUBAGENT = (
    "You are a subagent. Another agent wrote this card and gets your report. Others may be at work in the folder."
)
ONLY_TALKS = "This model is too small to both talk and use tools, so here it only talks. /run TEXT gives it a task."
TALKING = "You are a helpful assistant, in a chat with a person. Answer briefly."
FOR_BREAKING_DOWN = ("kanban_create", "clarify")  # Beside the tools that only read.
FILES_NAMED = 25  # To a tiny model, which is slow to look for itself.


def mode(context: RunContext) -> str:
    return "breakdown" if context.settings.breaking_down else "chat" if context.journal.summary().is_chat else "task"


async def session(context: RunContext, limits: Limits) -> Session:
    """A session for the card as it is now, with nothing carried into it yet."""
    card, model = context.journal.card(), context.settings.model
    assert card.workspace and model
    await asyncio.to_thread(skill_actions.refresh_in_thread, context.journal.store)
    if _has_mcp(context, limits):
        await mcp_tools.prepare(context)
    made = _frozen(context, limits, Session(model, limits.window, [], "", "", card.workspace, mode(context)))
    made = replace(made, memories=learned_context.memories(context))
    remembered, pinned = learned_context.remembered(context, made), learned_context.pinned(context, made)
    instructions = await _instructions(context, min(token_budget.room(made, 0.15), 32_000))
    if standing := profiles.get(context.configured, context.settings.profile).instructions:
        told = context.fitted(standing, token_budget.room(made, 0.15), "instructions")
        instructions = f"The person's standing instructions:\n{told}\n\n{instructions}".strip()
    task = context.fitted(f"{card.title}\n\n{card.body}".strip(), token_budget.room(made, 0.3), "card") * (
        not card.is_chat
    )
    if limits.tiny and card.is_chat and not (card.folder or context.settings.own_toolsets):
        made = replace(made, system=TALKING, tools=[])  # Given tools, it takes even a greeting for a task.
        if context.journal.session is None:
            context.journal.note(ONLY_TALKS)
    if limits.tiny:
        # What differs from card to card comes after the worked examples, which the server then has in its cache.
        files = situation.listing(await _files(context, task)) if made.offers("read_file") else ""
        parts = [task, files, learned_context.short_index(context, made, task), pinned, instructions]
        system = f"{made.system}\n{remembered}".strip()
        return replace(made, system=system, opening="\n".join(filter(None, parts)))
    parts = [
        remembered,
        learned_context.index(context, made, " ".join([card.title, *card.labels, card.body])),
        pinned,
        f"System: {context.backend.description}\n{_today()}\n"
        f"Folder: {context.backend.folder}\n{workspace_setup.description(context.journal.store, card)}".rstrip(),
        instructions,
        SUBAGENT if card.parent else "",
        _chat_heading(context) if card.is_chat else f"# Card {card.id}: {task}",
        f"When you finish, this check is run and must pass: {card.check[:500]}" if card.check else "",
        resources.text("prompts/breakdown.md").strip() if context.settings.breaking_down else "",
    ]
    return replace(made, opening="\n\n".join(filter(None, parts)))


def _today() -> str:
    return f"Today: {time.strftime('%A %Y-%m-%d')}"


def _new_day(context: RunContext, made: Session) -> str:
    """A chat can last for weeks, and its opening message has the date on which it began."""
    today = _today()
    if "\nToday: " not in made.opening or today in made.opening or context.journal.recall("today") == today:
        return ""
    context.journal.keep("today", today)
    return f"[{today}]\n\n"


def _chat_heading(context: RunContext) -> str:
    return "# The chat" + " (read on a phone, as plain text: use no Markdown)" * bool(context.settings.address)


def carrying(made: Session, carried: str, first: int) -> Session:
    return replace(made, opening=f"{made.opening}\n\n{carried}".strip(), carried=carried, first=first)


def undelivered(context: RunContext, made: Session) -> str:
    """What has been said on the card that the model has not had. Call this in the transaction that stores it."""
    store, card_id = context.journal.store, context.journal.card_id
    said = comments.undelivered(store, card_id)
    comments.mark_delivered(store, card_id)
    is_bare = made.mode == "chat" and all(each.actor is Actor.PERSON for each in said)
    whole = "\n\n".join(
        f"{SPEAKERS[each.actor]}\n{each.text}" if each.kind == "comment" and not is_bare else each.text for each in said
    )
    day = _new_day(context, made) if whole and made.mode == "chat" else ""
    return day + context.fitted(whole, token_budget.room(made, 0.25), f"comments-{time.time_ns()}")


def from_the_person(context: RunContext, made: Session | None = None) -> str:
    """What the person has given the card, for a model that will not see the messages that brought it."""
    journal, made = context.journal, made or context.journal.session
    assert made is not None
    sections = {
        "The person's comments and answers, oldest first": (
            comments.delivered_from_person(journal.store, journal.card_id),
            0.15,
        ),
        "Attached files": (journal.recall("attached") or [], 0.05),
    }
    return "\n\n".join(
        f"## {title}\n"
        + context.fitted("\n".join(f"- {line}" for line in lines), token_budget.room(made, share), f"kept-{at}")
        for at, (title, (lines, share)) in enumerate(sections.items())
        if lines
    )


def _has_mcp(context: RunContext, limits: Limits) -> bool:
    return not (limits.tiny or context.settings.breaking_down)


def _frozen(context: RunContext, limits: Limits, made: Session) -> Session:
    allowed = context.toolsets()
    tools = [tool for tool in registry.every().values() if tool.toolset in allowed]
    if context.settings.breaking_down:
        tools = [tool for tool in tools if tool.reads or tool.name in FOR_BREAKING_DOWN]
    has_mcp = _has_mcp(context, limits)
    offer = offered_tools.fit(
        limits, tools, made.mode == "chat", lambda room: mcp_tools.specs(context, room) if has_mcp else []
    )
    chosen = replace(made, system=offer.system, tools=offer.tools)
    if context.settings.breaking_down and not chosen.offers("kanban_create"):
        raise ModelError("Breaking a card down needs the kanban toolset and a model that is not tiny", "choose another")
    if offer.warning and context.journal.summary().warning != offer.warning:
        context.journal.note(offer.warning, warning=offer.warning)
    return chosen


async def _files(context: RunContext, task: str) -> list[str]:
    """All that the folder has, if they are few; else those that the card seems to name."""
    found, _ = await context.backend.search(Search("*", ".", "files", "", 0, 0, 1000))
    named = set(re.findall(r"[\w-]+", task.lower()))
    if len(found) > FILES_NAMED:
        found = [path for path in found if PurePosixPath(path).stem.lower() in named]
    return sorted(path for path in found if path.isprintable())[:FILES_NAMED]


async def _instructions(context: RunContext, room: int) -> str:
    try:
        written = text.unix(text.decode(await context.backend.read(INSTRUCTIONS))[0]).strip().encode()
    except FileMissing:
        return ""
    except (BackendError, text.NotText) as error:
        cause = str(error).rstrip(".") or "it is not text"
        raise Problem(
            "The folder's {instructions} cannot be read ({cause})",
            "mend it, then retry",
            instructions=INSTRUCTIONS,
            cause=cause,
        ) from error
    rest = f"\n[Cut here. Read the rest of {INSTRUCTIONS} before you start.]" if len(written) > room else ""
    return f"The folder's {INSTRUCTIONS} says:\n{written[:room].decode(errors='ignore')}{rest}" if written else ""
