"""The body of a Chat Completions request, in the dialect of the server that gets it."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from agent.providers import schemas, turns
from agent.providers.base import Request
from board.cards.messages import Message

# Gemini's own word for a call that another model made.
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


@dataclass(frozen=True)
class Dialect:
    author: str  # The server and the model.
    dropped: frozenset[str] = frozenset()  # Fields of the body that the server has objected to.
    reasoning_content: bool = False  # Every assistant message must have it.
    signed_calls: bool = False
    cache_marks: bool = False
    results_are_user: bool = False  # A user's message may not follow a tool's.
    slashes_in_enums: bool = True
    ref_form: re.Pattern[str] | None = None
    cap_field: str = "max_tokens"
    nested_effort: bool = False  # It is `reasoning: {effort}`, not `reasoning_effort`.

    @classmethod
    def of(cls, base_url: str, model: str) -> "Dialect":
        host, name = urlsplit(base_url).hostname or "", model.lower()

        def at(*domains: str) -> bool:
            return any(f".{host}".endswith(f".{domain}") for domain in domains)

        mistral = at("mistral.ai") or bool(re.search(r"(mi[sx]|code|dev|magi|mini)s?tral", name))
        claude = at("openrouter.ai") and "claude" in name
        thinker = at("deepseek.com", "moonshot.ai", "moonshot.cn", "kimi.com", "xiaomimimo.com") or (
            bool(re.search(r"deepseek|kimi|mimo", name))
            and not at("mistral.ai", "groq.com", "cerebras.ai", "openrouter.ai")
        )
        refs = r"[A-Za-z0-9]{9}" if mistral else r"[A-Za-z0-9_-]{1,40}" if claude or at("openai.com") else ""
        return cls(
            f"{host} {model}",
            reasoning_content=thinker,
            signed_calls=at("googleapis.com"),
            cache_marks=claude,
            results_are_user=mistral,
            slashes_in_enums="grok" not in name,
            ref_form=re.compile(refs) if refs else None,
            cap_field="max_completion_tokens" if at("openai.com", "openai.azure.com") else "max_tokens",
            nested_effort=at("openrouter.ai", "nousresearch.com"),
        )


def asked_for(request: Request) -> dict[str, Any]:
    """The options that a request sets for itself."""
    options: dict[str, Any] = {"temperature": request.temperature, "max_tokens": request.max_output}
    if request.must_call and request.tools:
        options["tool_choice"] = "required"
    if request.schema is not None:
        options["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": request.schema}}
    return {name: value for name, value in options.items() if value is not None}


def body(request: Request, dialect: Dialect, options: dict[str, Any], afresh: bool = False) -> dict[str, Any]:
    fields: dict[str, Any] = {"stream": True, "stream_options": {"include_usage": True}}
    fields |= {dialect.cap_field if name == "max_tokens" else name: value for name, value in options.items()}
    if dialect.nested_effort and "reasoning_effort" in fields:
        fields["reasoning"] = {"effort": fields.pop("reasoning_effort")}
    fields = {name: value for name, value in fields.items() if name not in dialect.dropped}
    if request.tools:
        fields["tools"] = [_tool(tool, dialect) for tool in request.tools]
    messages = [{"role": "system", "content": _content(request.system, dialect)}]
    conversation = turns.prepared(request.messages, dialect.author, afresh, dialect.results_are_user)
    for message, echo in conversation:
        if message.role == "user":
            messages.append({"role": "user", "content": _from_the_user(message, dialect)})
        else:
            messages += _step(message, echo, dialect)
    if dialect.cache_marks:
        turns.mark_cache(messages)
        turns.mark(messages[0]["content"])
    return fields | {"messages": messages}


def _tool(tool: dict[str, Any], dialect: Dialect) -> dict[str, Any]:
    parameters = schemas.parameters(tool.get("parameters"), dialect.slashes_in_enums)
    return {"type": "function", "function": tool | {"parameters": parameters}}


def _content(text: str, dialect: Dialect) -> Any:
    """Only a part can carry a cache mark, and a message must keep its form when the mark moves on."""
    return [{"type": "text", "text": turns.filled(text)}] if dialect.cache_marks else text


def _from_the_user(message: Message, dialect: Dialect) -> Any:
    if not message.pictures:
        return _content(turns.filled(message.text), dialect)
    shown = ({"type": "image_url", "image_url": {"url": turns.data_url(picture)}} for picture in message.pictures)
    return [*shown, {"type": "text", "text": turns.filled(message.text)}]


def _step(message: Message, echo: dict[str, Any], dialect: Dialect) -> list[dict[str, Any]]:
    """An assistant's message, then one message for each call's result."""
    text = message.text if message.calls else turns.filled(message.text)
    sent: dict[str, Any] = {"role": "assistant", "content": text}
    if dialect.reasoning_content:
        sent["reasoning_content"] = echo.get("reasoning_content") or " "
    sent |= {name: echo[name] for name in ("reasoning_details", "extra_content") if name in echo}
    step = [sent]
    signatures = echo.get("calls") or ([_UNSIGNED] if dialect.signed_calls else [])
    for place, call in enumerate(message.calls):
        ref = turns.valid_ref(call.ref, dialect.ref_form)
        made = {"id": ref, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
        if place < len(signatures) and signatures[place]:
            made["extra_content"] = signatures[place]
        sent.setdefault("tool_calls", []).append(made)
        step.append({"role": "tool", "tool_call_id": ref, "content": _content(call.result, dialect)})
    return step
