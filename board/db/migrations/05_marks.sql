-- How far each reader of the events has got, and what a person has been told once.
CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL);
