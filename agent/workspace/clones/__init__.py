"""A clone and a branch for each card that works in a git repository, and bringing its changes back.

Git on this machine runs in the person's repository, and in a bare one of ours. It never runs in a card's `.git`.
"""
