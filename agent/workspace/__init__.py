"""A card's files: checkpoints to undo its edits, and its own copy of the person's folder."""
