"""Budgets, and limits on steps and time."""

from agent.config.options import LIMITS, Area, later, parsers


class LimitOptions:
    _budgets = Area(LIMITS, later("Budgets"), place=10)
    budget_daily = _budgets.add(
        "budget.daily",
        later("Dollars a day"),
        later("Past it, cards wait in Needs you, where you can raise it."),
        parsers.dollars,
        unset=later("No limit"),
    )
    budget_card = _budgets.add(
        "budget.card",
        later("Dollars a card"),
        later("For one card with its subagents."),
        parsers.dollars,
        unset=later("No limit"),
    )
    budget_daily_tokens = _budgets.add(
        "budget.daily_tokens",
        later("Tokens a day"),
        later("Input and output together, for all cards."),
        parsers.count,
        unset=later("No limit"),
    )
    budget_card_tokens = _budgets.add(
        "budget.card_tokens",
        later("Tokens a card"),
        later("For one card with its subagents."),
        parsers.count,
        unset=later("No limit"),
    )

    _runs = Area(LIMITS, later("Runs"), place=20)
    engine_max_running = _runs.add(
        "engine.max_running",
        later("Cards at once"),
        later("The others wait in Ready."),
        parsers.count,
        unset=later("4; 1 on the built-in model"),
    )
    agent_max_turns = _runs.add(
        "agent.max_turns", later("Steps in a run"), later("Then the card asks whether to go on."), parsers.count, 200
    )
    delegation_max_iterations = _runs.add(
        "delegation.max_iterations",
        later("Steps for a subagent"),
        later("The most that one subagent may take."),
        parsers.count,
        50,
    )
    delegation_child_timeout_seconds = _runs.add(
        "delegation.child_timeout_seconds",
        later("Seconds for a subagent"),
        later("With 0 there is no limit."),
        parsers.whole,
        3600,
    )
    terminal_timeout = _runs.add(
        "terminal.timeout", later("Seconds for a command"), later("Unless the model asks for more."), parsers.count, 180
    )
