-- A member's name in a server, as it was when they last answered there.
CREATE TABLE member_names (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (member, server)
) STRICT, WITHOUT ROWID;

-- Whether a position was put to the vote under a spoiler.
ALTER TABLE puzzles ADD COLUMN spoilered INTEGER NOT NULL DEFAULT 0;
