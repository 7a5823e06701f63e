-- A Ready card that waits for the usage limit of a server's model to reset.
CREATE TABLE timed_holds (
    id INTEGER PRIMARY KEY REFERENCES cards,
    until REAL NOT NULL,
    cause TEXT NOT NULL,
    server TEXT NOT NULL,
    model TEXT NOT NULL,
    stamp TEXT NOT NULL
);
