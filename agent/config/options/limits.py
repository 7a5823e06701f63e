"""Budgets, and limits on steps and time."""

from agent.config.options import LIMITS, Area, Option, later, parsers

AREAS = [
    Area(
        LIMITS,
        later("Budgets"),
        {
            "budget.daily": Option(
                later("Dollars a day"),
                later("Past it, cards wait in Needs you, where you can raise it."),
                parsers.dollars,
                unset=later("No limit"),
            ),
            "budget.card": Option(
                later("Dollars a card"),
                later("For one card with its subagents."),
                parsers.dollars,
                unset=later("No limit"),
            ),
            "budget.daily_tokens": Option(
                later("Tokens a day"),
                later("Input and output together, for all cards."),
                parsers.count,
                unset=later("No limit"),
            ),
            "budget.card_tokens": Option(
                later("Tokens a card"),
                later("For one card with its subagents."),
                parsers.count,
                unset=later("No limit"),
            ),
        },
        place=10,
    ),
    Area(
        LIMITS,
        later("Runs"),
        {
            "engine.max_running": Option(
                later("Cards at once"),
                later("The others wait in Ready."),
                parsers.count,
                unset=later("4; 1 on the built-in model"),
            ),
            "agent.max_turns": Option(
                later("Steps in a run"), later("Then the card asks whether to go on."), parsers.count, 200
            ),
            "delegation.max_iterations": Option(
                later("Steps for a subagent"), later("The most that one subagent may take."), parsers.count, 50
            ),
            "delegation.child_timeout_seconds": Option(
                later("Seconds for a subagent"), later("With 0 there is no limit."), parsers.whole, 3600
            ),
            "terminal.timeout": Option(
                later("Seconds for a command"), later("Unless the model asks for more."), parsers.count, 180
            ),
        },
        place=20,
    ),
]
