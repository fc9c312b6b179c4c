-- A server that is known already needs no greeting.
ALTER TABLE servers ADD COLUMN greeted INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET greeted = 1;
ALTER TABLE servers ADD COLUMN seen_by INTEGER;  -- This bot was last in it. No other may take it to have left.

-- A daily that is running keeps its marks until the close, as it always has.
ALTER TABLE schedules ADD COLUMN marks_at_once INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzles ADD COLUMN marks_at_once INTEGER NOT NULL DEFAULT 0;

ALTER TABLE puzzles ADD COLUMN number INTEGER;  -- A daily has one, and so does a later try at it.
UPDATE puzzles SET number = numbered.number FROM (
    SELECT id, row_number() OVER (PARTITION BY server ORDER BY id) AS number FROM puzzles
    WHERE mode = 'daily' AND (message IS NOT NULL OR stage = 'open')
) AS numbered WHERE numbered.id = puzzles.id;

-- These are an admin's own words.
ALTER TABLE daily_queue ADD COLUMN caption TEXT;
ALTER TABLE daily_queue ADD COLUMN comment TEXT;
ALTER TABLE puzzles ADD COLUMN caption TEXT;
ALTER TABLE puzzles ADD COLUMN comment TEXT;

-- Whoever last set a daily up is told if it stops.
CREATE TABLE daily_keepers (
    server INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    member INTEGER NOT NULL
) STRICT;

-- A stopped daily now keeps its duty, which notices when the problem has gone.
INSERT OR IGNORE INTO duties (kind, server, subject, due_at)
    SELECT 'daily', server, 0, 0 FROM schedules WHERE problem IS NOT NULL;
