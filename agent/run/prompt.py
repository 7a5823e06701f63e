"""What the model is told: the frozen start of a session, and the comments that are appended to it."""

import asyncio
import re
import time
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

import resources
from agent.actions import skills as skill_actions
from agent.backends.base import Search
from agent.config import profiles
from agent.config.config_file import Config
from agent.providers.base import Limits, ModelError
from agent.providers.constrained import situation
from agent.run import instructions as project_instructions
from agent.run import offered_tools, workspace_setup
from agent.tools import learned_context, mcp_tools, registry, token_budget
from agent.tools.context import RunContext
from board.cards import comments, plans
from board.cards.transcripts import Session
from board.db.events import Actor
from board.translatable import Text

SPEAKERS = {  # A small model that is told of a "comment" writes it into the file.
    Actor.PERSON: "The person says:",
    Actor.RULE: "A rule that the person set says:",
    Actor.AGENT: "Another agent, not the person, says:",
    Actor.PROGRAM: "An outside program, not the person, says:",
}
SUBAGENT = (
    "You are a subagent. Another agent wrote this card and gets your report. Others may be at work in the folder."
)
ONLY_TALKS = Text(
    "This model is too small to both talk and use tools, so here it only talks. /run TEXT gives it a task."
)
CHECK = "When you finish, this check is run in a new shell in your folder, and its failure comes back to you: {}"
STEP = "The next card builds on your result unreviewed. If you cannot do the work, say so with kanban_block."
TALKING = "You are a helpful assistant, in a chat with a person. Answer briefly."
FOR_BREAKING_DOWN = ("kanban_create", "clarify")  # Beside the tools that only read.
FILES_NAMED = 25  # To a tiny model, which is slow to look for itself.


def mode(context: RunContext) -> str:
    if context.model.agent:
        return "agent"
    return "breakdown" if context.settings.breaking_down else "chat" if context.card.is_chat else "task"


async def session(context: RunContext, limits: Limits) -> Session:
    """A session for the card as it is now, with nothing carried into it yet."""
    card = context.journal.card()
    assert card.workspace
    await asyncio.to_thread(context.store.run_and_close, skill_actions.refresh)
    if _has_mcp(context, limits):
        await mcp_tools.prepare(context)
    made = _frozen(context, limits, Session(context.model, limits.window, [], "", "", card.workspace, mode(context)))
    made = replace(made, memories=learned_context.memories(context))
    instructions = await project_instructions.at_the_start(context, token_budget.room(made, 0.15))
    instructions = f"{standing_instructions(context, made)}\n\n{instructions}".strip()
    if limits.tiny and card.is_chat and not (card.folder or context.settings.own_toolsets):
        made = replace(made, system=TALKING, tools=[])  # Given tools, it takes even a greeting for a task.
        if context.journal.session is None:
            context.journal.note(ONLY_TALKS)
    if limits.tiny:
        # What differs from card to card comes after the worked examples, which the server then has in its cache.
        task, pinned = _task(context, made), learned_context.pinned(context, made)
        files = situation.listing(await _files(context, task)) if made.offers("read_file") else ""
        parts = [task, files, learned_context.best_match(context, made, task), pinned, instructions]
        system = f"{made.system}\n{learned_context.remembered(context, made)}".strip()
        return replace(made, system=system, opening="\n".join(filter(None, parts)))
    return replace(made, opening=opening(context, made, instructions))


def standing_instructions(context: RunContext, made: Session) -> str:
    if not (standing := profiles.get(context.configured, context.settings.profile).instructions):
        return ""
    standing = context.fitted(standing, token_budget.room(made, 0.15), "instructions")
    return f"The person's standing instructions:\n{standing}"


def _task(context: RunContext, made: Session) -> str:
    card = context.journal.card()
    task = f"{card.title}\n\n{card.body}".strip()
    return "" if card.is_chat else context.fitted(task, token_budget.room(made, 0.3), "card")


