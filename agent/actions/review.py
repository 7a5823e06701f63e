"""Reading a card's diff: comments on its lines, and marking its files as viewed."""

from agent.actions.transaction import BaseActions
from board import cards, remedies
from board.cards import line_comments
from board.cards.line_comments import LineComment
from board.errors import BadInput
from board.runs import reviews
from board.runs.edits import Span
from board.translatable import Text


class ReviewActions(BaseActions):
    def comment_on_line(self, card_id: int, path: str, line: int, text: str) -> LineComment:
        """A draft, on a line of the file as the card left it, or of a file that it deleted. It blocks."""
        from agent.workspace.checkpoints import diffs  # It brings YAML.

        card = cards.summary(self.store, card_id)
        if card.parent:
            remedy = Text("comment on the diff of card {id}", id=card.root)
            raise BadInput("Card {id} is a subagent, and has no diff of its own", remedy, id=card_id)
        span = diffs.of(self.store, card).get(path)
        if span is None or (entry := span.after or span.before) is None:
            raise BadInput("{path} is not in the diff of card {id}", remedies.SEE_DIFF, path=path, id=card_id)
        lines = diffs.text_of(entry, diffs.read(self.store, card, [entry]))
        if not lines:
            raise BadInput("{path} has no lines to comment on", remedies.COMMENT_ON_CARD, path=path)
        if not 1 <= line <= len(lines):
            remedy = Text("give a line from 1 to {count}", count=len(lines))
            raise BadInput("{path} has no line {line}", remedy, path=path, line=line)
        code = line_comments.quote(lines[line - 1])
        return self.save_draft(card_id, LineComment(path, line, not span.after, code, entry.content, text))

    def save_draft(self, card_id: int, draft: LineComment) -> LineComment:
        self.require_person(Text("review a diff"))
        with self.store.write():
            return line_comments.save(self.store, cards.summary(self.store, card_id).id, draft)

    def delete_draft(self, card_id: int, draft_id: int) -> None:
        self.require_person(Text("review a diff"))
        with self.store.write():
            line_comments.delete(self.store, cards.summary(self.store, card_id).id, draft_id)

    def mark_viewed(self, card_id: int, path: str, span: Span, is_viewed: bool) -> None:
        self.require_person(Text("review a diff"))
        with self.store.write(durable=False):
            reviews.mark_viewed(self.store, cards.summary(self.store, card_id).id, path, span, is_viewed)
