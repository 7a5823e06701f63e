"""Recurring cards: their stored schedules, and when each is due."""
