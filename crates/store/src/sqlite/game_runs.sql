SELECT position, version, events, bytes, imported, traceparent
FROM log_feed
WHERE position IN (
    SELECT position FROM log_feed_by_game
    WHERE game = $1 AND position > $2 AND position <= $3
    ORDER BY position
    LIMIT $4
)
ORDER BY position
