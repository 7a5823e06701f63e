"""The state file's format, as numbered steps. A step is never edited: a change is a new file at the end."""

from pathlib import Path

APPLICATION_ID = 0x48444B42  # "HDKB", so that another program's database is not mistaken for ours.
MOST_EVER = 10_000  # A higher number is damage, and no later format.

STEPS = sorted(Path(__file__).parent.glob("*.sql"))
