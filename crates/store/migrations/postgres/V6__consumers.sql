-- The feed by game. It is filled in batches, up to the cursor `feed-index`: an index on log_feed
-- would cost every commit a page for each of its games.
CREATE TABLE log_feed_by_game (
    game TEXT COLLATE "C" NOT NULL,
    position BIGINT NOT NULL,
    PRIMARY KEY (game, position)
);
INSERT INTO log_cursors VALUES ('feed-index', 0);

CREATE TABLE log_webhooks (
    id TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    -- Signing needs the secret itself, so this is no digest.
    secret BYTEA NOT NULL,
    -- JSON arrays; NULL for all.
    kinds TEXT,
    types TEXT,
    -- All that it wants up to here has been delivered.
    position BIGINT NOT NULL,
    last_error TEXT,
    created_at BIGINT NOT NULL
);
