"""Reading across many cards: full-text search, the Insights figures, and paging through a long history."""
