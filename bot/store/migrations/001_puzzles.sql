-- Times are Unix seconds. Servers, channels, messages, roles and members are Discord's IDs.

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,  -- 0 stands for DMs.
    secret BLOB NOT NULL DEFAULT (randomblob(32)),
    season INTEGER NOT NULL DEFAULT 1,
    season_began_at REAL NOT NULL DEFAULT 0,
    removed_at REAL,
    removed_bot INTEGER  -- The bot that was removed. No other may act on that.
) STRICT;

-- A puzzle keeps its grading, so that a later solver changes no past score.
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- It is in buttons, so it is never used again.
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    mode TEXT NOT NULL CHECK (mode IN ('ranked', 'practice', 'review', 'public', 'daily')),
    member INTEGER,  -- Who a private puzzle is for, until it is answered.
    xgid TEXT NOT NULL,
    kind TEXT NOT NULL,
    topic TEXT NOT NULL,
    choices TEXT NOT NULL,  -- JSON: [label, equity lost, right] for each.
    solution TEXT NOT NULL,
    working TEXT NOT NULL,
    show_pips INTEGER NOT NULL,
    served_at REAL NOT NULL,
    -- The rest is for public and daily puzzles. One with no message may or may not have been sent.
    channel INTEGER,
    message INTEGER,
    closes_at REAL,
    stage TEXT NOT NULL DEFAULT 'open' CHECK (stage IN ('open', 'closed', 'announced'))
) STRICT;
CREATE INDEX puzzles_by_server ON puzzles (server, mode, closes_at);
CREATE INDEX puzzles_unanswered ON puzzles (member, server, mode) WHERE member IS NOT NULL;
CREATE INDEX puzzles_unannounced ON puzzles (server, closes_at) WHERE closes_at IS NOT NULL AND stage != 'announced';

CREATE TABLE answers (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    member INTEGER NOT NULL,
    server INTEGER NOT NULL,
    choice INTEGER NOT NULL,
    answered_at REAL NOT NULL,
    -- Both are null until a daily closes.
    loss REAL,
    correct INTEGER,
    review_at REAL,  -- When a missed puzzle is due to come back.
    PRIMARY KEY (puzzle, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX answers_by_member ON answers (member, server, answered_at);
CREATE INDEX answers_to_review ON answers (member, server, review_at) WHERE review_at IS NOT NULL;

-- Stands in for a deleted answer until its puzzle closes, so that deleting buys no second try.
CREATE TABLE spent_answers (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    token BLOB NOT NULL,
    PRIMARY KEY (puzzle, token)
) STRICT, WITHOUT ROWID;

-- This season's running totals, so that a leaderboard reads one row a member however many answers there are.
CREATE TABLE totals (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    board TEXT NOT NULL CHECK (board IN ('practice', 'dailies')),
    period TEXT NOT NULL,  -- '2026-W52', '2026-12' or 'all'.
    member INTEGER NOT NULL,
    answers INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    loss INTEGER NOT NULL,  -- In millionths, so that equal play gives equal sums.
    latest_at REAL NOT NULL,
    pr REAL NOT NULL,  -- Not a generated column, as SQLite would then not read it from the index.
    PRIMARY KEY (server, board, period, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX totals_in_order ON totals (server, board, period, pr, answers DESC, latest_at, member, correct);
CREATE INDEX totals_by_member ON totals (member);

CREATE TABLE schedules (
    server INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    minute INTEGER NOT NULL CHECK (minute BETWEEN 0 AND 1439),  -- Of the local day.
    zone TEXT NOT NULL,
    kind TEXT NOT NULL,
    level TEXT,
    role INTEGER,
    paused INTEGER NOT NULL DEFAULT 0,
    problem TEXT  -- Why posting has stopped.
) STRICT;

-- A row is written before its post is sent. The key is what allows only one post a local day.
CREATE TABLE daily_posts (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day TEXT NOT NULL,
    puzzle INTEGER NOT NULL UNIQUE REFERENCES puzzles ON DELETE CASCADE,
    PRIMARY KEY (server, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE daily_queue (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    xgid TEXT NOT NULL,
    UNIQUE (server, xgid)
) STRICT;
