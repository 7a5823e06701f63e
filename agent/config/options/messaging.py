"""The chat platforms."""

from dataclasses import dataclass

from agent.config.options import MESSAGING, PROXY_HELP, Area
from agent.config.options.parsers import switch, web_address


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
    area.option(
        f"{name}.enabled", "Run the bot", "While the app is running. It answers only paired people.", switch, False
    )
    area.option(
        f"{name}.notify",
        "Notify about every card",
        "When off, it notifies only of cards that were added from that chat.",
        switch,
        True,
    )
    area.option(f"{name}.base_url", "API address", PROXY_HELP, web_address, platform.base_url)
