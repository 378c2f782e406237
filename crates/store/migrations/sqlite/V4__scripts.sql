-- Every script that was ever installed, by the SHA-256 of its source. Games pin them, so none is deleted.
CREATE TABLE log_scripts (
    hash TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    file TEXT NOT NULL,
    source TEXT NOT NULL
) STRICT;
