"""Training with Atropos."""

from agent.config.options import SERVICES, Area, later
from agent.config.options.parsers import folder, text

KEYS = ("TINKER_API_KEY", "WANDB_API_KEY")


class TrainingOptions:
    _training = Area(SERVICES, later("Training"), keys=KEYS, place=80)
    rl_checkout = _training.option("rl.checkout", "Folder of tinker-atropos", "Your checkout of it.", folder)
    rl_python = _training.option(
        "rl.python", "Its Python", "The one that it is installed in.", text, ".venv/bin/python"
    )
    rl_config = _training.option(
        "rl.config", "Its settings", "The file that each run starts from.", text, "configs/default.yaml"
    )
