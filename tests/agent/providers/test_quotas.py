"""Limits that are used up, as each service words them."""

import json
from datetime import UTC, datetime

import pytest
import time_machine

from agent.providers import failures
from agent.providers.base import AccountError, TransientError, UsageLimit
from agent.providers.failures import ErrorResponse

NOW = datetime(2027, 3, 14, 9, 0, tzinfo=UTC).timestamp()  # An hour before California's clocks go forward.
PER_DAY, PER_MINUTE = (f"GenerateRequestsPer{span}PerProjectPerModel-FreeTier" for span in ("Day", "Minute"))
REGAIN = "API usage limits. You will regain access on 2027-04-01 at 00:00 UTC."
APRIL = datetime(2027, 4, 1, tzinfo=UTC).timestamp()


def refusal(status, message, headers=None, **fields):
    return ErrorResponse(status, json.dumps({"error": {"message": message, **fields}}), headers)


def gemini(limit, quota, delay="41s"):
    message = (
        "You exceeded your current quota, please check your plan and billing details.\n* Quota exceeded for metric: "
        f"generativelanguage.googleapis.com/generate_content_free_tier_requests, limit: {limit}, model: m"
    )
    details = [{"violations": [{"quotaId": quota}]}, {"retryDelay": delay}]
    error = {"code": 429, "message": message, "status": "RESOURCE_EXHAUSTED", "details": details}
    return ErrorResponse(429, json.dumps([{"error": error}], indent=2))


def failure(refused):
    with time_machine.travel(NOW, tick=False):
        error = failures.refused("https://models.example/v1", "m", refused, "")
    assert str(error).count("; ") == 1
    return error


@pytest.mark.parametrize(
    ("refused", "resets_at"),
    [
        (refusal(429, "Reached", type="usage_limit_reached", resets_at=int(APRIL)), APRIL),
        (refusal(429, "Reached", type="usage_limit_reached", resets_at=int(APRIL), resets_in_seconds=90), NOW + 90),
        (refusal(429, "Reached", {"retry-after": "120"}, code="subscription_sharing_usage_limit_exceeded"), NOW + 120),
        (ErrorResponse.in_stream({"code": "usage_limit_reached", "resets_in_seconds": 7200}), NOW + 7200),
        (
            refusal(429, f"You have reached your {REGAIN}", details={"error_code": "enforced_spend_limit_reached"}),
            APRIL,
        ),
        (refusal(400, f"You have reached your specified workspace {REGAIN}"), APRIL),
        (gemini(20, PER_DAY), datetime(2027, 3, 15, 7, 0, tzinfo=UTC).timestamp()),
        (gemini(20, PER_DAY, "5000s"), NOW + 5000),
        (refusal(429, "free-models-per-day", metadata={"headers": {"X-RateLimit-Reset": f"{APRIL:.0f}000"}}), APRIL),
        (refusal(429, "Rate limit reached on tokens per day (TPD)", {"retry-after": "2400"}), NOW + 2400),
    ],
)
def test_a_usage_limit_says_when_it_resets(refused, resets_at):
    error = failure(refused)
    assert type(error) is UsageLimit and error.resets_at == resets_at


@pytest.mark.parametrize(
    ("refused", "kind"),
    [
        (gemini(0, PER_DAY), AccountError),
        (gemini(0, PER_MINUTE), AccountError),
        (gemini(10, PER_MINUTE), TransientError),
        (refusal(429, "Reached", type="usage_limit_reached", resets_at=None), AccountError),
        (refusal(429, f"You have reached your {REGAIN}".replace("04-01", "13-45")), AccountError),
        (refusal(429, "Slow down", {"retry-after": "60"}), TransientError),
        (refusal(503, "Down for a while", {"retry-after": "3600"}), TransientError),
    ],
)
def test_without_a_reset_it_is_for_the_person_or_passes(refused, kind):
    assert type(failure(refused)) is kind


@pytest.mark.parametrize("written", ["<function=f{", "usage_limit_reached", "the context window", "temperature"])
def test_a_call_that_groq_could_not_read_passes_whatever_the_model_wrote(written):
    fields = {"type": "invalid_request_error", "code": "tool_use_failed", "failed_generation": written}
    for refused in (refusal(400, "Failed to call a function.", **fields), ErrorResponse.in_stream(fields)):
        assert type(failure(refused)) is TransientError and not refused.objects_to(written)
