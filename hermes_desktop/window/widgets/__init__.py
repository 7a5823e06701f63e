"""General widgets, colours and fonts. They know nothing of the controller."""
