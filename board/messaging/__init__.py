"""What is stored for the chat platforms: who is paired, and the outgoing messages."""
