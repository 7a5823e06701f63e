-- Beside each sentence for people: its template and values, as JSON, so that it can be shown in another language.
ALTER TABLE cards ADD COLUMN reason_template TEXT;
ALTER TABLE cards ADD COLUMN step_template TEXT;
ALTER TABLE cards ADD COLUMN warning_template TEXT;
ALTER TABLE calls ADD COLUMN title_template TEXT;
ALTER TABLE holds ADD COLUMN reason_template TEXT;
ALTER TABLE timed_holds ADD COLUMN cause_template TEXT;
ALTER TABLE live ADD COLUMN text_template TEXT;
ALTER TABLE marks ADD COLUMN value_template TEXT;
ALTER TABLE skills ADD COLUMN problem_template TEXT;
ALTER TABLE skill_versions ADD COLUMN why_template TEXT;
ALTER TABLE intents ADD COLUMN why_template TEXT;
ALTER TABLE trials ADD COLUMN failure_template TEXT;

-- How a call ended, what a person allowed, and which requests could plant code. Earlier formats said these only in words.
ALTER TABLE calls ADD COLUMN outcome TEXT;
UPDATE calls SET outcome = 'denied' WHERE failed AND result LIKE 'The person denied this,%';
UPDATE calls SET outcome = 'repeated' WHERE failed AND result LIKE 'You have made this very call before,%';
UPDATE events SET data = json_set(data, '$.allowed', substr(json_extract(data, '$.reason'), 10))
WHERE kind = 'moved' AND actor = 'person'
AND CASE WHEN json_valid(data) THEN json_extract(data, '$.reason') LIKE 'Allowed: %' END;
UPDATE cards SET wait = json_set(wait, '$.can_run_code', json('true'))
WHERE reason IN ('Asks to write outside its folder', 'Asks to change git''s own files') AND json_valid(wait);
