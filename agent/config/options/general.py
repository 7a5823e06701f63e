"""The window, the tray and notifications."""

from agent.config.options import GENERAL, NOTIFICATIONS, Area, later, parsers


class GeneralOptions:
    _appearance = Area(GENERAL, later("Appearance"), place=10)
    display_theme = _appearance.add(
        "display.theme",
        later("Theme"),
        later("Light, dark, or as your desktop has it."),
        parsers.one_of("system", "light", "dark"),
        "system",
        choices={"system": later("As the system"), "light": later("Light"), "dark": later("Dark")},
    )
    display_language = _appearance.add(
        "display.language",
        later("Language"),
        later("Of the window and its notifications."),
        parsers.one_of("system", "en", "ko"),
        "system",
        choices={"system": later("As the system"), "en": "English", "ko": "한국어"},
    )

    _background = Area(GENERAL, later("In the background"), place=20)
    desktop_close_to_tray = _background.add(
        "desktop.close_to_tray",
        later("Keep working in the tray"),
        later("Closing the window leaves the app running, where there is a tray."),
        parsers.switch,
        True,
    )
    engine_keep_awake = _background.add(
        "engine.keep_awake",
        later("Keep the computer awake"),
        later("Only while cards run on mains power."),
        parsers.switch,
        True,
    )

    _notify = Area(NOTIFICATIONS, later("When to notify"), place=10)
    notifications_needs_you = _notify.add(
        "notifications.needs_you",
        later("A card needs you"),
        later("It has a question, or asks for approval."),
        parsers.switch,
        True,
    )
    notifications_review = _notify.add(
        "notifications.review",
        later("A card is ready for review"),
        later("The agent has finished it."),
        parsers.switch,
        True,
    )
    notifications_proposal = _notify.add(
        "notifications.proposal",
        later("There is a new proposal"),
        later("A skill or a memory waits for your decision."),
        parsers.switch,
        True,
    )
    notifications_failure = _notify.add(
        "notifications.failure", later("A card has failed"), later("It stopped on an error."), parsers.switch, True
    )
    notifications_quiet_hours = _notify.add(
        "notifications.quiet_hours",
        later("Quiet hours"),
        later("Such as 22:00-07:00. What still waits is told when they end."),
        parsers.hours,
    )
