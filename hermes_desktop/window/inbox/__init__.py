"""The Inbox: what needs the person, on every board."""
