//! The process's metrics, in Prometheus's text format.

use std::time::Duration;

use metrics::{Gauge, describe_gauge, gauge};
use metrics_exporter_prometheus::{BuildError, Matcher, PrometheusBuilder, PrometheusHandle};
use tokio::time::{sleep, timeout};

use crate::Gateway;

pub(crate) const MEDIA: &str = "text/plain; version=0.0.4; charset=utf-8";
const SECONDS: [f64; 13] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];
const SIZES: [f64; 10] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 1024.0];
const UPKEEP: Duration = Duration::from_secs(1);
/// How long a scrape waits for the database.
const SCRAPE_TIMEOUT: Duration = Duration::from_secs(2);

/// What every part of this process counts.
#[derive(Clone, Debug)]
pub struct Metrics(PrometheusHandle);

impl Metrics {
    /// Starts counting, once in a process. What was made before this call is not counted.
    pub fn install() -> Result<Self, BuildError> {
        let handle = PrometheusBuilder::new()
            .set_buckets(&SIZES)?
            .set_buckets_for_metric(Matcher::Suffix("_seconds".into()), &SECONDS)?
            .install_recorder()?;
        describe_gauge!("skald_open_streams", "Open streams, by transport.");
        // Each series is there from the start, at 0.
        drop((OpenStream::sse(), OpenStream::websocket()));
        Ok(Self(handle))
    }

    /// Folds samples into their buckets for ever. With no scraper they would pile up.
    pub(crate) async fn keep_up(self) {
        loop {
            sleep(UPKEEP).await;
            self.0.run_upkeep();
        }
    }
}

/// Counts a stream for as long as it is kept.
pub(crate) struct OpenStream(Gauge);

impl OpenStream {
    pub(crate) fn sse() -> Self {
        Self::on("sse")
    }

    pub(crate) fn websocket() -> Self {
        Self::on("websocket")
    }

    fn on(transport: &'static str) -> Self {
        let open = gauge!("skald_open_streams", "transport" => transport);
        open.increment(1);
        Self(open)
    }
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        self.0.decrement(1);
    }
}

/// What has been counted, and what can be read now.
pub(crate) async fn scrape(gateway: &Gateway) -> String {
    let progress =
        timeout(SCRAPE_TIMEOUT, gateway.tables.progress()).await.ok().and_then(Result::ok);
    // A recorder for this scrape alone, so that a lag that cannot be read is absent, not stale.
    let now = PrometheusBuilder::new().build_recorder();
    metrics::with_local_recorder(&now, || {
        let set = |name: &'static str, help: &'static str, value: u64| {
            describe_gauge!(name, help);
            gauge!(name).set(value as f64);
        };
        set("skald_live_games", "Games in memory.", gateway.handlers.live_games() as u64);
        set("skald_database_up", "Whether the database answers.", progress.is_some().into());
        let Some(progress) = progress else { return };
        for reader in &progress.projections {
            let lag = progress.head.since(reader.position);
            // The tables share one cursor.
            match reader.name.as_str() {
                "relay" => set("skald_relay_lag_events", "Events not yet on NATS.", lag),
                _ => set("skald_projections_lag_events", "Events not yet in the tables.", lag),
            }
        }
    });
    gateway.metrics.0.render() + &now.handle().render()
}
