"""The `vercel_sandbox` backend: a Vercel sandbox for each workspace, kept between runs as a snapshot."""

from agent.backends.cloud import link
from agent.backends.cloud.service import Vendor

KEYS = ("VERCEL_TOKEN", "VERCEL_TEAM_ID", "VERCEL_PROJECT_ID")
VENDOR = Vendor("Vercel", "vercel", KEYS, "vercel_runtime", "python3.13")
attach, shut_down = link.attach_to(VENDOR), link.shut_down
