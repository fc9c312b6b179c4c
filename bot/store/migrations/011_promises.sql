-- A review whose luck the engine failed to measure was kept as whole. It is now made again when it is asked for.
UPDATE reviews SET reusable = 0
    WHERE reusable AND json_extract(review, '$.judge') = 'engine'
        AND NOT coalesce(json_array_length(review, '$.rolls'), 0);

-- Every review is now asked for as a batch, even if that holds one match.
ALTER TABLE batches ADD COLUMN pushed_out INTEGER NOT NULL DEFAULT 0;  -- This many older reviews made room for it.
CREATE TEMP TABLE owed AS
    SELECT id AS duty, server, member, details, due_at,
        row_number() OVER () + coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'batches'), 0) AS batch
    FROM duties WHERE kind = 'review' AND json_extract(details, '$.review') IS NOT NULL;
INSERT INTO batches (id, server, channel, member, reviews, faults, added_at)
    SELECT batch, server, json_extract(details, '$.channel'), member, json_array(json_extract(details, '$.review')),
        '[]', due_at
    FROM owed;
UPDATE duties SET details = json_set(json_remove(duties.details, '$.review'), '$.batch', owed.batch)
    FROM owed WHERE owed.duty = duties.id;
DROP TABLE owed;

-- Whether the bot can see a daily's problem go by itself was read from the words of the problem.
ALTER TABLE schedules ADD COLUMN mends_itself INTEGER NOT NULL DEFAULT 0;
UPDATE schedules SET mends_itself = 1
    WHERE problem NOT LIKE 'Discord refused the post%' AND problem NOT LIKE 'The channel has been deleted.%';

ALTER TABLE showings RENAME TO performances;

-- A position that a member saves comes back as their blunders do, but belongs to no match. Its stage is 'saved'.
CREATE TABLE new_blunders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    review INTEGER REFERENCES performances ON DELETE CASCADE,
    member INTEGER NOT NULL,
    page INTEGER NOT NULL,
    stage TEXT NOT NULL,
    slip TEXT,
    loss REAL NOT NULL,
    due_at REAL,
    times_right INTEGER NOT NULL DEFAULT 0,
    graded TEXT
) STRICT;
INSERT INTO new_blunders SELECT * FROM blunders;
DROP TABLE blunders;
ALTER TABLE new_blunders RENAME TO blunders;
CREATE INDEX blunders_by_member ON blunders (member, due_at);
CREATE INDEX blunders_by_review ON blunders (review);

-- A daily in contact now counts on the leaderboard. Those that closed without counting stay out of its minimum.
ALTER TABLE puzzles ADD COLUMN is_discussion INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzles ADD COLUMN never_ranked INTEGER NOT NULL DEFAULT 0;
UPDATE puzzles SET never_ranked = 1 WHERE mode = 'daily' AND stage != 'open' AND topic IN ('contact-cube', 'contact-play');
ALTER TABLE schedules ADD COLUMN by_weekday TEXT NOT NULL DEFAULT '[]';  -- These are seven kinds, from Monday, or none.
