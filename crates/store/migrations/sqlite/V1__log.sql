-- The log. Its tables are Skald's own and may change; see the Postgres twin for what each holds.

CREATE TABLE log_head (position INTEGER NOT NULL) STRICT;
INSERT INTO log_head VALUES (0);

CREATE TABLE log_games (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT,
    chain INTEGER NOT NULL UNIQUE,
    seq INTEGER NOT NULL,
    version INTEGER NOT NULL,
    epoch INTEGER NOT NULL,
    secret BLOB NOT NULL,
    asleep INTEGER NOT NULL,
    deadline INTEGER,
    create_key TEXT UNIQUE,
    erased INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX log_games_by_kind ON log_games (kind, id);
CREATE INDEX log_games_by_deadline ON log_games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX log_games_being_erased ON log_games (id) WHERE erased = 1;

CREATE TABLE log_records (
    chain INTEGER NOT NULL,
    version INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    events INTEGER NOT NULL,
    once BLOB,
    body TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX log_records_in_order ON log_records (chain, version, seq);
CREATE UNIQUE INDEX log_records_by_key ON log_records (chain, once) WHERE once IS NOT NULL;

CREATE TABLE log_loose_chains (chain INTEGER PRIMARY KEY, expires INTEGER NOT NULL) STRICT;

CREATE TABLE log_feed (
    position INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    version INTEGER NOT NULL,
    events INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    traceparent TEXT
) STRICT;

CREATE TABLE log_snapshots (
    chain INTEGER NOT NULL,
    shape INTEGER NOT NULL,
    version INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    hash BLOB NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (chain, shape, version, seq)
) STRICT;

CREATE TABLE log_tokens (
    digest BLOB PRIMARY KEY,
    game TEXT NOT NULL,
    id TEXT NOT NULL,
    role TEXT NOT NULL,
    actor TEXT,
    UNIQUE (game, id)
) STRICT;

CREATE TABLE log_cursors (name TEXT PRIMARY KEY, position INTEGER NOT NULL) STRICT;
INSERT INTO log_cursors VALUES ('projections', 0), ('relay', 0);
