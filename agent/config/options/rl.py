"""Training with Atropos."""

from agent.config.options import SERVICES, Area, Option, later, parsers

KEYS = ("TINKER_API_KEY", "WANDB_API_KEY")

AREAS = [
    Area(
        SERVICES,
        later("Training"),
        {
            "rl.checkout": Option(later("Folder of tinker-atropos"), later("Your checkout of it."), parsers.folder),
            "rl.python": Option(
                later("Its Python"), later("The one that it is installed in."), parsers.text, ".venv/bin/python"
            ),
            "rl.config": Option(
                later("Its settings"),
                later("The file that each run starts from."),
                parsers.text,
                "configs/default.yaml",
            ),
        },
        keys=KEYS,
        place=80,
    )
]
