"""Where files and commands live."""

from agent.config.options import BACKENDS, Area, later
from agent.config.options.parsers import count, keyword, path, switch, text, whole

_IMAGE = "python:3.11-slim"
_SSH_CONFIG = later("As in ~/.ssh/config")
_VERCEL_KEYS = ("VERCEL_TOKEN", "VERCEL_PROJECT_ID", "VERCEL_TEAM_ID")
_CLOUD_KEYS = ("DAYTONA_API_KEY", "MODAL_TOKEN_ID", "MODAL_TOKEN_SECRET", *_VERCEL_KEYS)


class BackendOptions:
    _place = Area(BACKENDS, later("Where commands run"), place=10)
    terminal_backend = _place.option(
        "terminal.backend",
        "Backend",
        "Automatic is the sandbox. Where that cannot start, a card asks first.",
        keyword,
        "auto",
        aliases=("terminal.env_type",),
        choices={
            "auto": later("Automatic"),
            "sandbox": later("Sandbox"),
            "local": later("This machine, not isolated"),
            "docker": "Docker",
            "ssh": "SSH",
            "singularity": "Apptainer",
            "modal": "Modal",
            "daytona": "Daytona",
            "vercel_sandbox": "Vercel Sandbox",
        },
    )
    terminal_allow_unisolated = _place.option(
        "terminal.allow_unisolated",
        "Run commands where there is no sandbox",
        "They then run with your full permissions. The sandbox is still used if it works.",
        switch,
        False,
    )
    checkpoints_keep_days = _place.option(
        "checkpoints.keep_days",
        "Days to keep checkpoints and copies",
        "For closed cards. Work that was never accepted stays. 0 keeps them forever.",
        whole,
        30,
    )

    _containers = Area(BACKENDS, later("Containers"), place=20)
    terminal_docker_image = _containers.option(
        "terminal.docker_image", "Docker image", "What a card's container starts from.", text, _IMAGE
    )
    terminal_singularity_image = _containers.option(
        "terminal.singularity_image",
        "Apptainer image",
        "An image's address, a file or a folder.",
        text,
        f"docker://{_IMAGE}",
    )

    _ssh = Area(BACKENDS, later("SSH"), place=30)
    terminal_ssh_host = _ssh.option(
        "terminal.ssh_host", "SSH host", "A name or an address, or a host from ~/.ssh/config.", text
    )
    terminal_ssh_user = _ssh.option(
        "terminal.ssh_user", "SSH user", "The account on that host.", text, unset=_SSH_CONFIG
    )
    terminal_ssh_port = _ssh.option("terminal.ssh_port", "SSH port", "Usually 22.", count, unset=_SSH_CONFIG)
    terminal_ssh_key = _ssh.option(
        "terminal.ssh_key", "SSH key file", "The private key to sign in with.", path, unset=_SSH_CONFIG
    )

    _cloud = Area(BACKENDS, later("Cloud sandboxes"), keys=_CLOUD_KEYS, place=40)
    terminal_modal_image = _cloud.option(
        "terminal.modal_image", "Modal image", "What a sandbox at Modal starts from.", text, _IMAGE
    )
    terminal_daytona_image = _cloud.option(
        "terminal.daytona_image", "Daytona image", "What a sandbox at Daytona starts from.", text, _IMAGE
    )
    terminal_vercel_runtime = _cloud.option(
        "terminal.vercel_runtime", "Vercel runtime", "What a sandbox at Vercel starts from.", text, "python3.13"
    )