def opening(context: RunContext, made: Session, instructions: str) -> str:
    """The first message, for any agent but a tiny model."""
    card, task = context.journal.card(), _task(context, made)
    if card.is_chat:
        context.journal.keep("today", _today())
    on_phone = " (read on a phone, as plain text: use no Markdown)" if context.settings.address else ""
    parts = [
        learned_context.remembered(context, made),
        learned_context.index(context, made, " ".join([card.title, *card.labels, card.body])),
        learned_context.pinned(context, made),
        f"System: {context.backend.description}{_time_limit(context)}\n{_today()}\n"
        f"Folder: {context.backend.folder}\n{workspace_setup.description(context.store, card)}".rstrip(),
        context.secrets.description(),
        instructions,
        SUBAGENT if card.parent else "",
        f"# The chat{on_phone}" if card.is_chat else f"# Card {card.id}: {task}",
        CHECK.format(card.check_to_run[:500]) if card.check_to_run else "",
        STEP if made.offers("kanban_block") and plans.passes_on(context.store, card) else "",
        resources.text("prompts/breakdown.md").strip() if context.settings.breaking_down else "",
    ]
    return "\n\n".join(filter(None, parts))


def _time_limit(context: RunContext) -> str:
    """The tool's description, which all cards share, has the default."""
    seconds = context.configured.terminal_timeout
    is_usual = seconds == Config({}).terminal_timeout or context.model.agent
    return "" if is_usual else f" A command's timeout is {seconds} s unless you give one."


def _today() -> str:
    return f"Today: {time.strftime('%A %Y-%m-%d')}"


def _new_day(context: RunContext) -> str:
    """A chat can last for weeks, and its opening message has the date on which it began."""
    if not context.state.tells_date or context.journal.recall("today") == (today := _today()):
        return ""
    context.journal.keep("today", today)
    return f"[{today}]\n\n"


def carrying(made: Session, carried: str, first: int) -> Session:
    return replace(made, opening=f"{made.opening}\n\n{carried}".strip(), carried=carried, first=first)


def undelivered(context: RunContext, made: Session) -> str:
    """What has been said on the card that the model has not had. Call this in the transaction that stores it."""
    new = comments.undelivered(context.store, context.journal.card_id)
    comments.mark_delivered(context.store, context.journal.card_id)
    is_bare = made.mode == "chat" and all(comment.actor is Actor.PERSON for comment in new)
    whole = "\n\n".join(comment.text if is_bare else with_speaker(comment) for comment in new)
    day = _new_day(context) if whole else ""
    return day + context.fitted(whole, token_budget.room(made, 0.25), f"comments-{time.time_ns()}")


def with_speaker(comment: comments.Comment) -> str:
    return f"{SPEAKERS[comment.actor]}\n{comment.text}" if comment.kind == "comment" else comment.text


def from_the_person(context: RunContext, made: Session) -> str:
    """What the person has given the card, for a model that will not see the messages that brought it."""

    def section(title: str, lines: list[str], share: float, name: str) -> str:
        listed = "\n".join(f"- {line}" for line in lines)
        return listed and f"## {title}\n{context.fitted(listed, token_budget.room(made, share), name)}"

    written = comments.delivered_from_person(context.store, context.journal.card_id)
    first = section("The person's comments and answers, oldest first", written, 0.15, "kept-0")
    second = section("Attached files", context.journal.recall("attached") or [], 0.05, "kept-1")
    return f"{first}\n\n{second}" if first and second else first or second


def _has_mcp(context: RunContext, limits: Limits) -> bool:
    return not (limits.tiny or context.settings.breaking_down)


def _frozen(context: RunContext, limits: Limits, made: Session) -> Session:
    allowed = context.toolsets()
    tools = [tool for tool in registry.every().values() if tool.toolset in allowed]
    if context.settings.breaking_down:
        tools = [tool for tool in tools if tool.reads or tool.name in FOR_BREAKING_DOWN]
    more = partial(mcp_tools.specs, context) if _has_mcp(context, limits) else None
    offer = offered_tools.fit(limits, tools, made.mode == "chat", more)
    chosen = replace(made, system=offer.system, tools=offer.tools)
    if context.settings.breaking_down and not chosen.offers("kanban_create"):
        raise ModelError("Breaking a card down needs the kanban toolset and a model that is not tiny", "choose another")
    if offer.warning and context.card.warning != offer.warning:
        context.journal.note(offer.warning, warning=offer.warning)
    return chosen


async def _files(context: RunContext, task: str) -> list[str]:
    """All that the folder has, if they are few; else those that the card seems to name."""
    found = (await context.backend.search(Search("*", ".", "files", "", 0, 0, 1000))).hits
    named = set(re.findall(r"[\w-]+", task.lower()))
    if len(found) > FILES_NAMED:
        found = [path for path in found if PurePosixPath(path).stem.lower() in named]
    return sorted(path for path in found if path.isprintable())[:FILES_NAMED]
