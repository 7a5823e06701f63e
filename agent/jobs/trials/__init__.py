"""Trying a skill proposal: its source card runs again, without the change and with it, in throw-away homes."""
