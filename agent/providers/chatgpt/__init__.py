"""Sign in with ChatGPT, and the models that a ChatGPT plan pays for."""
