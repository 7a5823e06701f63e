"""One run of one card: the loop, the prompt, model steps and their retries, tool calls, the check and the result."""
