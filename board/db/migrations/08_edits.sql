CREATE TABLE edits (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    call_id INTEGER REFERENCES calls,
    is_sure INTEGER NOT NULL,
    workspace TEXT NOT NULL,
    path TEXT NOT NULL,
    before TEXT,
    after TEXT
);
CREATE INDEX edits_card ON edits (card_id, call_id);
