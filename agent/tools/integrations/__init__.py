"""Clients of the services and programs that tools use. None is imported before such a tool is called."""
