SELECT f.position - f.version + r.version, f.game, g.kind, f.imported, r.version, r.body, f.traceparent
FROM log_feed f
CROSS JOIN log_games g ON g.id = f.game
CROSS JOIN log_records r ON r.chain = g.chain
    AND r.version > f.version - min(f.events, f.position - $1) AND r.version <= f.version
WHERE f.position > $1 AND f.position <= $2 AND r.events > 0
ORDER BY f.position, r.version
LIMIT $3
