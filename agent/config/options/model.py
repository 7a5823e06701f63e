"""The main model, and those beside it."""

from agent.config.options import MODEL, Area, Option, later, parsers

PROTOCOLS = ("chat_completions", "responses", "anthropic_messages", "ollama")
EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")

AREAS = [
    Area(
        MODEL,
        later("Main model"),
        {
            "model.provider": Option(
                later("Service"),
                later("Who serves the model."),
                parsers.keyword,
                aliases=("provider",),
                set_by="chooser",
            ),
            "model.default": Option(
                later("Model"),
                later("Its name on the server."),
                parsers.text,
                aliases=("model.model", "model.name"),
                set_by="chooser",
            ),
            "model.base_url": Option(
                later("Address"),
                later("Of the server."),
                parsers.web_address,
                aliases=("model.api_base", "base_url"),
                set_by="chooser",
            ),
            "model.api_key": Option(
                later("API key"), later("Sent only to this server."), parsers.text, set_by="chooser"
            ),
            "model.context_length": Option(
                later("Context window"),
                later("How many tokens the model can read at once."),
                parsers.count,
                unset=later("From the server"),
            ),
            "model.reasoning_effort": Option(
                later("Reasoning effort"),
                later("How much the model thinks before it answers. Not every model takes every level."),
                parsers.effort,
                aliases=("agent.reasoning_effort",),
                unset=later("The model's own"),
                choices={effort: effort for effort in EFFORTS},
            ),
            "model.api_mode": Option(
                later("Protocol"),
                later("How the app speaks to the server."),
                parsers.keyword,
                unset=later("The service's own"),
                choices={protocol: protocol for protocol in PROTOCOLS},
            ),
            "model.key_env": Option(
                later("Key variable"), later("The name of a variable that holds this server's key."), parsers.text
            ),
            "model.headers": Option(
                later("Extra headers"),
                later("Sent only to this server. One a line, as NAME=value; a value may name a stored key."),
                parsers.headers,
                {},
            ),
        },
        place=10,
    ),
    Area(
        MODEL,
        later("When the model fails"),
        {
            "agent.api_max_retries": Option(
                later("Retries"),
                later("How often one failed request is sent again."),
                parsers.whole,
                unset=later("By the kind of failure"),
            ),
            "fallback_providers": Option(
                later("Fallback models"),
                later("Such as ollama qwen3:8b. Split several by commas."),
                parsers.fallbacks,
                [],
                aliases=("fallback_model",),
            ),
        },
        place=20,
    ),
    Area(
        MODEL,
        later("Subagents"),
        {
            "delegation.model": Option(
                later("Model for subagents"),
                later("A cheaper one can do their share of a card."),
                parsers.text,
                unset=later("The card's own"),
            ),
            "delegation.provider": Option(
                later("Service for subagents"),
                later("Such as ollama or openai."),
                parsers.keyword,
                unset=later("The card's own"),
            ),
            "delegation.base_url": Option(
                later("Server for subagents"),
                later("An address, such as http://127.0.0.1:8080/v1."),
                parsers.web_address,
                unset=later("The card's own"),
            ),
        },
        place=30,
    ),
]
