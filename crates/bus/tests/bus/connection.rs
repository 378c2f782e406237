//! The URL.

use skald_bus::{Bus, Config};

#[tokio::test]
async fn a_bad_url_is_refused_without_its_password() {
    for url in [
        "",
        "nats://",
        "http://ada:hunter2@127.0.0.1",
        "ws://ada:hunter2@127.0.0.1",
        "nats://ada:hunter2@127.0.0.1:port",
        "hunter2://127.0.0.1",
    ] {
        let error = Bus::connect(Config { url: url.into(), ..Config::default() })
            .await
            .err()
            .expect(url)
            .to_string();
        assert!(error.contains("nats://HOST:4222") && !error.contains("hunter2"), "{error}");
    }
}
