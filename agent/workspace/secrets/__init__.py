"""A project's files of secrets, such as `.env`: finding them, and showing them with placeholders."""
