"""What the tools that reach outside this app are made of. None of it is imported before such a tool is called."""
