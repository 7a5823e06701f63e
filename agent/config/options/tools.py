"""Toolsets, and what a profile can set."""

from agent.config.options import TOOLS, Area, Option, later, parsers

PLATFORMS = ("desktop", "cli", "cron", "telegram", "discord", "slack")
OF_A_PROFILE = {
    "agent": Option(later("Agent"), later("Default"), parsers.keyword),
    "model": Option(later("Model"), later("Default, or such as: ollama qwen3:8b"), parsers.text),
    "reasoning_effort": Option(later("Reasoning effort"), "low, medium, high", parsers.effort),
    "toolsets": Option(later("Toolsets"), later("Those that its cards may use."), parsers.toolsets, set_by="grid"),
    "backend": Option(later("Backend"), later("Default"), parsers.keyword),
    "skills": Option(later("Pinned skills"), later("Separate with commas"), parsers.names, []),
    "instructions": Option(later("Standing instructions"), later("Every card gets these"), parsers.text),
    "budget": Option(later("Card budget in dollars"), later("Default from Limits"), parsers.dollars),
    "network": Option(later("Commands may use the network"), "", parsers.switch, True),
    "hosts": Option(later("Allowed hosts"), later("Any public host"), parsers.addresses),
    "variables": Option(later("Variables that commands get"), "GH_TOKEN", parsers.names, []),
    "files": Option(later("Credential files that commands may read"), "~/.npmrc", parsers.names, []),
    "folders": Option(later("Other folders that commands may write to"), "~/Downloads", parsers.names, []),
    "unasked": Option(later("Tools that may act without asking"), "homeassistant, spotify_playback", parsers.names, []),
    "ssh_host": Option(later("SSH host"), later("As in ~/.ssh/config"), parsers.text),
    "docker_image": Option(later("Container image"), later("Default"), parsers.text),
}


class ToolOptions:
    _toolsets = Area(TOOLS, later("For every card"), place=10)
    toolsets = _toolsets.option(
        "toolsets", "Toolsets", "The toolsets that are on for all cards.", parsers.toolsets, set_by="grid"
    )
    for _name in PLATFORMS:
        _toolsets.option(
            f"platform_toolsets.{_name}", "Toolsets", "Those that its cards may use.", parsers.toolsets, set_by="grid"
        )
    agent_disabled_toolsets = _toolsets.option(
        "agent.disabled_toolsets",
        "Forbidden toolsets",
        "No card can have these turned on. Separate them with commas.",
        parsers.toolsets,
        [],
    )
