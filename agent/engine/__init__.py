"""The long-lived process that takes Ready cards, runs background jobs and keeps schedules."""
