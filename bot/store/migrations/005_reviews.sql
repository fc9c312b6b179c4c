-- A match that a member has posted or asked about. It goes after 30 days.
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- It is in buttons, so it is never used again.
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    member INTEGER NOT NULL,
    spoilered INTEGER NOT NULL,
    digest BLOB NOT NULL,  -- The same for the same match, so that it is analysed once.
    added_at REAL NOT NULL,
    match TEXT NOT NULL,  -- JSON: its names and turns.
    review TEXT  -- JSON, once it has been analysed.
) STRICT;
CREATE INDEX reviews_by_member ON reviews (member, server);
CREATE INDEX reviews_by_digest ON reviews (digest);
CREATE INDEX reviews_by_age ON reviews (added_at);

-- A message that is waiting to become a review's summary. It is how a review resumes after a restart.
CREATE TABLE review_requests (
    message INTEGER PRIMARY KEY,
    review INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    parent INTEGER,
    member INTEGER NOT NULL,
    private INTEGER NOT NULL,
    restarts INTEGER NOT NULL DEFAULT 0
) STRICT;
