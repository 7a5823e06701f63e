"""A copy of its folder for each card, and bringing the card's changes back.

Git on this machine runs in the person's repository, and in a bare one of ours. It never runs in a card's `.git`.
"""
