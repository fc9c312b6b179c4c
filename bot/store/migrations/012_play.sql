-- Games that are played here.
CREATE TABLE game_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- It is in buttons, so it is never used again.
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    length INTEGER NOT NULL,
    start TEXT,  -- This is an XGID, or NULL for the usual start.
    strength TEXT NOT NULL,
    is_tutored INTEGER NOT NULL,
    is_cube_only INTEGER NOT NULL,
    seconds_to_vote REAL NOT NULL,
    fixture INTEGER,
    seed BLOB NOT NULL,
    acts TEXT NOT NULL DEFAULT '',  -- These are the codes of everything that has happened, with spaces between.
    facing TEXT,  -- This is the XGID of the decision that is waiting.
    to_act INTEGER,
    turn_began_at REAL NOT NULL,
    first_message INTEGER,
    message INTEGER,
    shown INTEGER NOT NULL DEFAULT -1,
    is_warned INTEGER NOT NULL DEFAULT 0,
    commentary TEXT NOT NULL DEFAULT '',
    ending TEXT,
    added_at REAL NOT NULL  -- This is the time of its latest change.
) STRICT;
CREATE INDEX running_tables ON game_tables (server) WHERE ending IS NULL;
CREATE INDEX tables_by_thread ON game_tables (first_message);
CREATE INDEX tables_by_fixture ON game_tables (fixture) WHERE fixture;

CREATE TABLE seats (
    game_table INTEGER NOT NULL REFERENCES game_tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    sitter TEXT NOT NULL,
    name TEXT NOT NULL,
    member INTEGER,
    bank REAL NOT NULL,
    player INTEGER,  -- This is the member's place in the club, which outlives their data.
    PRIMARY KEY (game_table, seat)
) STRICT;
CREATE INDEX seats_by_member ON seats (member);

CREATE TABLE ballots (
    game_table INTEGER NOT NULL REFERENCES game_tables ON DELETE CASCADE,
    step INTEGER NOT NULL,
    member INTEGER NOT NULL,
    name TEXT NOT NULL,
    act TEXT NOT NULL,
    cast_at REAL NOT NULL,
    loss REAL,
    PRIMARY KEY (game_table, step, member)
) STRICT;

-- One member's review names another member, who may later ask to be forgotten.
CREATE TABLE named_in_reviews (
    review INTEGER PRIMARY KEY REFERENCES reviews ON DELETE CASCADE,
    member INTEGER NOT NULL,
    seat INTEGER NOT NULL
) STRICT;

-- The club.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member INTEGER,  -- It is NULL once the member has been forgotten.
    name TEXT NOT NULL,
    shows_pr INTEGER NOT NULL DEFAULT 0,
    looking_until REAL NOT NULL DEFAULT 0,
    UNIQUE (server, member)
) STRICT;

CREATE TABLE results (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    winner INTEGER NOT NULL,
    loser INTEGER NOT NULL,
    length INTEGER NOT NULL,
    winners_points INTEGER NOT NULL,
    losers_points INTEGER NOT NULL,
    played_at REAL NOT NULL,
    state TEXT NOT NULL,
    reporter INTEGER,
    channel INTEGER,
    message INTEGER,
    shown TEXT,
    by_admin INTEGER NOT NULL,
    fixture INTEGER,
    fingerprint BLOB,
    review INTEGER,
    winners_seat INTEGER NOT NULL,
    winners_pr REAL,
    losers_pr REAL,
    replaces INTEGER,
    game_table INTEGER,
    reported_at REAL NOT NULL,
    id INTEGER PRIMARY KEY AUTOINCREMENT
) STRICT;
CREATE INDEX results_to_rate ON results (server, state, played_at, id, winner, loser, length);
CREATE INDEX results_by_winner ON results (winner, loser);
CREATE INDEX results_by_loser ON results (loser);
CREATE INDEX results_by_fixture ON results (fixture) WHERE fixture;
CREATE INDEX results_by_file ON results (server, fingerprint) WHERE fingerprint IS NOT NULL;

-- A player has asked for a confirmed file to join their record.
CREATE TABLE wanted_files (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    member INTEGER NOT NULL,
    PRIMARY KEY (result, member)
) STRICT;

CREATE TABLE competitions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    length INTEGER NOT NULL,
    days INTEGER NOT NULL,
    division_size INTEGER NOT NULL,
    season INTEGER NOT NULL,
    follows INTEGER UNIQUE,  -- This is the league's last season.
    deadline REAL NOT NULL,
    round INTEGER NOT NULL DEFAULT 0,
    is_over INTEGER NOT NULL DEFAULT 0,
    message INTEGER,
    announced TEXT NOT NULL DEFAULT '',
    reminded INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE entrants (
    competition INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE,
    seed INTEGER NOT NULL,
    player INTEGER NOT NULL,
    division INTEGER,
    has_withdrawn INTEGER NOT NULL,
    PRIMARY KEY (competition, player)
) STRICT;

CREATE TABLE fixtures (
    round INTEGER NOT NULL,
    division INTEGER NOT NULL,
    first INTEGER,
    second INTEGER,
    first_is_ready INTEGER NOT NULL,
    second_is_ready INTEGER NOT NULL,
    by_default TEXT,
    by_admin TEXT,
    pr_by_admin TEXT,
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    competition INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE
) STRICT;
CREATE INDEX fixtures_by_competition ON fixtures (competition);
