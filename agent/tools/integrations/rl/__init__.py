"""Training runs of tinker-atropos, and cards as training data."""
