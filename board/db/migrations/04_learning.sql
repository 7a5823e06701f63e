CREATE TABLE blobs (
    digest TEXT PRIMARY KEY,
    data BLOB NOT NULL
);

CREATE TABLE skills (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    folder TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    problem TEXT,
    stamp TEXT,
    version INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT 'active',
    enabled INTEGER NOT NULL DEFAULT 1,
    pinned INTEGER NOT NULL DEFAULT 0,
    used_at REAL,
    touched_at REAL NOT NULL
);
CREATE INDEX skills_folder ON skills (folder);
CREATE VIRTUAL TABLE skill_words USING fts5 (name, description, body, tokenize = 'porter ascii');

CREATE TABLE skill_versions (
    skill_id INTEGER NOT NULL REFERENCES skills,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    why TEXT NOT NULL,
    card_id INTEGER REFERENCES cards,
    questioned INTEGER NOT NULL DEFAULT 0,
    files TEXT NOT NULL,
    PRIMARY KEY (skill_id, number)
);

CREATE TABLE skill_uses (
    skill_id INTEGER NOT NULL REFERENCES skills,
    number INTEGER NOT NULL,
    card_id INTEGER NOT NULL REFERENCES cards,
    event_id INTEGER NOT NULL,
    PRIMARY KEY (skill_id, number, card_id)
);
CREATE INDEX skill_uses_card ON skill_uses (card_id);

CREATE TABLE memory_versions (
    id INTEGER PRIMARY KEY,
    file TEXT NOT NULL,
    at REAL NOT NULL,
    why TEXT NOT NULL,
    card_id INTEGER REFERENCES cards,
    entries TEXT NOT NULL
);
CREATE INDEX memory_versions_file ON memory_versions (file);
ALTER TABLE sessions ADD COLUMN memories TEXT NOT NULL DEFAULT '[]';

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY REFERENCES cards,
    name TEXT NOT NULL,
    action TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 1,
    asked INTEGER NOT NULL DEFAULT 0,
    rejected INTEGER NOT NULL DEFAULT 0,
    behind INTEGER REFERENCES cards,
    gist TEXT NOT NULL,
    steps TEXT NOT NULL,
    unproven TEXT NOT NULL,
    seconded TEXT NOT NULL DEFAULT '[]',
    change TEXT NOT NULL,
    applied TEXT
);
CREATE INDEX proposals_name ON proposals (name);
CREATE INDEX proposals_behind ON proposals (behind) WHERE behind IS NOT NULL;
CREATE INDEX cards_kind ON cards (kind, status) WHERE kind != 'task';

CREATE TABLE intents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    actor TEXT NOT NULL,
    why TEXT NOT NULL,
    card_id INTEGER REFERENCES cards,
    is_undo INTEGER NOT NULL,
    change TEXT NOT NULL
);

CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    card_id INTEGER NOT NULL REFERENCES cards,
    data TEXT NOT NULL,
    engine_id TEXT,
    failures INTEGER NOT NULL DEFAULT 0,
    due_at REAL NOT NULL DEFAULT 0
);

CREATE TABLE curations (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    stale TEXT NOT NULL,
    cards TEXT NOT NULL
);

ALTER TABLE spending ADD COLUMN job TEXT;
