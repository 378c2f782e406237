-- The projections, which other services may read. All of their rows follow from the log.

CREATE TABLE games (
    id TEXT COLLATE "C" PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT,
    version BIGINT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL,
    updated_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE fights (
    game TEXT COLLATE "C" NOT NULL,
    fight TEXT COLLATE "C" NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    started_at TIMESTAMPTZ NOT NULL,
    ended_at TIMESTAMPTZ,
    state JSONB NOT NULL,
    PRIMARY KEY (game, fight)
);
CREATE INDEX fights_in_order ON fights (game, started_at, fight);
CREATE INDEX fights_by_status ON fights (status, game, started_at, fight);

CREATE TABLE difficulty (
    game TEXT COLLATE "C" PRIMARY KEY,
    version BIGINT NOT NULL,
    edition TEXT NOT NULL,
    tier TEXT,
    net_xp BIGINT NOT NULL,
    breakdown JSONB NOT NULL
);

-- Where a rebuild works until it is done. These are Skald's own.
CREATE TABLE rebuild_games (LIKE games, PRIMARY KEY (id));
CREATE TABLE rebuild_fights (LIKE fights, PRIMARY KEY (game, fight));
CREATE TABLE rebuild_difficulty (LIKE difficulty, PRIMARY KEY (game));
INSERT INTO log_cursors VALUES ('rebuild', 0);
