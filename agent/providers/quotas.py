"""Telling an allowance that is used up from a passing rate limit, and reading when it is renewed.

The patterns are matched against an error's body in lower case.
"""

import re
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

LONGEST_RATE_LIMIT = 600.0  # Seconds. A server that asks for a longer wait has a daily or monthly limit.

_GEMINI_DAILY = re.compile(r'"quotaid": ?"\w*perday')
SPENT = re.compile(
    r"(usage|spend)_limit_(reached|exceeded)|reached your .{0,40}usage limit|free-models-per-day"
    f"|{_GEMINI_DAILY.pattern}"
)
# Gemini's answer for a model that the key's plan does not include. No wait helps.
NO_QUOTA = re.compile(r"quota exceeded for metric: \S+ limit: 0\b")
_EPOCH = re.compile(r'"(?:resets_at|x-ratelimit-reset)": ?"?(\d{10})(?:\d{3})?\b')  # Seconds or milliseconds.
_SECONDS = re.compile(r'"resets_in_seconds": ?(\d{1,9})\b')
_DATE = re.compile(r"regain access on (\d{4}-\d\d-\d\d) at (\d\d:\d\d) utc")


def resets_at(text: str, retry_after: float | None) -> float | None:
    """In seconds since the epoch. A length of time comes first, as it holds even if this machine's clock is wrong."""
    if found := _SECONDS.search(text):
        return time.time() + int(found[1])
    if found := _EPOCH.search(text):
        return float(found[1])
    if found := _DATE.search(text):
        with suppress(ValueError):
            return datetime.fromisoformat(f"{found[1]} {found[2]}").replace(tzinfo=UTC).timestamp()
    if _GEMINI_DAILY.search(text) and (retry_after or 0) <= LONGEST_RATE_LIMIT:
        # It asks for a wait of seconds even then, but daily quotas are renewed at midnight, Pacific time.
        tomorrow = datetime.now(ZoneInfo("America/Los_Angeles")) + timedelta(days=1)
        return tomorrow.replace(hour=0, minute=0, second=0, microsecond=0).timestamp()
    return None if retry_after is None else time.time() + retry_after
