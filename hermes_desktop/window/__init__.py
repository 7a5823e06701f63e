"""The window: the only code that uses Qt. What all its parts share is here, and each feature has a folder."""
