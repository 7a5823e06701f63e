"""Cards: what one is, and reading, making and editing them. Only `workflow` changes a status."""

from board.cards.card import *  # noqa: F403
from board.cards.reading import *  # noqa: F403
from board.cards.writing import *  # noqa: F403
