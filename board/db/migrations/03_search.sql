CREATE TABLE search_cursor (
    event_id INTEGER NOT NULL
);
INSERT INTO search_cursor VALUES (0);

CREATE TABLE search_cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    card_id INTEGER NOT NULL UNIQUE,
    digest BLOB NOT NULL
);
CREATE VIRTUAL TABLE search_card_words USING fts5 (title, rest, content = '', columnsize = 0, tokenize = 'porter ascii');

CREATE TABLE search_passages (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL,
    message_id INTEGER,
    call_id INTEGER,
    comment_event INTEGER
);
CREATE VIRTUAL TABLE search_passage_words USING fts5 (words, content = '', columnsize = 0, tokenize = 'porter ascii');
