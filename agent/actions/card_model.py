"""Which model works a card, and with what reasoning effort."""

from dataclasses import replace

from agent.config import profiles
from agent.config.config_file import Config, NoModel
from agent.config.options import parsers
from agent.providers.builtin import catalog
from board import cards, limits
from board.cards import CardSummary, boards, transcripts
from board.cards.run_settings import BUILT_IN, ModelChoice, RunSettings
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


def first_choice(store: Store, configured: Config, card: CardSummary) -> ModelChoice:
    """What a card would start on now: its own model, else its parent's, its profile's or the default."""
    if own := card.settings.model_name:
        return configured.model_named(own)
    if card.parent:
        parent = cards.summary(store, card.parent)
        # A new subagent joins its parent on whatever that is using, which may be a fallback.
        was_put_back = events.count_moves(store, card.id, Status.RUNNING, Status.READY)
        is_new = not (was_put_back or transcripts.session(store, card.id))
        in_use = parent.settings.model if is_new else None
        return configured.for_subagents(in_use or first_choice(store, configured, parent))
    named = profiles.get(configured, profile_of(store, card)).model
    return configured.model_named(named) if named else configured.model()


def with_effort(model: ModelChoice, configured: Config, settings: RunSettings) -> ModelChoice:
    """The effort is looked up for each run, so correcting it anywhere fixes a card."""
    of_profile = configured.values.get(f"profiles.{settings.profile}.reasoning_effort")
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
