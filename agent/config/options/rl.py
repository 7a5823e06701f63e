"""Training with Atropos."""

from agent.config.options import SERVICES, Area, later, parsers

KEYS = ("TINKER_API_KEY", "WANDB_API_KEY")


class TrainingOptions:
    _training = Area(SERVICES, later("Training"), keys=KEYS, place=80)
    rl_checkout = _training.add(
        "rl.checkout", later("Folder of tinker-atropos"), later("Your checkout of it."), parsers.folder
    )
    rl_python = _training.add(
        "rl.python", later("Its Python"), later("The one that it is installed in."), parsers.text, ".venv/bin/python"
    )
    rl_config = _training.add(
        "rl.config",
        later("Its settings"),
        later("The file that each run starts from."),
        parsers.text,
        "configs/default.yaml",
    )
