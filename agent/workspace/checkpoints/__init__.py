"""A workspace's files as they were at each step, kept in the home, and the way back to them."""
