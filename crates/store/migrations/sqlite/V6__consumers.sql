-- The feed by game. It is filled in batches, up to the cursor `feed-index`: an index on log_feed
-- would cost every commit a page for each of its games.
CREATE TABLE log_feed_by_game (
    game TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;
INSERT INTO log_cursors VALUES ('feed-index', 0);

CREATE TABLE log_webhooks (
    id TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    -- Signing needs the secret itself, so this is no digest.
    secret BLOB NOT NULL,
    -- JSON arrays; NULL for all.
    kinds TEXT,
    types TEXT,
    -- All that it wants up to here has been delivered.
    position INTEGER NOT NULL,
    last_error TEXT,
    created_at INTEGER NOT NULL
) STRICT;
