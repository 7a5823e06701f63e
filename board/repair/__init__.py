"""Looking after the state file: backups, checks, salvage, space and removal."""
