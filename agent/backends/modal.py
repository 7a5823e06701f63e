"""The `modal` backend: a Modal sandbox for each workspace, kept between runs as a snapshot."""

from agent.backends.cloud import link
from agent.backends.cloud.service import Vendor

VENDOR = Vendor("Modal", "modal", ("MODAL_TOKEN_ID", "MODAL_TOKEN_SECRET"), "modal_image", "python:3.11-slim")

attach, shut_down = link.attach_to(VENDOR), link.shut_down
