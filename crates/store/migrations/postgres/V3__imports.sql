-- The game whose records a staged chain holds, so that erasing the game takes the chain too.
ALTER TABLE log_loose_chains ADD COLUMN game TEXT COLLATE "C";

-- The idempotency keys of a long imported history. They are written here in the order of their
-- digests, since in the order of their records each would land on another page of the index.
CREATE TABLE log_imported_keys (
    chain BIGINT NOT NULL,
    digest BYTEA NOT NULL,
    version BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    PRIMARY KEY (chain, digest)
);

-- A table with no key cannot be updated once a publication includes it.
ALTER TABLE log_head REPLICA IDENTITY FULL;
