"""The `skills` toolset: finding and loading skills, and proposing changes to them."""

import asyncio
from typing import Annotated, Literal

from agent.actions import skills as skill_actions
from agent.tools import learned_context
from agent.tools.context import Context
from agent.tools.lessons import Proposer
from agent.tools.registry import describe, tool
from board.errors import ToolError
from skills.library import skill_index

LISTED = 30

describe("skills", about="Loads skills, and proposes new ones and changes.")


@tool("skills", doing="Looking for skills: {query}", did="Looked for skills: {query}", reads=True)
async def skills_list(context: Context, query: str = "") -> str:
    """Search all skills."""
    store = context.store
    await asyncio.to_thread(store.run_and_close, skill_actions.refresh)
    found = skill_index.relevant(store, query, LISTED) if query.strip() else skill_index.usable(store, LISTED)
    more = 0 if query.strip() else skill_index.count(store) - len(found)
    theirs = learned_context.of_repository(context, query)
    theirs = [skill for skill in theirs if not query.strip() or learned_context.shared_words(skill, query)]
    more += 0 if query.strip() else len(theirs[LISTED:])
    lines = [*map(learned_context.line, theirs[:LISTED]), *map(learned_context.line, found)]
    return "\n".join([*lines, f"And {more:,} more; give a query."] if more > 0 else lines) or "No skill matches."


@tool(
    "skills",
    doing="Loading the skill {name} {file_path}",
    did="Loaded the skill {name} {file_path}",
    reads=True,
    tiny=True,
)
async def skill_view(context: Context, name: str, file_path: str = "") -> str:
    """Load a skill, or one of its further files."""
    store = context.store
    await asyncio.to_thread(store.run_and_close, skill_actions.refresh)
    skill = learned_context.in_repository(context, name) or skill_index.named(store, name)
    if isinstance(skill, skill_index.Skill) and skill.unusable_reason:
        raise ToolError(f"The skill {skill.name} cannot be used. {skill.unusable_reason}")
    return learned_context.load(context, skill, file_path.strip().removeprefix("./"))


@tool("skills", doing="Proposing for the skill {name}", did="Proposed for the skill {name}", needs_baseline=True)
def skill_manage(
    context: Context,
    action: Literal["create", "patch", "edit", "delete", "write_file", "remove_file"],
    name: str,
    content: Annotated[str, "The whole SKILL.md, with name and description in its frontmatter"] = "",
    old_string: str = "",
    new_string: str = "",
    file_path: str = "",
    file_content: str = "",
    reason: str = "",
) -> str:
    """Propose a skill, or a change to one; prefer a small patch. The description says when to use it. Sections: When
    to Use, Procedure, Pitfalls (each a rule and its reason), Verification."""
    if theirs := learned_context.in_repository(context, name):
        raise ToolError(f"{theirs.name} is the repository's own skill. To change it, edit its files in {theirs.path}.")
    proposer = Proposer(context.store, context.card, context.mask)
    return proposer.skill(action, name, content, old_string, new_string, file_path, file_content, reason).for_model
