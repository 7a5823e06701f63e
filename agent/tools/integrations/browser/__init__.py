"""The browser that cards share, and the page that each has in it."""
