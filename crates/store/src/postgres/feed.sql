SELECT f.position - f.version + r.version, f.game, g.kind, f.imported, r.version, r.body, f.traceparent
FROM log_feed f
CROSS JOIN LATERAL (SELECT kind, chain FROM log_games WHERE id = f.game LIMIT 1) g
CROSS JOIN LATERAL (
    SELECT version, body FROM log_records
    WHERE chain = g.chain AND events > 0
        AND version > f.version - least(f.events, f.position - $1) AND version <= f.version
    ORDER BY version LIMIT $3
) r
WHERE f.position > $1 AND f.position <= $2
ORDER BY f.position, r.version
LIMIT $3
