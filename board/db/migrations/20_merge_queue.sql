-- Accepted cards wait their turn, each with what the person chose and how far it has come.
ALTER TABLE deliveries ADD COLUMN at REAL NOT NULL DEFAULT 0;
ALTER TABLE deliveries ADD COLUMN options TEXT NOT NULL DEFAULT '{}';
ALTER TABLE deliveries ADD COLUMN progress TEXT NOT NULL DEFAULT '{}';

INSERT OR IGNORE INTO run_state SELECT id, 'failed', json_quote(json_extract(wait, '$.kind')) FROM cards
WHERE json_valid(wait) AND json_extract(wait, '$.kind') IN ('check', 'gave_up');
