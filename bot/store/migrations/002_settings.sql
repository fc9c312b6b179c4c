-- A null inherits: a thread from its channel, a channel from its server, a server from the defaults.
CREATE TABLE place_settings (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,  -- 0 is the whole server.
    replies TEXT,
    live_match INTEGER,
    theme TEXT,
    home TEXT,
    PRIMARY KEY (server, channel)
) STRICT, WITHOUT ROWID;

CREATE TABLE member_settings (
    member INTEGER PRIMARY KEY,
    theme TEXT,
    home TEXT
) STRICT;
