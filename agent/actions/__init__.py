"""All that a person or a program can do to the board, for every interface. None of it needs an engine."""
