"""The Search page, and the palette that finds commands, cards and skills."""
