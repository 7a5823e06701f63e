"""Figures and events in words, for the window and the command line alike."""

from pathlib import PurePath

from board import dates
from board.cards import CardSummary, Subagent, Wait, holds
from board.cards.messages import Usage
from board.cards.run_settings import OUR_AGENT, ModelChoice
from board.cards.secret_files import Shown
from board.db.events import Actor, Attached, Event, Moved, Note, SessionOpened, SkillUsed
from board.runs.spending import money
from board.statuses import Status
from hermes_desktop.wording.language import later, sentence, tr, trn

SPEAKERS = {
    Actor.PERSON: later("You"),
    Actor.RULE: later("A rule"),
    Actor.AGENT: later("The agent"),
    Actor.PROGRAM: later("A program"),
}
REFUSALS = {
    "check": later("Its check fails with your newer work"),
    "check_unusable": later("Its check fails without it too"),
    "hook": later("Your git hook refused it"),
    "hook_unusable": later("Your git hook cannot run"),
}
# What `approve` does for a card that was stopped.
LIFTS = {
    "budget": later("Raise the budget"),
    "daily": later("Raise the budget"),
    "steps": later("Continue"),
    "loop": later("Continue"),
    "timeout": later("Continue"),
    "prerequisite": later("Continue without it"),
    "isolation": later("Run without a sandbox"),
    "slow_copy": later("Work in place"),
    "no_copy": later("Work in place"),
    "no_undo": later("Continue without undo"),
}
_SECRET_FILES = {
    "placeholders": later("It sees placeholders for the secrets in {paths}"),
    "real": later("Its commands get the real secrets in {paths}, masked in output"),
    "exposed": later("Its commands can read the secrets in {paths}, masked in output"),
}
_OUTCOMES = {
    "result": later("done"),
    "failed": later("failed"),
    "timeout": later("timed out"),
    "stopped": later("stopped"),
    "closed": later("closed"),
}


def count(number: int, noun: str) -> str:
    """In English only; the window uses `trn`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def size(amount: int) -> str:
    if amount < 1e6:
        return f"{amount / 1e3:.0f} KB" if amount >= 1e3 else trn("{count} byte", "{count} bytes", amount)
    return f"{amount / 1e9:.1f} GB" if amount >= 1e9 else f"{amount / 1e6:.0f} MB"


def duration(seconds: float) -> str:
    if seconds < 60:
        return tr("{seconds} s", seconds=f"{seconds:.1f}" if seconds < 9.95 and seconds % 1 else f"{seconds:.0f}")
    hours, minutes = divmod(int(seconds // 60), 60)
    return tr("{hours} h {minutes} min" if hours else "{minutes} min", hours=hours, minutes=minutes)


def ago(seconds: float) -> str:
    units = {86_400: later("{count} d ago"), 3600: later("{count} h ago"), 60: later("{count} min ago")}
    for length, phrase in units.items():
        if seconds >= length:
            return tr(phrase, count=int(seconds // length))
    return tr("just now")


def numbers(card_ids: list[int]) -> str:
    return ", ".join(f"#{card_id}" for card_id in card_ids)


def rounded(total: float) -> str:
    return f"{total / 1e6:.1f}M" if total >= 1e6 else f"{total / 1e3:.1f}k" if total >= 1e3 else f"{total:.0f}"


def tokens(total: int) -> str:
    return tr("{amount} tokens", amount=rounded(total))


def usage(usage: Usage, budget: float | None = None) -> str:
    total = usage.input_tokens + usage.output_tokens
    if not total:
        return ""
    used, price = tokens(total), tr("price unknown") if usage.cost is None else money(usage.cost)
    if usage.cached_tokens:
        used = tr("{tokens}, {share} cached", tokens=used, share=f"{usage.cached_tokens / usage.input_tokens:.0%}")
    if budget and usage.cost is not None:
        price = tr("{spent} of {budget}", spent=price, budget=money(budget))
    return f"{used} · {price}"


def undone(restored: list[str], left: list[str]) -> str:
    if not (restored or left):
        return tr("There is nothing to undo.")
    phrase = trn("Restored {count} file.", "Restored {count} files.", len(restored))
    named = ", ".join(left[:5])
    if len(left) > 5:
        named = tr("{paths} and {count} more", paths=named, count=f"{len(left) - 5:,}")
    return f"{phrase} {tr('Not restored: {paths}.', paths=named)}" if left else phrase


def lift(wait: Wait) -> str | None:
    """The label for what `approve` does, if the card was stopped."""
    if wait.raise_to:
        amount = rounded(wait.raise_to) if wait.in_tokens else money(wait.raise_to).removesuffix(".00")
        return tr("Raise budget to {amount} tokens" if wait.in_tokens else "Raise budget to {amount}", amount=amount)
    return tr(LIFTS[wait.kind]) if wait.kind in LIFTS else None


def secret_files(shown: dict[str, Shown], are_granted: bool) -> list[str]:
    """`shown` is as of its last call, and a grant counts from the next."""
    by_way: dict[Shown, list[str]] = {}
    for path, how in shown.items():
        by_way.setdefault("real" if are_granted else how, []).append(path)
    return [tr(_SECRET_FILES[how], paths=", ".join(paths)) for how, paths in sorted(by_way.items())]


def other_agent(card: CardSummary) -> str:
    """The name of the agent that works it; empty for our own."""
    if (name := card.settings.agent) is None or name == OUR_AGENT:
        return ""
    from agent.config import agents  # It brings YAML, which most commands have no use for.

    return agents.title(name)


def agent_warning(card: CardSummary) -> str:
    """What a person gives up by having another agent work the card; empty for our own."""
    if not other_agent(card):
        return ""
    return tr(
        "This agent's commands can read its login and settings. Secrets that you grant are not masked from its model."
    )


def server_address(port: int) -> str:
    """Not `localhost`, for which the browser holds the cookies of the person's own servers."""
    return f"http://127.0.0.1:{port}/"


