-- Times are milliseconds since 1970. A token of the first release has none of these, and never expires.
ALTER TABLE log_tokens ADD COLUMN name TEXT;
ALTER TABLE log_tokens ADD COLUMN user_id TEXT;
ALTER TABLE log_tokens ADD COLUMN issued_by TEXT;
-- The nearest of its issuers that is not revoked, so that a cascade passes over those that are.
ALTER TABLE log_tokens ADD COLUMN parent TEXT;
ALTER TABLE log_tokens ADD COLUMN created_at INTEGER;
ALTER TABLE log_tokens ADD COLUMN expires_at INTEGER;
-- For a user's own seat: the digest of the code that gave it, and what makes its token again.
ALTER TABLE log_tokens ADD COLUMN invite BLOB;
ALTER TABLE log_tokens ADD COLUMN salt BLOB;
CREATE INDEX log_tokens_by_user ON log_tokens (user_id, game) WHERE user_id IS NOT NULL;
CREATE INDEX log_tokens_by_parent ON log_tokens (game, parent) WHERE parent IS NOT NULL;
CREATE INDEX log_tokens_by_expiry ON log_tokens (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE log_keys (
    digest BLOB PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    -- A JSON array.
    scopes TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER
) STRICT;

-- Raised whenever a key or a user's token comes or goes, so that nodes know to drop what they have cached.
CREATE TABLE log_access (epoch INTEGER NOT NULL) STRICT;
INSERT INTO log_access VALUES (0);

-- The epoch in which each game's users last changed, so that nodes keep the seats of other games.
CREATE TABLE log_seat_changes (game TEXT PRIMARY KEY, epoch INTEGER NOT NULL) STRICT;
CREATE INDEX log_seat_changes_by_epoch ON log_seat_changes (epoch);

CREATE TABLE log_invites (
    digest BLOB PRIMARY KEY,
    game TEXT NOT NULL,
    id TEXT NOT NULL,
    role TEXT NOT NULL,
    actor TEXT,
    uses INTEGER NOT NULL,
    uses_left INTEGER NOT NULL,
    issued_by TEXT,
    parent TEXT,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    -- That of the token that issued it, and so of those that it gives.
    tokens_expire_at INTEGER,
    UNIQUE (game, id)
) STRICT;
CREATE INDEX log_invites_by_expiry ON log_invites (expires_at);

-- The idempotency keys of requests that made a secret. With the signing key, `salt` makes it again.
CREATE TABLE log_repeats (
    once BLOB PRIMARY KEY,
    request BLOB NOT NULL,
    salt BLOB NOT NULL,
    user_id TEXT,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX log_repeats_by_user ON log_repeats (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX log_repeats_by_expiry ON log_repeats (expires_at);

-- The public games that have a free seat, and when somebody was last in each.
CREATE TABLE log_lobby (game TEXT PRIMARY KEY, kind TEXT NOT NULL, seen_at INTEGER NOT NULL) STRICT;
CREATE INDEX log_lobby_by_kind ON log_lobby (kind, seen_at);

-- Who has a stream open on which node. A node's rows count until it expires.
CREATE TABLE log_nodes (id TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) STRICT;
CREATE TABLE log_presence (
    game TEXT NOT NULL,
    node TEXT NOT NULL,
    -- With commas between.
    actors TEXT NOT NULL,
    PRIMARY KEY (game, node)
) STRICT;
