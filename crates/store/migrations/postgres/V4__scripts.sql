-- Every script that was ever installed, by the SHA-256 of its source. Games pin them, so none is deleted.
CREATE TABLE log_scripts (
    hash TEXT COLLATE "C" PRIMARY KEY,
    kind TEXT COLLATE "C" NOT NULL,
    file TEXT NOT NULL,
    source TEXT NOT NULL
);
