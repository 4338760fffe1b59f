-- A row is a finding that gets room.
SELECT * FROM {{ chosen }} WHERE place <= {{ most }} AND segment_id IN ({{ segments | commas }})
