"""The tools, one module a toolset, and what they share. A module registers its tools when it is imported."""
