"""One card: its panel and tabs, its activity, and the form that writes it."""
