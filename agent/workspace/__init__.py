"""A card's files: checkpoints to undo its edits, and its own clone of a git repository."""
