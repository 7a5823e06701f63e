CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE
);
INSERT INTO boards (name, folded) VALUES ('Home', 'home');

CREATE TABLE cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    board_id INTEGER NOT NULL REFERENCES boards,
    parent INTEGER REFERENCES cards,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    position REAL NOT NULL,
    key TEXT UNIQUE,
    title TEXT NOT NULL,
    settings TEXT NOT NULL,
    folder TEXT,
    workspace TEXT,
    reason TEXT,
    wait TEXT,
    step TEXT,
    plan TEXT NOT NULL DEFAULT '[]',
    input_tokens INTEGER NOT NULL DEFAULT 0,
    cached_tokens INTEGER NOT NULL DEFAULT 0,
    output_tokens INTEGER NOT NULL DEFAULT 0,
    steps INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL,
    moved_at REAL NOT NULL
);
CREATE INDEX cards_queue ON cards (status, position);
CREATE INDEX cards_column ON cards (board_id, status, position);
CREATE INDEX cards_parent ON cards (parent) WHERE parent IS NOT NULL;

CREATE TABLE card_texts (
    id INTEGER PRIMARY KEY REFERENCES cards,
    body TEXT NOT NULL,
    result TEXT
);

CREATE TABLE labels (
    card_id INTEGER NOT NULL REFERENCES cards,
    name TEXT NOT NULL,
    UNIQUE (card_id, name)
);

CREATE TABLE comments (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    actor TEXT NOT NULL,
    kind TEXT NOT NULL,
    delivered INTEGER NOT NULL,
    at REAL NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX comments_card ON comments (card_id, delivered);

CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    card_id INTEGER REFERENCES cards,
    kind TEXT NOT NULL,
    actor TEXT NOT NULL,
    at REAL NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX events_card ON events (card_id);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    parent INTEGER REFERENCES sessions,
    reason TEXT NOT NULL,
    model TEXT NOT NULL,
    window INTEGER NOT NULL,
    tools TEXT NOT NULL,
    system TEXT NOT NULL,
    opening TEXT NOT NULL,
    workspace TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX sessions_card ON sessions (card_id);

CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    session_id INTEGER NOT NULL REFERENCES sessions,
    role TEXT NOT NULL,
    at REAL NOT NULL,
    extra TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX messages_card ON messages (card_id);

CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    message_id INTEGER NOT NULL REFERENCES messages,
    ref TEXT NOT NULL,
    name TEXT NOT NULL,
    state TEXT NOT NULL,
    allowed INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0,
    title TEXT NOT NULL DEFAULT '',
    started_at REAL,
    finished_at REAL,
    arguments TEXT NOT NULL,
    result TEXT NOT NULL DEFAULT ''
);
CREATE INDEX calls_message ON calls (message_id);

CREATE TABLE run_state (
    card_id INTEGER NOT NULL REFERENCES cards,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (card_id, name)
);

CREATE TABLE files (
    card_id INTEGER NOT NULL REFERENCES cards,
    path TEXT NOT NULL,
    change TEXT NOT NULL,
    PRIMARY KEY (card_id, path)
);

CREATE TABLE engines (
    id TEXT PRIMARY KEY,
    pid INTEGER NOT NULL,
    started_at REAL NOT NULL
);

CREATE TABLE leases (
    token INTEGER PRIMARY KEY AUTOINCREMENT,
    card_id INTEGER NOT NULL UNIQUE REFERENCES cards,
    engine_id TEXT NOT NULL REFERENCES engines
);

CREATE TABLE commands (
    mark TEXT PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    engine_id TEXT NOT NULL,
    pid INTEGER,
    at REAL NOT NULL,
    doomed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX commands_card ON commands (card_id);
CREATE INDEX commands_doomed ON commands (doomed) WHERE doomed;

CREATE TABLE live (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    card_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    call_id INTEGER,
    text TEXT NOT NULL
);
