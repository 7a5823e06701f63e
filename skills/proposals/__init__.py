"""Proposed changes to skills and memories: storing them, their evidence and trials, approving and rejecting."""
