"""Reflection, memory and the curator."""

from agent.config.options import LEARNING, Area, later
from agent.config.options.parsers import count, dollars, switch, text, whole


class LearningOptions:
    _proposals = Area(LEARNING, later("Proposals"), place=10)
    learning_reflect = _proposals.option(
        "learning.reflect",
        "Learn from finished cards",
        "The agent looks back on a run, and may propose a skill or a memory.",
        switch,
        True,
    )
    learning_model = _proposals.option(
        "learning.model",
        "Model that writes lessons",
        "A stronger model writes better ones. It also judges replays of cards that have no check.",
        text,
        unset=later("The card's own"),
    )
    learning_trials = _proposals.option(
        "learning.trials",
        "Try proposed skills automatically",
        "While the board is idle, other cards are replayed with and without the change.",
        switch,
        True,
    )
    learning_daily_budget = _proposals.option(
        "learning.daily_budget",
        "Daily budget for trials in dollars",
        "On a paid model, automatic trials run only within it.",
        dollars,
        unset=later("None on a paid model"),
    )
    skills_write_approval = _proposals.option(
        "skills.write_approval",
        "Ask before changing a skill",
        "When this is off, proposed skills are applied at once.",
        switch,
        True,
    )
    memory_write_approval = _proposals.option(
        "memory.write_approval",
        "Ask before changing a memory",
        "When this is off, proposed memories are applied at once.",
        switch,
        True,
    )

    _memory = Area(LEARNING, later("Memory"), place=20)
    memory_user_profile_enabled = _memory.option(
        "memory.user_profile_enabled", "Give cards the memories about you", "They are given USER.md.", switch, True
    )
    memory_memory_enabled = _memory.option(
        "memory.memory_enabled", "Give cards the other memories", "They are given MEMORY.md.", switch, True
    )
    memory_user_char_limit = _memory.option(
        "memory.user_char_limit", "Size limit for memories about you", "In characters.", count, 1375
    )
    memory_memory_char_limit = _memory.option(
        "memory.memory_char_limit", "Size limit for other memories", "In characters.", count, 2200
    )

    _curator = Area(LEARNING, later("Curator"), place=30)
    curator_enabled = _curator.option(
        "curator.enabled",
        "Tidy skills regularly",
        "The curator looks for skills that are no longer used.",
        switch,
        True,
    )
    curator_interval_hours = _curator.option(
        "curator.interval_hours", "Hours between curator runs", "A week is 168.", count, 168
    )
    curator_min_idle_hours = _curator.option(
        "curator.min_idle_hours",
        "Idle hours before a curator run",
        "It waits until only schedules have run for this long.",
        whole,
        2,
    )
    curator_stale_after_days = _curator.option(
        "curator.stale_after_days", "Days until a skill is stale", "Counted from its last use.", count, 30
    )
    curator_archive_after_days = _curator.option(
        "curator.archive_after_days",
        "Days until archiving is proposed",
        "Counted from the skill's last use.",
        count,
        90,
    )
    curator_consolidate = _curator.option(
        "curator.consolidate", "Propose merging similar skills", "This uses the model.", switch, False
    )
