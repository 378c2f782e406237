//! What nodes tell each other of who has a stream open.

use skald_core::{GameId, Id, Millis};

use super::now_ms;
use crate::sql::Statement;
use crate::{Result, Store, cells};

impl Store {
    /// Says who is now present on `node` in each of the `changed` games, and that all that the node
    /// has said holds for so long.
    pub async fn announce_presence(
        &self,
        node: &Id,
        changed: Vec<(GameId, Vec<Id>)>,
        lasts: Millis,
    ) -> Result<()> {
        let alive = Statement::new(
            "INSERT INTO log_nodes (id, expires_at) VALUES ($1, $2)
             ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at",
            cells![node.clone(), now_ms() + lasts.get()],
        );
        let changes = changed.into_iter().map(|(game, actors)| match actors.is_empty() {
            true => Statement::new(
                "DELETE FROM log_presence WHERE game = $1 AND node = $2",
                cells![game, node.clone()],
            ),
            false => Statement::new(
                "INSERT INTO log_presence (game, node, actors) VALUES ($1, $2, $3)
                 ON CONFLICT (game, node) DO UPDATE SET actors = excluded.actors",
                cells![game, node.clone(), Vec::from_iter(actors.iter().map(Id::as_str)).join(",")],
            ),
        });
        self.transact([alive].into_iter().chain(changes).collect()).await.map(drop)
    }

    /// Who is present in these games on the live nodes other than `node`.
    pub async fn present_elsewhere(
        &self,
        node: &Id,
        games: &[GameId],
    ) -> Result<Vec<(GameId, Id)>> {
        // Every query has the same number of parameters, so that one prepared statement serves.
        const AT_ONCE: usize = 100;
        let list = Vec::from_iter((0..AT_ONCE).map(|n| format!("${}", n + 3))).join(", ");
        let sql = format!(
            "SELECT p.game, p.actors FROM log_presence p JOIN log_nodes n ON n.id = p.node
             WHERE n.id <> $1 AND n.expires_at > $2 AND p.game IN ({list})"
        );
        let mut present = Vec::new();
        for chunk in games.chunks(AT_ONCE) {
            let mut cells = cells![node.clone(), now_ms()];
            cells.extend((0..AT_ONCE).map(|n| chunk.get(n).copied().into()));
            for mut row in self.query(sql.clone(), cells).await? {
                let (game, actors): (GameId, String) = (row.take()?, row.take()?);
                present.extend(
                    actors.split(',').filter_map(|actor| Some((game, actor.parse().ok()?))),
                );
            }
        }
        Ok(present)
    }
}
