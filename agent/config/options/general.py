"""The window, the tray, notifications and backups."""

from agent.config.options import DATA, GENERAL, NOTIFICATIONS, Area, later
from agent.config.options.parsers import count, hours, one_of, switch


class GeneralOptions:
    _appearance = Area(GENERAL, later("Appearance"), place=10)
    display_theme = _appearance.option(
        "display.theme",
        "Theme",
        "Light, dark, or the same as your desktop.",
        one_of("system", "light", "dark"),
        "system",
        choices={"system": later("System default"), "light": later("Light"), "dark": later("Dark")},
    )
    display_language = _appearance.option(
        "display.language",
        "Language",
        "The language of the window and its notifications.",
        one_of("system", "en", "ko"),
        "system",
        choices={"system": later("System default"), "en": "English", "ko": "한국어"},
    )

    _background = Area(GENERAL, later("In the background"), place=20)
    desktop_close_to_tray = _background.option(
        "desktop.close_to_tray",
        "Keep working in the tray",
        "Closing the window leaves the app running, where there is a tray.",
        switch,
        True,
    )
    engine_keep_awake = _background.option(
        "engine.keep_awake", "Keep the computer awake", "Only while cards run on mains power.", switch, True
    )

    _notify = Area(NOTIFICATIONS, later("When to notify"), place=10)
    notifications_needs_you = _notify.option(
        "notifications.needs_you", "A card needs you", "It has a question, or asks for approval.", switch, True
    )
    notifications_review = _notify.option(
        "notifications.review", "A card is ready for review", "The agent has finished it.", switch, True
    )
    notifications_proposal = _notify.option(
        "notifications.proposal",
        "There is a new proposal",
        "A skill or a memory waits for your decision.",
        switch,
        True,
    )
    notifications_failure = _notify.option(
        "notifications.failure", "A card has failed", "It stopped on an error.", switch, True
    )
    notifications_quiet_hours = _notify.option(
        "notifications.quiet_hours",
        "Quiet hours",
        "Such as 22:00-07:00. You are notified of what still waits when they end.",
        hours,
    )

    _backups = Area(DATA, later("Backups"))
    backups_keep = _backups.option("backups.keep", "Daily backups to keep", "One for each day of use.", count, 7)