def isolation(card: CardSummary) -> str | None:
    backend = card.settings.backend
    return tr("not isolated") if backend == "local" else backend


def subagent(child: Subagent) -> str:
    return tr(_OUTCOMES[child.outcome]) if child.outcome else sentence(child.status.column).lower()


def base(card: CardSummary) -> str | None:
    return tr("base: {branch}", branch=card.base) if card.base else None


def delivery(card: CardSummary) -> str:
    outcome = sentence(card.delivery or "")
    return tr("{outcome} (commit {commit})", outcome=outcome, commit=card.commit[:8]) if card.commit else outcome


def findings(card: CardSummary) -> list[tuple[str, bool | None]]:
    """What the engine found, each with whether it is good news, bad news or neither."""
    found: list[tuple[str, bool | None]] = [(sentence(card.warning), False)] if card.warning else []
    found += [(delivery(card), True)] if card.delivery and card.accepted else []
    if card.verdict and card.status in (Status.REVIEW, Status.DONE):
        check = card.verdict.check
        if check and card.refusal in ("check", "check_unusable"):
            found.append((tr("Check passed only in its own copy: {check}", check=check), None))
        else:
            found.append((tr("Check passed: {check}", check=check), True) if check else (tr("No check was run"), None))
        if card.verdict.dependencies and not card.accepted:
            changed = tr("It changed {paths}, which is not delivered.", paths=", ".join(card.verdict.dependencies))
            again = tr("Accepting runs the check again, on fresh dependencies.") if check else ""
            found.append((f"{changed} {again}".strip(), None))
        if failed := card.verdict.failed_command:
            found.append((tr("Its last step failed: {step}", step=failed), False))
        if card.verdict.changed_nothing and card.folder:
            found.append((tr("Answered without editing your files"), None))
        found += [(tr("Names a file that does not exist: {name}", name=name), False) for name in card.verdict.missing]
        found += [
            (tr("Was still running, and was stopped: {command}", command=each), False) for each in card.verdict.running
        ]
        if items := card.verdict.open_items:
            found.append((tr("Left open in its plan: {items}", items="; ".join(items[:5])), False))
    return found


def plan_progress(card: CardSummary) -> tuple[int, int]:
    """How many of the plan's steps are done, and how many there are."""
    steps = [item for item in card.plan if item.status != "cancelled"]
    return sum(item.status == "completed" for item in steps), len(steps)


def model(name: str) -> str:
    """A model's name, without the folder of one that is a file."""
    return PurePath(name).stem if name.lower().endswith(".gguf") else name


def model_of(card: CardSummary) -> str:
    """The agent and model that it has run on or is to run on, with the effort; empty while that is left open."""
    used = card.settings.model or ModelChoice(card.settings.model_name or "")
    effort = card.settings.reasoning_effort or used.reasoning_effort
    names = [other_agent(card), model(used.name.partition(" ")[2] if used.agent else used.name)]
    return " · ".join(filter(None, [*names, effort and tr("effort: {level}", level=effort)]))


def waiting(timed: dict[int, holds.TimedHold]) -> str:
    """How many cards wait for a usage limit to reset, and when the first of them goes on."""
    when = sentence(dates.today_or_later(min(hold.until for hold in timed.values())))
    return trn("{count} card waits until {time}", "{count} cards wait until {time}", len(timed), time=when)


def activity_line(event: Event) -> str:
    """What a card's activity says of an event that takes one line; empty for any other."""
    match event:
        case Note():
            return sentence(event.text)
        case SkillUsed():
            return tr("Uses the skill {skill}, version {version}", skill=event.skill, version=event.version)
        case Attached():
            return tr("Attached {name}", name=event.name)
        case SessionOpened():
            return session(event)
    return move(event) if isinstance(event, Moved) else ""


def session(event: SessionOpened) -> str:
    name = model(event.model)
    return f"{sentence(event.reason)} ({name})" if event.parent else tr("Model: {name}", name=name)


def move(event: Moved) -> str:
    source, target = event.source, event.target
    reason = sentence(event.reason or "")
    if target is Status.RUNNING:
        return tr("Started")
    if target is Status.BLOCKED:
        return tr("Needs you: {reason}", reason=reason)
    if target is Status.REVIEW:
        return reason or tr("Ready for review")
    if reason and target is not Status.ARCHIVED:
        return reason
    if event.actor is Actor.RULE and target is Status.DONE:
        return tr("Accepted by a rule of yours") if source is Status.REVIEW else tr("Done, and reported to its parent")
    phrase = later("{who} moved it to {column}")
    if target is Status.ARCHIVED:
        phrase = later("{who} archived it")
    elif source is Status.RUNNING:
        phrase = later("{who} stopped it, and moved it to {column}")
    elif source is Status.REVIEW and target in (Status.DONE, Status.READY):
        phrase = later("{who} accepted it" if target is Status.DONE else "{who} sent it back")
    return tr(phrase, who=tr(SPEAKERS[event.actor]), column=sentence(target.column))
