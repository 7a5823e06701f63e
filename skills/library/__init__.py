"""Skills as files: reading and writing SKILL.md, the index, version history, installing and exporting."""
