"""What was done on a card, for an agent that takes it over and has not seen the conversation."""

from board.cards.messages import Message

MOST_LINES = 80


def of(messages: list[Message]) -> str:
    lines = []
    for message in messages:
        if message.text:
            lines.append(f"{'Told' if message.role == 'user' else 'Said'}: {message.text[:2_000]}")
        lines += [f"Step: {call.title}{' (failed)' if call.failed else ''}" for call in message.calls]
    if not lines:
        return ""
    heading = "## Work so far\nIt was begun in another session, and its files are in the folder. Go on from there."
    return "\n".join([heading, *lines[-MOST_LINES:]])
