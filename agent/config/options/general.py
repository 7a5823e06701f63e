"""The window, the tray and notifications."""

from agent.config.options import GENERAL, NOTIFICATIONS, Area, Option, later, parsers

AREAS = [
    Area(
        GENERAL,
        later("Appearance"),
        {
            "display.theme": Option(
                later("Theme"),
                later("Light, dark, or as your desktop has it."),
                parsers.one_of("system", "light", "dark"),
                "system",
                choices={"system": later("As the system"), "light": later("Light"), "dark": later("Dark")},
            ),
            "display.language": Option(
                later("Language"),
                later("Of the window and its notifications."),
                parsers.one_of("system", "en", "ko"),
                "system",
                choices={"system": later("As the system"), "en": "English", "ko": "한국어"},
            ),
        },
        place=10,
    ),
    Area(
        GENERAL,
        later("In the background"),
        {
            "desktop.close_to_tray": Option(
                later("Keep working in the tray"),
                later("Closing the window leaves the app running, where there is a tray."),
                parsers.switch,
                True,
            ),
            "engine.keep_awake": Option(
                later("Keep the computer awake"), later("Only while cards run on mains power."), parsers.switch, True
            ),
        },
        place=20,
    ),
    Area(
        NOTIFICATIONS,
        later("When to notify"),
        {
            "notifications.needs_you": Option(
                later("A card needs you"), later("It has a question, or asks for approval."), parsers.switch, True
            ),
            "notifications.review": Option(
                later("A card is ready for review"), later("The agent has finished it."), parsers.switch, True
            ),
            "notifications.proposal": Option(
                later("There is a new proposal"),
                later("A skill or a memory waits for your decision."),
                parsers.switch,
                True,
            ),
            "notifications.failure": Option(
                later("A card has failed"), later("It stopped on an error."), parsers.switch, True
            ),
            "notifications.quiet_hours": Option(
                later("Quiet hours"),
                later("Such as 22:00-07:00. What still waits is told when they end."),
                parsers.hours,
            ),
        },
        place=10,
    ),
]
