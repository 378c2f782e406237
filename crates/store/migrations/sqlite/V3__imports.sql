-- The game whose records a staged chain holds, so that erasing the game takes the chain too.
ALTER TABLE log_loose_chains ADD COLUMN game TEXT;

-- The idempotency keys of a long imported history. They are written here in the order of their
-- digests, since in the order of their records each would land on another page of the index.
CREATE TABLE log_imported_keys (
    chain INTEGER NOT NULL,
    digest BLOB NOT NULL,
    version INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (chain, digest)
) STRICT, WITHOUT ROWID;
