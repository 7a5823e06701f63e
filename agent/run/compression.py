"""Going on in a child session when the window is nearly full. Nothing is dropped from the stored conversation."""

import json
from collections.abc import Awaitable, Callable

import resources
from agent.providers.base import AccountError, Limits, ModelError, Request
from agent.run import prompt
from agent.tools import pictures, token_budget
from agent.tools.context import RunContext
from board.cards.messages import Message
from board.cards.transcripts import Session
from board.translatable import Text

Ask = Callable[[Request], Awaitable[str]]
RESULT_SHOWN = 1_500  # Bytes of each call, where the summary cannot be written from the whole conversation.
_LOADED = """
SELECT arguments, result, max(calls.id) AS latest FROM calls JOIN messages ON messages.id = message_id
WHERE card_id = ? AND message_id < ? AND name = 'skill_view' AND state = 'finished' AND NOT failed
GROUP BY arguments ORDER BY latest DESC
"""


def conversation(context: RunContext) -> list[Message]:
    """The session so far, as it is sent."""
    messages = pictures.loaded(context.store, context.journal.card_id, context.model.name, context.journal.messages)
    return [Message("user", context.session.opening), *messages]


async def compress(context: RunContext, limits: Limits, ask: Ask, hard: bool, tokens: int | None) -> bool:
    """Summarize all but the latest steps, or when `hard`, all of them. False if there was nothing to gain.

    `tokens` is the size of the conversation; None if the server has refused it as it is.
    """
    journal, old = context.journal, context.session
    made = await prompt.session(context, limits)
    rooms = (0, 0) if hard else (token_budget.room(made, 0.2), token_budget.room(made, 0.5))
    cut = _cut(journal.messages, *rooms)
    earlier, kept = journal.messages[:cut], journal.messages[cut:]
    if not earlier and limits.window == old.window:
        return False
    if not earlier:
        carried = context.fitted(old.carried, token_budget.room(made, 0.3), f"carried-{old.id}")
        journal.open_session(prompt.carrying(made, carried, old.first), Text("The window is smaller than was thought"))
        return True
    record = context.scratch / f"earlier-{old.id}.txt"
    await context.backend.write(str(record), _flat(old, earlier, None).encode())
    first, before = journal.recall("summary") or (None, "")
    fork = _fork(context, made, tokens, sum(bool(each.calls) for each in kept)) if tokens and not limits.tiny else None
    summary = await _summary(ask, fork, old, earlier, made, before if first == old.first else old.carried)
    section = f"## Summary of your work so far\n{summary}\n(The steps that this stands for are in {record}.)"
    cut_at = kept[0].id if kept else earlier[-1].id + 1
    parts = [
        _skills(context, made, cut_at),
        section,
        prompt.from_the_person(context, made),
        _plan(context, made),
        "Go on from here.",
    ]
    child = prompt.carrying(made, "\n\n".join(filter(None, parts)), cut_at)
    with journal.write():
        journal.keep("summary", (child.first, summary))
        journal.open_session(child, Text("Earlier steps were summarized"))
    return True


def _cut(messages: list[Message], room: int, room_for_one: int) -> int:
    """Where the kept part begins: at a reply, with its results. What the model has not yet answered is always kept."""
    replies = [at for at, message in enumerate(messages) if message.role == "assistant"]
    cut = replies[-1] + 1 if replies else 0
    used = 0
    for at in reversed(replies):
        used += sum(map(token_budget.size, messages[at:cut]))
        if used > (max(room, room_for_one) if at == replies[-1] else room):
            break
        cut = at
    return cut


def _room(made: Session) -> int:
    return min(token_budget.room(made, 0.15), 12_000)


def _fork(context: RunContext, made: Session, tokens: int, kept_steps: int) -> Request | None:
    """The conversation and one more message, which the server reads from its cache. None if it cannot fit.

    If the latest step is what does not fit, and is kept anyway, that is left out.
    """
    old, messages = context.session, conversation(context)
    over = tokens + (_room(made) + 1_000) // token_budget.BYTES_A_TOKEN - old.window
    if over >= 0 and kept_steps:
        last = max(at for at, message in enumerate(messages) if message.role == "assistant")
        over -= sum(map(token_budget.size, messages[last:])) // token_budget.BYTES_A_TOKEN
        messages, kept_steps = messages[:last], kept_steps - 1
    asked = resources.text("prompts/summary_fork.md").strip()
    asked += f" Your latest steps stay too, with their results: the last {kept_steps}." if kept_steps else ""
    question = Message("user", f"{asked} Use at most {_room(made) // 8} words.")
    return Request(old.system, old.tools, [*messages, question]) if over < 0 else None


async def _summary(
    ask: Ask, fork: Request | None, old: Session, earlier: list[Message], made: Session, before: str
) -> str:
    """From the fork; if that gives none, from the steps with their long results cut."""
    room = _room(made)
    system = f"{resources.text('prompts/summary.md').strip()} Use at most {room // 8} words."
    flat = _clipped(_flat(old, earlier, RESULT_SHOWN), int(made.window * token_budget.BYTES_A_TOKEN * 0.55))
    for request in filter(None, [fork, Request(system, [], [Message("user", f"{flat}\n\nNow write the summary.")])]):
        try:
            if summary := (await ask(request)).strip():
                return _clipped(summary, room)
        except AccountError:
            raise
        except ModelError:
            continue
    # What an earlier summary said, and the bare steps. The file that is named after this has the rest.
    steps = "\n".join(f"- {call.title}" for message in earlier for call in message.calls)
    return _clipped(f"{before}\nNo summary could be written of these steps:\n{steps}".strip(), room)


def _skills(context: RunContext, made: Session, before: int) -> str:
    """Those that were loaded before that message stay whole, the latest first for as long as they fit."""
    room, parts = token_budget.room(made, 0.25), []
    for arguments, result, _ in context.store.rows(_LOADED, context.journal.card_id, before):
        if (size := len(result.encode())) <= room:
            room -= size
            parts.append(f"## You loaded this with skill_view {arguments}\n{result}")
        else:
            parts.append(f"## You had called skill_view {arguments}; call it again if you need it")
    return "\n\n".join(parts)


def _plan(context: RunContext, made: Session) -> str:
    lines = "\n".join(f"- {item.id} [{item.status}] {item.content}" for item in context.card.plan)
    return lines and f"## Your plan\n{context.fitted(lines, token_budget.room(made, 0.1), 'kept-plan')}"


def _flat(session: Session, messages: list[Message], room: int | None) -> str:
    lines = [session.opening]
    for message in messages:
        lines += [f"{message.role}: {message.text}"] if message.text else []
        for call in message.calls:
            arguments = json.dumps(json.loads(call.arguments), ensure_ascii=False)
            lines.append(f"called {call.name} {_clipped(arguments, room)}\nresult: {_clipped(call.result, room)}")
    return "\n\n".join(lines)


def _clipped(text: str, room: int | None) -> str:
    data = text.encode()
    if room is None or len(data) <= room:
        return text
    return f"{data[: room // 3].decode(errors='ignore')}\n[…]\n{data[-(2 * room // 3) :].decode(errors='ignore')}"
