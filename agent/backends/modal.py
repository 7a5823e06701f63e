"""The `modal` backend: a Modal sandbox for each workspace, kept between runs as a snapshot."""

from agent.backends.base import Backend, BackendSpec
from agent.backends.cloud import link
from agent.backends.cloud.service import Vendor

MAKER = Vendor("Modal", "modal", ("MODAL_TOKEN_ID", "MODAL_TOKEN_SECRET"), "modal_image", "python:3.11-slim")


def attach(site: BackendSpec) -> Backend:
    return link.attach(MAKER, site)


async def shut_down() -> None:
    await link.shut_down(MAKER)
