"""The `daytona` backend: a Daytona sandbox for each workspace, stopped between runs."""

from agent.backends.base import Backend, BackendSpec
from agent.backends.cloud import link
from agent.backends.cloud.service import Vendor

MAKER = Vendor("Daytona", "daytona", ("DAYTONA_API_KEY",), "daytona_image", "python:3.11-slim")


def attach(site: BackendSpec) -> Backend:
    return link.attach(MAKER, site)


async def shut_down() -> None:
    await link.shut_down(MAKER)
