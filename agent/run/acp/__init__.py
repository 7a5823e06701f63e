"""A run in which another agent does the work, over the Agent Client Protocol."""
