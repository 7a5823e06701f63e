"""Reflection, memory and the curator."""

from agent.config.options import LEARNING, Area, later, parsers


class LearningOptions:
    _proposals = Area(LEARNING, later("Proposals"), place=10)
    learning_reflect = _proposals.add(
        "learning.reflect",
        later("Learn from finished cards"),
        later("The agent looks back on a run, and may propose a skill or a memory."),
        parsers.switch,
        True,
    )
    skills_write_approval = _proposals.add(
        "skills.write_approval",
        later("Ask before changing a skill"),
        later("When this is off, proposed skills are applied at once."),
        parsers.switch,
        True,
    )
    memory_write_approval = _proposals.add(
        "memory.write_approval",
        later("Ask before changing a memory"),
        later("When this is off, proposed memories are applied at once."),
        parsers.switch,
        True,
    )

    _memory = Area(LEARNING, later("Memory"), place=20)
    memory_user_profile_enabled = _memory.add(
        "memory.user_profile_enabled",
        later("Tell cards about you"),
        later("They are given USER.md."),
        parsers.switch,
        True,
    )
    memory_memory_enabled = _memory.add(
        "memory.memory_enabled",
        later("Tell cards the other memories"),
        later("They are given MEMORY.md."),
        parsers.switch,
        True,
    )
    memory_user_char_limit = _memory.add(
        "memory.user_char_limit", later("Room for memories about you"), later("In characters."), parsers.count, 1375
    )
    memory_memory_char_limit = _memory.add(
        "memory.memory_char_limit", later("Room for other memories"), later("In characters."), parsers.count, 2200
    )

    _curator = Area(LEARNING, later("Curator"), place=30)
    curator_enabled = _curator.add(
        "curator.enabled",
        later("Tidy skills regularly"),
        later("The curator looks for skills that are no longer used."),
        parsers.switch,
        True,
    )
    curator_interval_hours = _curator.add(
        "curator.interval_hours", later("Hours between its rounds"), later("A week is 168."), parsers.count, 168
    )
    curator_min_idle_hours = _curator.add(
        "curator.min_idle_hours",
        later("Idle hours before a round"),
        later("It waits until no card has run for this long."),
        parsers.whole,
        2,
    )
    curator_stale_after_days = _curator.add(
        "curator.stale_after_days",
        later("Days until a skill is stale"),
        later("Counted from its last use."),
        parsers.count,
        30,
    )
    curator_archive_after_days = _curator.add(
        "curator.archive_after_days",
        later("Days until it proposes archiving"),
        later("Counted from the skill's last use."),
        parsers.count,
        90,
    )
    curator_consolidate = _curator.add(
        "curator.consolidate",
        later("Propose merging similar skills"),
        later("This uses the model."),
        parsers.switch,
        False,
    )
