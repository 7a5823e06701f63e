ALTER TABLE cards ADD COLUMN priority INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cards ADD COLUMN due TEXT;
ALTER TABLE cards ADD COLUMN boxes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cards ADD COLUMN ticked INTEGER NOT NULL DEFAULT 0;
DROP INDEX cards_column;
CREATE INDEX cards_column ON cards (board_id, status, position, parent, outcome);
CREATE INDEX labels_name ON labels (name);

CREATE TABLE templates (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    fields TEXT NOT NULL
);
