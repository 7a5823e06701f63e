-- A trial replays other cards. An earlier one ran only its source card, without the change and with it in turn.
ALTER TABLE proposals ADD COLUMN further_sources TEXT NOT NULL DEFAULT '[]';
ALTER TABLE trials RENAME TO earlier_trials;

CREATE TABLE trials (
    id INTEGER PRIMARY KEY REFERENCES proposals,
    revision INTEGER NOT NULL,
    version INTEGER NOT NULL,
    network INTEGER NOT NULL,
    failure TEXT,
    failure_template TEXT,
    verdict TEXT,
    follow_up TEXT
);

CREATE TABLE replays (
    id INTEGER PRIMARY KEY,
    trial_id INTEGER NOT NULL REFERENCES trials,
    card_id INTEGER NOT NULL REFERENCES cards,
    role TEXT NOT NULL,
    round INTEGER NOT NULL,
    has_change INTEGER NOT NULL,
    is_outdated INTEGER NOT NULL DEFAULT 0,
    setup TEXT,
    run TEXT,
    skipped TEXT,
    skipped_template TEXT
);
CREATE INDEX replays_trial ON replays (trial_id);
CREATE INDEX replays_card ON replays (card_id, setup);

INSERT INTO trials (id, revision, version, network, failure, failure_template)
SELECT id, revision, version, network, failure, failure_template FROM earlier_trials;

WITH RECURSIVE places (id, place, last) AS (
    SELECT id, 0, 2 * max(min(wanted, 1000), (json_array_length(runs) + 1) / 2) - 1 FROM earlier_trials
    UNION ALL SELECT id, place + 1, last FROM places WHERE place < last
)
INSERT INTO replays (trial_id, card_id, role, round, has_change, run)
SELECT id, source, 'source', place / 2, place % 2, json_set(
    json_extract(runs, '$[' || place || ']'), '$.judge', iif(has_check, 'check', NULL), '$.left_out', json(differences)
) FROM places JOIN earlier_trials USING (id) WHERE last > 0 ORDER BY id, place;

DROP TABLE earlier_trials;
