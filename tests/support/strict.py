"""A script that refuses what a strict server refuses: a request that is too long, or out of order."""

import json

from tests.support.scripted import Raw, Say, refusal


def tokens_of(request):
    return len(json.dumps([request.get("tools"), request["messages"]], ensure_ascii=False).encode()) * 2 // 7


def disorder(messages):
    awaited, last = [], "system"
    for message in messages[1:]:
        role = message["role"]
        if role == "tool" and (not awaited or awaited.pop(0) != message["tool_call_id"]):
            return "a result has no call"
        if role != "tool" and awaited:
            return "a call has no result"
        if role != "tool" and (role == last or (last, role) == ("system", "assistant")):
            return "roles must alternate"
        awaited += [each["id"] for each in message.get("tool_calls", [])]
        last = role
    return "a call has no result" if awaited else "the assistant is last" if last == "assistant" else None


def asks_for_a_summary(request):
    return "tools" not in request or "write that summary now" in str(request["messages"][-1]["content"])


class Strict:
    """Gives `replies` in turn, and `summary` to a request for one."""

    def __init__(self, window, replies, summary="The steps so far went well.", names_window=True):
        self.window, self.summary, self.names_window = window, summary, names_window
        self.refused, self._replies = [], iter(replies)

    def __call__(self, request):
        tokens = tokens_of(request)
        limit = f"maximum context length is {self.window} tokens" if self.names_window else "context length is exceeded"
        if cause := disorder(request["messages"]) or (tokens > self.window and f"This model's {limit}"):
            self.refused.append(cause)
            return refusal(400, cause)
        reply = self.summary if asks_for_a_summary(request) else next(self._replies)
        reply = Say(reply) if isinstance(reply, str) else reply
        if not isinstance(reply, Raw):
            reply.usage = {"prompt_tokens": tokens, "completion_tokens": 10}
        return reply
