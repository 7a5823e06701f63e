"""Text for people, shared by the window, the command line and the bots, and its translation."""
