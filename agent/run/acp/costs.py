"""Charging a card with the tokens and dollars that another agent reports."""

from typing import Any

from acp import schema

from agent.config.agents import Agent
from agent.run.acp.recording import Turn
from board.cards.messages import Usage
from board.runs import spending
from board.runs.journal import Journal


def note_update(journal: Journal, agent: Agent, turn: Turn, update: schema.UsageUpdate) -> bool:
    """Returns whether it named a cost. That is a running total, of which what is new is charged."""
    if update.cost and update.cost.currency.upper() == "USD":
        with journal.write():
            kept, total = journal.recall("agent"), max(update.cost.amount, 0)
            if (before := kept.get("cost")) is None and journal.session:
                spending.settle(journal.store, journal.card_id, journal.session.model)
            before = before or 0
            journal.charge(Usage(cost=total - before if total >= before else total))
            journal.keep("agent", kept | {"cost": total})
        return True
    if not _is_priced(journal, agent):  # The size of each request is all that is known until the turn ends.
        journal.charge(Usage(input_tokens=update.used))
        turn.tokens += update.used
    return False


def note_end(journal: Journal, agent: Agent, turn: Turn, usage: dict[str, Any]) -> None:
    def count(name: str) -> int:
        return max(value, 0) if isinstance(value := usage.get(name), int) else 0

    cost, written = 0.0 if _is_priced(journal, agent) else None, count("outputTokens")
    if read := max(count("totalTokens") - written, count("inputTokens")):
        cached = min(count("cachedReadTokens"), read)
        # Less what was charged on the way. Some agents count only the turn's last request here.
        journal.charge(Usage(max(read - turn.tokens, -written), cached, written, 0, cost, count("cachedWriteTokens")))
    elif cost is None and not turn.tokens:
        journal.charge(Usage())  # So that its price shows as unknown, and not as nothing.


def _is_priced(journal: Journal, agent: Agent) -> bool:
    return agent.counts_cost_from is not None or journal.recall("agent").get("cost") is not None
