"""A card's result as a document, and previews of its files."""
