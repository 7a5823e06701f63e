ALTER TABLE boards ADD COLUMN profile TEXT;

CREATE TABLE permissions (
    board_id INTEGER NOT NULL REFERENCES boards,
    command TEXT NOT NULL,
    PRIMARY KEY (board_id, command)
);
