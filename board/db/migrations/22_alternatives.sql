-- Attempts at one task, of which only one is accepted. Each pair has a row, with the later card first.
CREATE TABLE alternatives (
    card_id INTEGER NOT NULL REFERENCES cards,
    earlier_id INTEGER NOT NULL REFERENCES cards,
    PRIMARY KEY (card_id, earlier_id)
);
CREATE INDEX alternatives_earlier ON alternatives (earlier_id);
