"""“Test model”: whether a model really makes tool calls. Many servers accept tools and then drop them silently."""

import asyncio
import time
from dataclasses import replace

from agent import providers
from agent.config import config_file, keys
from agent.providers import constrained
from agent.providers.base import ModelError, Progress, Request
from agent.run import false_answers, offered_tools, replies
from agent.run.model_step import MOST_IN_A_ROW
from agent.tools import registry, toolsets
from board.cards.messages import Message
from board.cards.run_settings import ModelChoice, RunSettings
from board.home import Home
from board.translatable import Text, join


async def check(home: Home, choice: ModelChoice, progress: Progress, key: str = "") -> str:
    """A sentence saying that it passed, or a `Problem` saying why not. It asks as a card does, but runs no call."""
    configured = config_file.load(home)
    key = key or await asyncio.to_thread(keys.for_server, home, configured, choice.base_url)
    provider = constrained.ConstrainedIfTiny(providers.connect(choice, home, key))
    allowed = toolsets.of_card(configured, RunSettings()) | {"file"}
    tools = [tool for tool in registry.every().values() if tool.toolset in allowed]
    offer = offered_tools.fit(await provider.limits(progress), tools, is_chat=False)
    request = Request(offer.system, offer.tools, [Message("user", "Read the file plan.md.")])
    began = time.monotonic()
    for _ in range(MOST_IN_A_ROW + 1):
        message = replies.normalize(await provider.complete(request, progress), [], offer.tools)
        if any(call.name == tool["name"] and not call.failed for call in message.calls for tool in offer.tools):
            seconds = f"{time.monotonic() - began:.1f}"
            passed = Text("{name} makes tool calls; it answered in {seconds} s.", name=choice.name, seconds=seconds)
            return join(" ", [passed, offer.warning])
        if (fault := false_answers.find(message, request)) is None:
            break
        messages = [request.messages[0], fault.correction()]
        request = replace(request, messages=messages, must_call=false_answers.wants_a_call(messages))
    remedy = Text("choose a model trained for tools, or turn on the server's tool support")
    raise ModelError("{name} answered without a tool call, so it cannot work cards", remedy, name=choice.name)
