-- A member has said that a player of this name is them.
CREATE TABLE claims (
    member INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (member, name)
) STRICT, WITHOUT ROWID;

-- A kept review is a member's private copy, cut down to the figures and their own errors. It does not expire.
ALTER TABLE reviews ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;

-- How a member did in one match.
CREATE TABLE showings (
    review INTEGER PRIMARY KEY REFERENCES reviews ON DELETE CASCADE,  -- This is the kept review.
    whole INTEGER REFERENCES reviews ON DELETE SET NULL,
    member INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,
    player INTEGER NOT NULL,
    day TEXT NOT NULL,
    decisions INTEGER NOT NULL,
    figures TEXT NOT NULL,  -- JSON.
    -- Two files of one match may seat the players either way round, and spell their names differently.
    player_in_whole INTEGER NOT NULL,
    moved_first INTEGER NOT NULL,
    UNIQUE (member, fingerprint)
) STRICT;
CREATE INDEX showings_by_whole ON showings (whole);

CREATE TABLE blunders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    review INTEGER NOT NULL REFERENCES showings ON DELETE CASCADE,
    member INTEGER NOT NULL,
    page INTEGER NOT NULL,
    stage TEXT NOT NULL,
    slip TEXT,
    loss REAL NOT NULL,
    due_at REAL,  -- It is null once the blunder has been put right, or a deeper look has cleared it.
    times_right INTEGER NOT NULL DEFAULT 0,
    graded TEXT  -- JSON: its puzzle, once it has been asked.
) STRICT;
CREATE INDEX blunders_by_member ON blunders (member, due_at);
CREATE INDEX blunders_by_review ON blunders (review);

ALTER TABLE puzzles ADD COLUMN blunder INTEGER REFERENCES blunders ON DELETE SET NULL;
CREATE INDEX puzzles_by_blunder ON puzzles (blunder) WHERE blunder IS NOT NULL;

-- Matches that are reviewed together.
CREATE TABLE batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- It is in buttons, so it is never used again.
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    member INTEGER NOT NULL,
    reviews TEXT NOT NULL,  -- JSON: their IDs.
    faults TEXT NOT NULL,  -- JSON: a name and a sentence for each file that was left out.
    added_at REAL NOT NULL
) STRICT;

-- A vote on a match's error says at its close what was played, and names a member who put their own error to it.
ALTER TABLE puzzles ADD COLUMN played TEXT;
CREATE TABLE own_errors (
    puzzle INTEGER PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    server INTEGER NOT NULL,
    member INTEGER NOT NULL
) STRICT;
