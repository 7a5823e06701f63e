CREATE TABLE trials (
    id INTEGER PRIMARY KEY REFERENCES proposals,
    source INTEGER NOT NULL REFERENCES cards,
    revision INTEGER NOT NULL,
    version INTEGER NOT NULL,
    task TEXT NOT NULL,
    network INTEGER NOT NULL,
    has_check INTEGER NOT NULL,
    wanted INTEGER NOT NULL DEFAULT 0,
    failure TEXT,
    differences TEXT NOT NULL DEFAULT '{}',
    runs TEXT NOT NULL DEFAULT '[]'
);
