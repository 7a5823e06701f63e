"""Where files and commands live."""

from agent.config.options import BACKENDS, Area, Option, later, parsers

AREAS = [
    Area(
        BACKENDS,
        later("Where commands run"),
        {
            "terminal.backend": Option(
                later("Backend"),
                later("Automatic is the sandbox if it works, else this machine."),
                parsers.keyword,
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
            ),
            "checkpoints.keep_days": Option(
                later("Days to keep checkpoints"),
                later("Of a closed card's files. With 0 they are kept for ever."),
                parsers.whole,
                30,
            ),
        },
        place=10,
    ),
    Area(
        BACKENDS,
        later("Containers"),
        {
            "terminal.docker_image": Option(
                later("Docker image"), later("What a card's container starts from."), parsers.text, "python:3.11-slim"
            ),
            "terminal.singularity_image": Option(
                later("Apptainer image"),
                later("An image's address, a file or a folder."),
                parsers.text,
                "docker://python:3.11-slim",
            ),
        },
        place=20,
    ),
    Area(
        BACKENDS,
        later("SSH"),
        {
            "terminal.ssh_host": Option(
                later("SSH host"), later("A name or an address, or a host from ~/.ssh/config."), parsers.text
            ),
            "terminal.ssh_user": Option(
                later("SSH user"), later("The account on that host."), parsers.text, unset=later("As in ~/.ssh/config")
            ),
            "terminal.ssh_port": Option(
                later("SSH port"), later("Usually 22."), parsers.count, unset=later("As in ~/.ssh/config")
            ),
            "terminal.ssh_key": Option(
                later("SSH key file"),
                later("The private key to sign in with."),
                parsers.path,
                unset=later("As in ~/.ssh/config"),
            ),
        },
        place=30,
    ),
    Area(
        BACKENDS,
        later("Cloud sandboxes"),
        {
            "terminal.modal_image": Option(
                later("Modal image"), later("What a sandbox at Modal starts from."), parsers.text, "python:3.11-slim"
            ),
            "terminal.daytona_image": Option(
                later("Daytona image"),
                later("What a sandbox at Daytona starts from."),
                parsers.text,
                "python:3.11-slim",
            ),
            "terminal.vercel_runtime": Option(
                later("Vercel runtime"), later("What a sandbox at Vercel starts from."), parsers.text, "python3.13"
            ),
        },
        keys=(
            "DAYTONA_API_KEY",
            "MODAL_TOKEN_ID",
            "MODAL_TOKEN_SECRET",
            "VERCEL_TOKEN",
            "VERCEL_PROJECT_ID",
            "VERCEL_TEAM_ID",
        ),
        place=40,
    ),
]
