-- Puzzles made ahead of time, for any member or daily.
CREATE TABLE stock (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    level TEXT NOT NULL,
    graded TEXT NOT NULL  -- JSON: the puzzle and its text.
) STRICT;
CREATE INDEX stock_by_shelf ON stock (kind, level);

-- The same JSON, so that a queued position needs no engine on its day. Null in rows from before this version.
ALTER TABLE daily_queue ADD COLUMN graded TEXT;

CREATE TABLE sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- It is in buttons, so it is never used again.
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member INTEGER NOT NULL,
    source TEXT NOT NULL,
    kind TEXT NOT NULL,
    level TEXT,
    show_pips INTEGER NOT NULL,
    size INTEGER NOT NULL
) STRICT;
CREATE INDEX sets_by_member ON sets (member, server);

ALTER TABLE puzzles ADD COLUMN set_id INTEGER REFERENCES sets ON DELETE SET NULL;
CREATE INDEX puzzles_by_set ON puzzles (set_id) WHERE set_id IS NOT NULL;

ALTER TABLE answers ADD COLUMN typed INTEGER;  -- A count that was typed, and not chosen.

ALTER TABLE servers ADD COLUMN wants_thread INTEGER NOT NULL DEFAULT 1;
ALTER TABLE servers ADD COLUMN wants_result INTEGER NOT NULL DEFAULT 1;
ALTER TABLE servers ADD COLUMN wants_week INTEGER NOT NULL DEFAULT 1;

-- What follows a daily. A row is written before its post is sent, and the key allows only one of each.
CREATE TABLE announcements (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('thread', 'result', 'week')),
    subject INTEGER NOT NULL,  -- A puzzle's ID, or the ordinal of a week's Monday.
    due_at REAL NOT NULL,
    -- The latest attempt, which may or may not have arrived.
    tried_in INTEGER,
    tried_at REAL,
    settled INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, kind, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX announcements_owed ON announcements (due_at) WHERE NOT settled;
