"""A card's diff, and the comments on its lines."""
