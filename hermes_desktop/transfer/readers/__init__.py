"""One module for each kind of source. A reader only reads: it gives `Records`, and knows nothing of this home."""
