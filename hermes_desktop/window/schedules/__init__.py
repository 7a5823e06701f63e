"""The Schedules page, and the editor of a schedule."""
