"""Trying a card again on another agent or model, and comparing the attempts."""
