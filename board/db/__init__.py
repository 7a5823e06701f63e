"""The SQLite state file: its connection, migrations and errors, the event log, and the signal that a commit sends."""
