-- The projections; see the Postgres twin. Times are RFC 3339 text, and JSON is text.

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT,
    version INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    updated_at TEXT NOT NULL
) STRICT;

CREATE TABLE fights (
    game TEXT NOT NULL,
    fight TEXT NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    started_at TEXT NOT NULL,
    ended_at TEXT,
    state TEXT NOT NULL,
    PRIMARY KEY (game, fight)
) STRICT;
CREATE INDEX fights_in_order ON fights (game, started_at, fight);
CREATE INDEX fights_by_status ON fights (status, game, started_at, fight);

CREATE TABLE difficulty (
    game TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    edition TEXT NOT NULL,
    tier TEXT,
    net_xp INTEGER NOT NULL,
    breakdown TEXT NOT NULL
) STRICT;

-- Where a rebuild works until it is done. These are Skald's own.
CREATE TABLE rebuild_games (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT,
    version INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    updated_at TEXT NOT NULL
) STRICT;

CREATE TABLE rebuild_fights (
    game TEXT NOT NULL,
    fight TEXT NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    started_at TEXT NOT NULL,
    ended_at TEXT,
    state TEXT NOT NULL,
    PRIMARY KEY (game, fight)
) STRICT;

CREATE TABLE rebuild_difficulty (
    game TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    edition TEXT NOT NULL,
    tier TEXT,
    net_xp INTEGER NOT NULL,
    breakdown TEXT NOT NULL
) STRICT;

INSERT INTO log_cursors VALUES ('rebuild', 0);
