SELECT i.position, f.version, f.events, f.bytes, f.imported, f.traceparent
FROM log_feed_by_game i
CROSS JOIN LATERAL (SELECT * FROM log_feed WHERE position = i.position LIMIT 1) f
WHERE i.game = $1 AND i.position > $2 AND i.position <= $3
ORDER BY i.position
LIMIT $4
