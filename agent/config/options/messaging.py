"""The chat platforms."""

from dataclasses import dataclass

from agent.config.options import MESSAGING, Area, later, parsers


@dataclass(frozen=True)
class Platform:
    title: str
    library: str  # The module that its extra brings.
    keys: tuple[str, ...]
    base_url: str


PLATFORMS = {
    "telegram": Platform("Telegram", "telegram", ("TELEGRAM_BOT_TOKEN",), "https://api.telegram.org"),
    "discord": Platform("Discord", "discord", ("DISCORD_BOT_TOKEN",), "https://discord.com/api/v10"),
    "slack": Platform("Slack", "slack_sdk", ("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"), "https://slack.com/api"),
}

for place, (name, platform) in enumerate(PLATFORMS.items()):
    area = Area(MESSAGING, platform.title, platform.keys, place)
    area.add(
        f"{name}.enabled",
        later("Run the bot"),
        later("While the app is running. It hears only paired people."),
        parsers.switch,
        False,
    )
    area.add(
        f"{name}.notify",
        later("Tell of every card"),
        later("Otherwise only of those that were added from there."),
        parsers.switch,
        True,
    )
    area.add(
        f"{name}.base_url",
        later("API address"),
        later("Change it only for a proxy or a server of your own."),
        parsers.web_address,
        platform.base_url,
    )
