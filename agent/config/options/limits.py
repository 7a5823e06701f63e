"""Budgets, and limits on steps and time."""

from agent.config.options import LIMITS, Area, later
from agent.config.options.parsers import count, dollars, whole


class LimitOptions:
    _budgets = Area(LIMITS, later("Budgets"), place=10)
    budget_daily = _budgets.option(
        "budget.daily",
        "Daily budget in dollars",
        "When it is spent, cards wait in Needs you, where you can raise it.",
        dollars,
        50.0,
    )
    budget_card = _budgets.option(
        "budget.card", "Card budget in dollars", "For one card with its subagents.", dollars, 10.0
    )
    budget_daily_tokens = _budgets.option(
        "budget.daily_tokens",
        "Daily budget in tokens",
        "Input and output together, for all cards.",
        count,
        unset=later("50 million, if the price is unknown"),
    )
    budget_card_tokens = _budgets.option(
        "budget.card_tokens",
        "Card budget in tokens",
        "For one card with its subagents.",
        count,
        unset=later("10 million, if the price is unknown"),
    )

    _runs = Area(LIMITS, later("Runs"), place=20)
    engine_max_running = _runs.option(
        "engine.max_running",
        "Cards at once",
        "The others wait in Ready.",
        count,
        unset=later("4; 1 on the built-in model"),
    )
    agent_max_turns = _runs.option(
        "agent.max_turns", "Step limit for a run", "Then the card asks whether to go on.", count, 200
    )
    agent_max_minutes = _runs.option(
        "agent.max_minutes",
        "Time limit for another agent, in minutes",
        "How long it may work without reporting its cost. Then the card asks whether to go on.",
        count,
        60,
    )
    delegation_max_iterations = _runs.option(
        "delegation.max_iterations", "Step limit for a subagent", "The most that one subagent may take.", count, 50
    )
    delegation_child_timeout_seconds = _runs.option(
        "delegation.child_timeout_seconds", "Subagent timeout in seconds", "With 0 there is no limit.", whole, 3600
    )
    terminal_timeout = _runs.option(
        "terminal.timeout", "Command timeout in seconds", "Unless the model asks for more.", count, 180
    )
    terminal_memory = _runs.option(
        "terminal.memory",
        "Memory limit for commands, in MB",
        "Over the limit, the command that uses the most memory is stopped.",
        count,
        unset=later("Half of the machine's"),
    )
