"""Toolsets, and what a profile can set."""

from agent.config.options import TOOLS, Area, Option, later, parsers

PLATFORMS = ("desktop", "cli", "cron", "telegram", "discord", "slack")
OF_A_PROFILE = {
    "model": Option(later("Model"), later("The chosen one; or as: ollama qwen3:8b"), parsers.text),
    "reasoning_effort": Option(later("Reasoning effort"), "low, medium, high", parsers.effort),
    "toolsets": Option(later("Toolsets"), later("Those that its cards may use."), parsers.toolsets, set_by="grid"),
    "backend": Option(later("Backend"), later("The default"), parsers.keyword),
    "skills": Option(later("Pinned skills"), later("Split by commas"), parsers.names, []),
    "instructions": Option(later("Standing instructions"), later("Every card is told these"), parsers.text),
    "budget": Option(later("Dollars a card"), later("As under Limits"), parsers.dollars),
    "network": Option(later("Commands may use the network"), "", parsers.switch, True),
    "hosts": Option(later("The only hosts that they may reach"), later("Any public one"), parsers.addresses),
    "variables": Option(later("Variables that commands get"), "GH_TOKEN", parsers.names, []),
    "files": Option(later("Credential files that they may read"), "~/.npmrc", parsers.names, []),
    "folders": Option(later("Further folders that they may write"), "~/Downloads", parsers.names, []),
    "unasked": Option(later("Tools that may act without asking"), "homeassistant, spotify_playback", parsers.names, []),
    "ssh_host": Option(later("SSH host"), later("As in ~/.ssh/config"), parsers.text),
    "docker_image": Option(later("Container image"), later("The default"), parsers.text),
}


class ToolOptions:
    _toolsets = Area(TOOLS, later("For every card"), place=10)
    toolsets = _toolsets.option(
        "toolsets", "Toolsets", "Those that are on in general.", parsers.toolsets, set_by="grid"
    )
    for _name in PLATFORMS:
        _toolsets.option(
            f"platform_toolsets.{_name}", "Toolsets", "Those that its cards may use.", parsers.toolsets, set_by="grid"
        )
    agent_disabled_toolsets = _toolsets.option(
        "agent.disabled_toolsets",
        "Forbidden toolsets",
        "No card can have these turned on. Split them by commas.",
        parsers.toolsets,
        [],
    )
