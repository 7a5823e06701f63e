"""What another agent is told: the card at first, and then whatever it has not yet answered."""

import asyncio
from dataclasses import replace
from itertools import takewhile

import resources
from agent.actions import skills as skill_actions
from agent.run import prompt, recap
from agent.run.acp import recording, tool_server
from agent.tools import learned_context
from agent.tools.context import RunContext
from board.cards.messages import Call, Message
from board.cards.transcripts import Session
from board.runs.journal import Journal

WINDOW = 100_000  # Tokens. The agent minds its own, so this only sets how much it is given at once.
GO_ON = "You were interrupted, and no command of yours is running now. Look at how things stand, and go on."


async def session(context: RunContext) -> Session:
    card = context.journal.card()
    assert card.workspace
    await asyncio.to_thread(context.store.run_and_close, skill_actions.refresh)
    system, tools = resources.text("prompts/other_agent.md").strip(), tool_server.specs(context.toolsets())
    made = Session(context.model, WINDOW, tools, system, "", card.workspace, prompt.mode(context))
    made = replace(made, memories=learned_context.memories(context))
    # It reads the project's instructions itself.
    return replace(made, opening=prompt.opening(context, made, prompt.standing_instructions(context, made)))


def next_prompt(context: RunContext) -> str:
    """A message counts as heard once the agent has replied, so one that is cut off by a kill is sent again."""
    journal, session, start = context.journal, context.session, []
    unheard = list(takewhile(lambda message: message.role == "user", reversed(journal.messages)))[::-1]
    if not knows_the_card(journal):
        earlier = journal.messages[: len(journal.messages) - len(unheard)]
        start = [session.system, session.opening]
        start += [recap.of(earlier), prompt.from_the_person(context, session)] if earlier else []
    return "\n\n".join(filter(None, [*start, *(message.text for message in unheard)]))


def knows_the_card(journal: Journal) -> bool:
    """Whether the agent has replied in the session that it has now."""
    since = journal.recall("agent")["since"]
    return any(message.role == "assistant" and message.id > since for message in journal.messages)


def _latest_calls(journal: Journal) -> list[Call]:
    """Since the agent was last told anything."""
    latest = takewhile(lambda message: message.role == "assistant", reversed(journal.messages))
    return [call for message in latest for call in message.calls][::-1]


def after_an_interruption(journal: Journal) -> None:
    """End the calls that were left open, and tell the agent what the person has decided meanwhile."""
    calls = _latest_calls(journal)
    with journal.write():
        is_allowed = any(call.allowed and call.state == "pending" for call in calls)
        recording.abandon(journal)
        if journal.messages and journal.messages[-1].calls:
            kept, news = journal.recall("agent") or {}, [*filter(None, map(_decision, calls))]
            if allowed := kept.get("asked") if is_allowed else None:
                news.append(f"The person has allowed this, which has not run yet:\n{allowed}")
            journal.keep("agent", kept | {"allowed": allowed})
            journal.add(Message("user", "\n\n".join([GO_ON, *news])))


def _decision(call: Call) -> str:
    if call.outcome == "denied" or recording.NOT_ASKED in call.result:
        return f"{call.title}\n{call.result}"
    is_answered = call.name == "clarify" and call.state == "finished" and not call.failed
    return f"{call.title}\nThe person answers: {call.result}" if is_answered else ""
