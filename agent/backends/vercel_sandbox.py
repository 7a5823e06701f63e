"""The `vercel_sandbox` backend: a Vercel sandbox for each workspace, kept between runs as a snapshot."""

from agent.backends.base import Backend, BackendSpec
from agent.backends.cloud import link
from agent.backends.cloud.service import Vendor

MAKER = Vendor(
    "Vercel", "vercel", ("VERCEL_TOKEN", "VERCEL_TEAM_ID", "VERCEL_PROJECT_ID"), "vercel_runtime", "python3.13"
)


def attach(site: BackendSpec) -> Backend:
    return link.attach(MAKER, site)


async def shut_down() -> None:
    await link.shut_down(MAKER)
