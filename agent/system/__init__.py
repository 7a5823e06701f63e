"""Helpers for the operating system: processes, file locks, plugins and optional extras."""
