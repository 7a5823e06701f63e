"""Trying a skill proposal: past cards run again, without the change and with it, in throw-away homes."""
