"""Parsing the schedules that people type, such as "every weekday at 9"."""
