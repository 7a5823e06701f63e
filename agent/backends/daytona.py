"""The `daytona` backend: a Daytona sandbox for each workspace, stopped between runs."""

from agent.backends.cloud import link
from agent.backends.cloud.service import Vendor

VENDOR = Vendor("Daytona", "daytona", ("DAYTONA_API_KEY",), "daytona_image", "python:3.11-slim")
attach, shut_down = link.attach_to(VENDOR), link.shut_down
