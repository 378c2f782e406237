-- The log. Its tables are Skald's own and may change.

-- The last position given out. Every writer of events holds this row until it commits, so
-- positions become visible in order and leave no gaps.
CREATE TABLE log_head (position BIGINT NOT NULL) WITH (fillfactor = 10);
INSERT INTO log_head VALUES (0);

-- Where each game's chain ends. An append is checked against this row and nothing else.
CREATE TABLE log_games (
    id TEXT COLLATE "C" PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT,
    -- Records hang from this number, not from the id, so that a long history can be put in
    -- place, or taken away, by changing one row.
    chain BIGINT NOT NULL UNIQUE,
    seq BIGINT NOT NULL,
    version BIGINT NOT NULL,
    -- Raised when a token is revoked, so that a node that has it cached cannot append with it.
    epoch BIGINT NOT NULL,
    secret BYTEA NOT NULL,
    asleep BIGINT NOT NULL,
    -- When the game must next be ticked, in milliseconds since 1970.
    deadline BIGINT,
    create_key TEXT UNIQUE,
    -- 0 for a game; 1 for what is left of an erased one; 2 once it is gone from NATS too.
    erased BIGINT NOT NULL DEFAULT 0
) WITH (fillfactor = 70);
CREATE INDEX log_games_by_kind ON log_games (kind, id);
CREATE INDEX log_games_by_deadline ON log_games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX log_games_being_erased ON log_games (id) WHERE erased = 1;

CREATE TABLE log_records (
    chain BIGINT NOT NULL,
    -- The game's version after the record. It never falls, so one index orders by it and by seq.
    version BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    events BIGINT NOT NULL,
    -- A digest of the token's id and the idempotency key.
    once BYTEA,
    -- The canonical text. Not jsonb, which would reorder it.
    body TEXT NOT NULL,
    PRIMARY KEY (chain, version, seq)
);
CREATE UNIQUE INDEX log_records_by_key ON log_records (chain, once) WHERE once IS NOT NULL;

-- Chains that no game has: one being staged, until `expires`, or one being deleted, with 0.
CREATE TABLE log_loose_chains (chain BIGINT PRIMARY KEY, expires BIGINT NOT NULL);

-- The order of all events. A row is a run of one game's events, ending at `position` and `version`.
CREATE TABLE log_feed (
    position BIGINT PRIMARY KEY,
    game TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    events BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    imported BIGINT NOT NULL,
    -- Of the request that caused the run. It is no part of any record.
    traceparent TEXT
);

-- A cache: any row may be deleted.
CREATE TABLE log_snapshots (
    chain BIGINT NOT NULL,
    shape BIGINT NOT NULL,
    version BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    hash BYTEA NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (chain, shape, version, seq)
);

CREATE TABLE log_tokens (
    digest BYTEA PRIMARY KEY,
    game TEXT COLLATE "C" NOT NULL,
    id TEXT NOT NULL,
    role TEXT NOT NULL,
    actor TEXT,
    UNIQUE (game, id)
);

-- How far each reader of the feed has come.
CREATE TABLE log_cursors (name TEXT PRIMARY KEY, position BIGINT NOT NULL);
INSERT INTO log_cursors VALUES ('projections', 0), ('relay', 0);

-- Appends to many games in one round trip. The `a_` arrays have an item for each append, the `r_`
-- arrays one for each record. Gives the new head, and the numbers of the appends that passed
-- their check. The planner is pinned to indexes: a plan made while the tables were small is kept.
CREATE FUNCTION log_append(
    a_chain BIGINT[], a_epoch BIGINT[], a_after BIGINT[], a_seq BIGINT[], a_version BIGINT[],
    a_deadline BIGINT[], a_events BIGINT[], a_bytes BIGINT[], a_once BYTEA[], a_trace TEXT[],
    r_append BIGINT[], r_version BIGINT[], r_seq BIGINT[], r_events BIGINT[], r_once BYTEA[],
    r_body TEXT[],
    OUT head BIGINT, OUT taken BIGINT[]
) LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off
SET enable_mergejoin = off
SET jit = off
AS $$
DECLARE
    added BIGINT;
BEGIN
    -- A statement of its own, so that the next one sees all that the lock's last holder wrote.
    SELECT h.position INTO head FROM log_head h FOR UPDATE;

    WITH moved AS (
        UPDATE log_games g
        SET seq = a.seq, version = a.version, deadline = a.deadline, asleep = 0
        FROM unnest(a_chain, a_epoch, a_after, a_seq, a_version, a_deadline, a_events, a_bytes, a_once, a_trace)
            WITH ORDINALITY AS a (chain, epoch, after, seq, version, deadline, events, bytes, once, trace, n)
        WHERE g.chain = a.chain AND g.seq = a.after AND g.epoch = a.epoch
            AND (a.once IS NULL OR (
                SELECT r.seq FROM log_records r WHERE r.chain = a.chain AND r.once = a.once
            ) IS NULL)
        RETURNING a.n, g.id, g.chain, a.version, a.events, a.bytes, a.trace
    ), recorded AS (
        INSERT INTO log_records (chain, version, seq, events, once, body)
        SELECT m.chain, r.version, r.seq, r.events, r.once, r.body
        FROM unnest(r_append, r_version, r_seq, r_events, r_once, r_body)
            AS r (n, version, seq, events, once, body)
        JOIN moved m USING (n)
    ), fed AS (
        INSERT INTO log_feed (position, game, version, events, bytes, imported, traceparent)
        SELECT head + sum(m.events) OVER (ORDER BY m.n), m.id, m.version, m.events, m.bytes, 0, m.trace
        FROM moved m WHERE m.events > 0
    )
    SELECT coalesce(array_agg(m.n), '{}'), coalesce(sum(m.events), 0) INTO taken, added FROM moved m;

    IF added > 0 THEN
        head := head + added;
        UPDATE log_head SET position = head;
    END IF;
END
$$;

-- Wakes the nodes that follow the log. They also poll, in case this is lost.
CREATE FUNCTION log_announce() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('skald_head', NEW.position::text);
    RETURN NULL;
END
$$;
CREATE TRIGGER log_announce AFTER UPDATE ON log_head FOR EACH ROW EXECUTE FUNCTION log_announce();
