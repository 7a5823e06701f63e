"""The main model, and those beside it."""

from agent.config.options import MODEL, Area, later
from agent.config.options.parsers import count, effort, fallbacks, headers, keyword, text, web_address, whole

PROTOCOLS = {
    "chat_completions": "Chat Completions",
    "responses": "Responses",
    "anthropic_messages": "Anthropic Messages",
    "ollama": "Ollama",
}
_EFFORT_TITLES = {
    "none": later("None"),
    "minimal": later("Minimal"),
    "low": later("Low"),
    "medium": later("Medium"),
    "high": later("High"),
    "xhigh": later("Extra high"),
    "max": later("Maximum"),
}
EFFORTS = tuple(_EFFORT_TITLES)
_INHERITED = later("Same as the card")


class ModelOptions:
    _model = Area(MODEL, later("Main model"), place=10)
    model_provider = _model.option(
        "model.provider", "Service", "Who serves the model.", keyword, aliases=("provider",), set_by="chooser"
    )
    model_default = _model.option(
        "model.default",
        "Model",
        "Its name on the server.",
        text,
        aliases=("model.model", "model.name"),
        set_by="chooser",
    )
    model_base_url = _model.option(
        "model.base_url",
        "Address",
        "The server's address.",
        web_address,
        aliases=("model.api_base", "base_url"),
        set_by="chooser",
    )
    model_api_key = _model.option("model.api_key", "API key", "Sent only to this server.", text, set_by="chooser")
    model_context_length = _model.option(
        "model.context_length",
        "Context window",
        "How many tokens the model can read at once.",
        count,
        unset=later("From the server"),
    )
    model_reasoning_effort = _model.option(
        "model.reasoning_effort",
        "Reasoning effort",
        "How much the model thinks before it answers. Not every model takes every level.",
        effort,
        aliases=("agent.reasoning_effort",),
        unset=later("Model default"),
        choices=_EFFORT_TITLES,
    )
    model_api_mode = _model.option(
        "model.api_mode",
        "Protocol",
        "How the app speaks to the server.",
        keyword,
        unset=later("Service default"),
        choices=PROTOCOLS,
    )
    model_key_env = _model.option(
        "model.key_env", "Key variable", "The name of a variable that holds this server's key.", text
    )
    model_headers = _model.option(
        "model.headers",
        "Extra headers",
        "Sent only to this server. One a line, as NAME=value; a value may name a stored key.",
        headers,
        {},
    )

    _failures = Area(MODEL, later("When the model fails"), place=20)
    agent_api_max_retries = _failures.option(
        "agent.api_max_retries",
        "Retries",
        "How often one failed request is sent again.",
        whole,
        unset=later("By the kind of failure"),
    )
    fallback_providers = _failures.option(
        "fallback_providers",
        "Fallback models",
        "Such as ollama qwen3:8b. Separate several with commas.",
        fallbacks,
        [],
        aliases=("fallback_model",),
    )

    _subagents = Area(MODEL, later("Subagents"), place=30)
    delegation_model = _subagents.option(
        "delegation.model", "Model for subagents", "Subagents can use a cheaper model.", text, unset=_INHERITED
    )
    delegation_provider = _subagents.option(
        "delegation.provider", "Service for subagents", "Such as ollama or openai.", keyword, unset=_INHERITED
    )
    delegation_base_url = _subagents.option(
        "delegation.base_url",
        "Server for subagents",
        "An address, such as http://127.0.0.1:8080/v1.",
        web_address,
        unset=_INHERITED,
    )
