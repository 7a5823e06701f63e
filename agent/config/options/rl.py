"""Training with Atropos."""

from agent.config.options import SERVICES, Area, later
from agent.config.options.parsers import folder, text

KEYS = ("TINKER_API_KEY", "WANDB_API_KEY")


class TrainingOptions:
    _training = Area(SERVICES, later("Training"), keys=KEYS, place=80)
    rl_checkout = _training.option(
        "rl.checkout", "Folder of tinker-atropos", "Your clone of the tinker-atropos repository.", folder
    )
    rl_python = _training.option(
        "rl.python", "Python for training", "The Python that tinker-atropos is installed in.", text, ".venv/bin/python"
    )
    rl_config = _training.option(
        "rl.config", "Training settings", "The file that each run starts from.", text, "configs/default.yaml"
    )
