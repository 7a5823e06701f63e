DROP INDEX cards_column;
CREATE INDEX cards_column ON cards (board_id, status, position, parent, outcome, kind);

-- Those who have paired a chat platform's account.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    user TEXT NOT NULL,
    name TEXT NOT NULL,
    chat TEXT NOT NULL,
    paired_at REAL NOT NULL,
    last_heard TEXT NOT NULL,
    card_id INTEGER REFERENCES cards,
    UNIQUE (platform, user)
);

CREATE TABLE heard (
    platform TEXT NOT NULL,
    ref TEXT NOT NULL,
    PRIMARY KEY (platform, ref)
) WITHOUT ROWID;

CREATE TABLE letters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    address TEXT NOT NULL,
    card_id INTEGER REFERENCES cards,
    stamp TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting',
    sent_characters INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    due_at REAL NOT NULL DEFAULT 0,
    at REAL NOT NULL,
    trouble TEXT,
    offers TEXT NOT NULL,
    text TEXT NOT NULL,
    file_name TEXT,
    file BLOB
);
CREATE INDEX letters_waiting ON letters (address) WHERE state = 'waiting';

-- Each message that a letter became, so that a reply can be traced to its card.
CREATE TABLE letter_parts (
    address TEXT NOT NULL,
    ref TEXT NOT NULL,
    letter_id INTEGER NOT NULL REFERENCES letters,
    PRIMARY KEY (address, ref)
) WITHOUT ROWID;
