-- All that was ever imported, so that nothing comes twice. A row outlives its card; that of a skill or a setting has none.
CREATE TABLE origins (
    key TEXT PRIMARY KEY,
    card INTEGER
) WITHOUT ROWID;

-- An imported event is history, and no news to whoever follows the board.
ALTER TABLE events ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
