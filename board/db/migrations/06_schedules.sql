CREATE TABLE schedules (
    id INTEGER PRIMARY KEY REFERENCES cards,
    typed TEXT NOT NULL,
    timetable TEXT NOT NULL,
    policy TEXT NOT NULL,
    state TEXT NOT NULL,
    next_at REAL,
    fired INTEGER NOT NULL DEFAULT 0,
    forgiven INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE firings (
    id INTEGER PRIMARY KEY,
    schedule_id INTEGER NOT NULL REFERENCES cards,
    due_at REAL NOT NULL,
    last_due_at REAL NOT NULL,
    times INTEGER NOT NULL DEFAULT 1,
    card_id INTEGER REFERENCES cards,
    by_hand INTEGER NOT NULL DEFAULT 0,
    outcome TEXT
);
CREATE INDEX firings_schedule ON firings (schedule_id);
CREATE INDEX firings_card ON firings (card_id) WHERE card_id IS NOT NULL;

ALTER TABLE cards ADD COLUMN run_of INTEGER REFERENCES cards;
CREATE INDEX cards_run_of ON cards (run_of, status) WHERE run_of IS NOT NULL;
