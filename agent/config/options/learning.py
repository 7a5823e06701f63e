"""Reflection, memory and the curator."""

from agent.config.options import LEARNING, Area, Option, later, parsers

AREAS = [
    Area(
        LEARNING,
        later("Proposals"),
        {
            "learning.reflect": Option(
                later("Learn from finished cards"),
                later("The agent looks back on a run, and may propose a skill or a memory."),
                parsers.switch,
                True,
            ),
            "skills.write_approval": Option(
                later("Ask before changing a skill"),
                later("When this is off, proposed skills are applied at once."),
                parsers.switch,
                True,
            ),
            "memory.write_approval": Option(
                later("Ask before changing a memory"),
                later("When this is off, proposed memories are applied at once."),
                parsers.switch,
                True,
            ),
        },
        place=10,
    ),
    Area(
        LEARNING,
        later("Memory"),
        {
            "memory.user_profile_enabled": Option(
                later("Tell cards about you"), later("They are given USER.md."), parsers.switch, True
            ),
            "memory.memory_enabled": Option(
                later("Tell cards the other memories"), later("They are given MEMORY.md."), parsers.switch, True
            ),
            "memory.user_char_limit": Option(
                later("Room for memories about you"), later("In characters."), parsers.count, 1375
            ),
            "memory.memory_char_limit": Option(
                later("Room for other memories"), later("In characters."), parsers.count, 2200
            ),
        },
        place=20,
    ),
    Area(
        LEARNING,
        later("Curator"),
        {
            "curator.enabled": Option(
                later("Tidy skills regularly"),
                later("The curator looks for skills that are no longer used."),
                parsers.switch,
                True,
            ),
            "curator.interval_hours": Option(
                later("Hours between its rounds"), later("A week is 168."), parsers.count, 168
            ),
            "curator.min_idle_hours": Option(
                later("Idle hours before a round"),
                later("It waits until no card has run for this long."),
                parsers.whole,
                2,
            ),
            "curator.stale_after_days": Option(
                later("Days until a skill is stale"), later("Counted from its last use."), parsers.count, 30
            ),
            "curator.archive_after_days": Option(
                later("Days until it proposes archiving"),
                later("Counted from the skill's last use."),
                parsers.count,
                90,
            ),
            "curator.consolidate": Option(
                later("Propose merging similar skills"), later("This uses the model."), parsers.switch, False
            ),
        },
        place=30,
    ),
]
