-- A card in a plain folder now gets a copy. Those that are there already go on working in place, and so do schedules.
UPDATE cards SET settings = json_set(settings, '$.in_place', json('true')), apart = 0
WHERE folder IS NOT NULL AND parent IS NULL AND json_valid(settings) AND id NOT IN (SELECT id FROM clones)
AND NOT coalesce(
    (SELECT apart FROM cards AS run WHERE run.run_of = cards.id AND run.steps ORDER BY run.id DESC LIMIT 1), apart
);

DELETE FROM run_state WHERE name = 'clone_kept';
UPDATE clones SET data = json_remove(json_set(data, '$.original', json_extract(data, '$.repository')), '$.repository')
WHERE json_valid(data);

-- In a folder of the person's, only what a file tool wrote is surely the card's. Earlier formats guessed at the rest.
UPDATE edits SET is_sure = 0
WHERE card_id IN (SELECT id FROM cards WHERE folder = edits.workspace)
AND call_id IN (SELECT id FROM calls WHERE name NOT IN ('write_file', 'patch'));
