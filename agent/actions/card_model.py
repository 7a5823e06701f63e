"""Which agent and model work a card, and with what reasoning effort."""

from dataclasses import replace

from agent.config import agents, profiles
from agent.config.config_file import Config, NoModel
from agent.config.options import parsers
from agent.providers.builtin import catalog
from board import cards, limits
from board.cards import CardSummary, boards, transcripts
from board.cards.run_settings import ACP, BUILT_IN, OUR_AGENT, ModelChoice, RunSettings
from board.db import events
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from board.statuses import Status
from board.translatable import Text

LONGEST_NAME = 1_000


def profile_of(store: Store, card: CardSummary) -> str | None:
    """A card with none takes its board's, until it has run."""
    own = card.settings.profile
    if own or card.parent or transcripts.session(store, card.id):
        return own
    return boards.profile_of(store, card.board_id)


def agent_of(store: Store, configured: Config, card: CardSummary) -> str | None:
    """The other agent that works it; None for ours. A card with none of its own keeps the one that it began with."""
    name = card.settings.agent or (None if has_begun_work(store, card) else default_agent(store, configured, card))
    return None if name == OUR_AGENT or card.parent else name


def default_agent(store: Store, configured: Config, card: CardSummary) -> str | None:
    """That of its own profile, else of its board, else of its board's profile."""
    if card.is_chat:
        return None
    name = profiles.get(configured, card.settings.profile).agent or boards.settings(store, card.board_id).agent
    return name or profiles.get(configured, profile_of(store, card)).agent


def has_another_agent(store: Store, configured: Config, board_id: int) -> bool:
    """Then the board's cards need no model of ours."""
    name = boards.settings(store, board_id).agent or profiles.get(configured, boards.profile_of(store, board_id)).agent
    return name not in (None, "", OUR_AGENT)


def has_begun_work(store: Store, card: CardSummary) -> bool:
    return (session := transcripts.session(store, card.id)) is not None and session.mode != "breakdown"


def worker(store: Store, configured: Config, card: CardSummary) -> ModelChoice:
    """What a card would start on now. Only our own agent breaks a card down."""
    if card.settings.breaking_down or not (name := agent_of(store, configured, card)):
        return first_choice(store, configured, card)
    profile = profiles.get(configured, profile_of(store, card))
    model = card.settings.model_name or (profile.model if profile.agent == name else None)
    return ModelChoice(" ".join(filter(None, [agents.named(configured, name).name, model])), api_mode=ACP)


def first_choice(store: Store, configured: Config, card: CardSummary) -> ModelChoice:
    """The model that our own agent would take: the card's own, else its parent's, its profile's or the default."""
    if (own := card.settings.model_name) and not agent_of(store, configured, card):
        return configured.model_named(own)
    if card.parent:
        parent = cards.summary(store, card.parent)
        # A new subagent joins its parent on whatever that is using, which may be a fallback.
        was_put_back = events.count_moves(store, card.id, Status.RUNNING, Status.READY)
        is_new = not (was_put_back or transcripts.session(store, card.id))
        in_use = parent.settings.model if is_new else None
        return configured.for_subagents(in_use or first_choice(store, configured, parent))
    profile = profiles.get(configured, profile_of(store, card))
    named = profile.model if profile.agent in (None, OUR_AGENT) else None
    return configured.model_named(named) if named else configured.model()


def with_effort(model: ModelChoice, configured: Config, settings: RunSettings) -> ModelChoice:
    """The effort is looked up for each run, so correcting it anywhere fixes a card."""
    of_profile = configured.values.get(f"profiles.{settings.profile}.reasoning_effort")
    configured = Config({}) if model.agent else configured  # The setting is for our own agent's models.
    return replace(model, reasoning_effort=configured.effort(settings.reasoning_effort or of_profile))


def checked_name(home: Home, configured: Config, typed: str | None) -> str | None:
    """A card's own model, as it is stored. Only a built-in one can be checked without asking a server."""
    if typed is None or not typed.strip():
        return None
    typed = limits.line(typed, Text("model's name"), LONGEST_NAME)
    try:
        model = configured.model_named(typed)
    except NoModel:  # A server may be chosen before the card runs.
        return typed
    if not model.built_in:
        return typed
    name = catalog.resolve(home, model.name).name  # A file's path is made absolute.
    return name if typed == model.name else f"{BUILT_IN} {name}"


def checked_effort(typed: str | None) -> str | None:
    try:
        return parsers.effort(typed) if typed and typed.strip() else None
    except ValueError as error:
        raise BadInput(
            "The reasoning effort must be {expected}", "“{typed}” is not", expected=error, typed=typed
        ) from error
