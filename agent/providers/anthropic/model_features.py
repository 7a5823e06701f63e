"""The fields of a Messages request that not every Claude model takes: effort, thinking, a forced call, a schema."""

from dataclasses import dataclass, replace
from typing import Any

from agent.providers import schemas
from agent.providers.base import Request
from agent.providers.failures import ErrorResponse

SMALLEST_BUDGET = 1024
_BUDGETS = {"low": 2048, "medium": 8192}  # Tokens of thinking, for models that take no effort. Else half the output.


@dataclass(frozen=True)
class ModelFeatures:
    effort: str | None = None
    thinking: str | None = None  # Its type.
    budget: int | None = None
    forces_calls: bool = True
    takes_schema: bool = True

    @classmethod
    def of(cls, effort: str | None) -> "ModelFeatures":
        if effort is None:
            return cls()
        if effort == "none":
            return cls(thinking="disabled")
        level = "low" if effort == "minimal" else effort
        return cls(level, "adaptive", _BUDGETS.get(level))

    def fields(self, request: Request, cap: int) -> dict[str, Any]:
        """There is no temperature: the API no longer has one, and current models refuse it."""
        fields: dict[str, Any] = {}
        if self.thinking == "enabled":
            if (budget := min(self.budget or cap, cap // 2)) >= SMALLEST_BUDGET:
                fields["thinking"] = {"type": "enabled", "budget_tokens": budget}
        elif self.thinking:
            fields["thinking"] = {"type": self.thinking}
        if request.must_call and request.tools and self.forces_calls:
            fields["tool_choice"] = {"type": "any"}
        output: dict[str, Any] = {"effort": self.effort} if self.effort else {}
        if request.schema is not None and self.takes_schema:
            output["format"] = {"type": "json_schema", "schema": schemas.closed(request.schema)}
        return fields | {"output_config": output} if output else fields

    def adjusted_for(self, refusal: ErrorResponse) -> "ModelFeatures":
        """The nearest that meets the server's complaint, or the same if no change would."""
        if refusal.objects_to(r"tool.choice"):
            return replace(self, forces_calls=False)
        if refusal.objects_to(r"output_config\.format|output format|structured output|schema is too complex"):
            return replace(self, takes_schema=False)
        if self.thinking == "disabled" and refusal.objects_to(r"thinking.{0,12}disabled"):
            return replace(self, thinking=None, effort="low")  # This model always thinks.
        if self.thinking == "adaptive" and refusal.objects_to(r"adaptive"):
            return replace(self, thinking="enabled")
        if refusal.objects_to(r"effort level") and self.effort in ("xhigh", "max"):
            return replace(self, effort="high")
        if refusal.objects_to(r"support the effort parameter|output_config: extra"):
            return replace(self, effort=None)
        return self
