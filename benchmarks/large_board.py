"""Boards of many cards, and a card of many steps. It loads no Qt."""

from agent.actions.cards import Actions
from board import cards
from board.cards import workflow
from board.db.events import Actor
from board.db.store import Store
from board.statuses import Status
from tests.support import history, long_run


def fill(store: Store, count: int) -> None:
    """Half in Backlog, and half worked and Done."""
    with store.write(durable=False):
        for number in range(count // 2):
            title = f"Card {number}: " + "tidy the notes and report " * (1 + number % 3)
            cards.create(store, Actor.PERSON, title, board=1, labels=["chore"] * (number % 2))
            done = history.lived(store, number % 30, *history.WORKED, ("done", 600))
            history.spent(store, done, number % 30, "m", 1000, 900, 0.001)


def add_long_card(store: Store, steps: int) -> int:
    card = Actions(store).add("A long run", ready=True).id
    with long_run.running(store, card) as run:
        run.go_on(steps)
        with store.write():
            workflow.move(store, cards.summary(store, card), Status.BACKLOG, Actor.PERSON)
    return card


def repeat(store: Store, count: int, text: str) -> None:
    """Copy the cards until there are that many, and give each this body and result. The copies have no history."""
    names = ", ".join(store.column("SELECT name FROM pragma_table_info('cards') WHERE name NOT IN ('id', 'position')"))
    with store.write(durable=False):
        while (last := store.value("SELECT max(id) FROM cards")) < count:
            copied = f"SELECT id + ?1, position + 2 * ?1, {names} FROM cards WHERE id + ?1 <= ?2"
            store.execute(f"INSERT INTO cards (id, position, {names}) {copied}", last, count)
            labels = "SELECT card_id + ?1, name FROM labels WHERE card_id + ?1 <= ?2"
            store.execute(f"INSERT INTO labels (card_id, name) {labels}", last, count)
        store.execute("REPLACE INTO card_texts (id, body, result) SELECT id, ?1, ?1 FROM cards", text)
