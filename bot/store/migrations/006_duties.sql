-- Work that the bot owes. A row is written with its cause, and is deleted when the work is done.
CREATE TABLE duties (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- A duty that is owed again gets a new ID, and so outlives its last run.
    kind TEXT NOT NULL,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    subject INTEGER NOT NULL,  -- This is a puzzle's or a message's ID, the ordinal of a week's Monday, or 0.
    due_at REAL NOT NULL,
    member INTEGER,
    details TEXT NOT NULL DEFAULT '{}',
    -- An attempt is recorded before it is made, so the latest may or may not have arrived.
    attempts INTEGER NOT NULL DEFAULT 0,
    tried_in INTEGER,
    tried_at REAL,
    UNIQUE (server, kind, subject)
) STRICT;
CREATE INDEX duties_by_time ON duties (due_at);

INSERT INTO duties (kind, server, subject, due_at) SELECT 'daily', server, 0, 0 FROM schedules;
INSERT INTO duties (kind, server, subject, due_at)
    SELECT iif(mode = 'daily', 'close-daily', 'close-vote'), server, id, closes_at FROM puzzles
    WHERE closes_at IS NOT NULL AND stage != 'announced';
INSERT INTO duties (kind, server, subject, due_at, tried_in, tried_at)
    SELECT kind, server, subject, due_at, tried_in, tried_at FROM announcements WHERE NOT settled;
INSERT INTO duties (kind, server, subject, due_at, member, details, attempts)
    SELECT 'review', server, message, added_at, asked.member,
        json_object('review', reviews.id, 'channel', asked.channel, 'parent', parent, 'private', private), restarts + 1
    FROM review_requests AS asked JOIN reviews ON reviews.id = asked.review;

ALTER TABLE reviews ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
UPDATE reviews SET private = 1 WHERE (id, member) IN (SELECT review, member FROM review_requests WHERE private);
-- Earlier reviews list only their errors, so they are made again when asked for. XG's analysis cannot be.
ALTER TABLE reviews ADD COLUMN reusable INTEGER NOT NULL DEFAULT 0;
UPDATE reviews SET reusable = 1 WHERE json_extract(review, '$.judge') = 'xg';

DROP TABLE announcements;
DROP TABLE review_requests;
DROP INDEX puzzles_unannounced;
CREATE INDEX puzzles_open_dailies ON puzzles (server) WHERE mode = 'daily' AND stage = 'open';

ALTER TABLE answers RENAME COLUMN review_at TO second_try_at;
ALTER TABLE answers ADD COLUMN is_second_try INTEGER NOT NULL DEFAULT 0;
UPDATE answers SET is_second_try = 1 WHERE puzzle IN (SELECT id FROM puzzles WHERE mode = 'review');

-- An automatic reply follows edits to its post, until someone asks for it to become a review.
CREATE TABLE replies (
    post INTEGER PRIMARY KEY,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL UNIQUE,
    added_at REAL NOT NULL,
    is_a_review INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Share names the changes that What if has made in a private message.
CREATE TABLE what_ifs (
    message INTEGER NOT NULL,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member INTEGER NOT NULL,
    change TEXT NOT NULL,
    added_at REAL NOT NULL
) STRICT;
CREATE INDEX what_ifs_by_message ON what_ifs (message);
