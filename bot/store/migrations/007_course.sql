-- A miss keeps its own schedule. Each second try at it names the puzzle that was missed.
ALTER TABLE answers ADD COLUMN times_right INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzles ADD COLUMN repeats INTEGER REFERENCES puzzles ON DELETE SET NULL;
CREATE INDEX puzzles_by_miss ON puzzles (repeats) WHERE repeats IS NOT NULL;

ALTER TABLE sets ADD COLUMN unranked INTEGER NOT NULL DEFAULT 0;  -- The member chose the ranked mix as a drill.
ALTER TABLE sets ADD COLUMN passed INTEGER NOT NULL DEFAULT 0;  -- It passes its lesson.

-- The practice board counts five guesses, which each lose 0.08, with every member's answers.
ALTER TABLE totals ADD COLUMN rating REAL NOT NULL DEFAULT 0;
UPDATE totals SET rating = iif(board = 'practice', (loss + 400000) / (2000.0 * (answers + 5)), pr);
DROP INDEX totals_in_order;
CREATE INDEX totals_in_order ON totals (server, board, period, rating, answers DESC, latest_at, member, correct, pr);
