"""OpenAI's Chat Completions and Responses protocols, which most other servers speak too."""
