"""The board page: columns, card tiles, the filter and quick add."""
