//! How the console's files are served. tests/console plays it in a browser.

use crate::fixtures::servers::skald;

#[test]
fn every_file_comes_with_its_type_a_strict_policy_and_a_tag() {
    let server = skald().serve();
    for (path, media) in [
        ("/", "text/html"),
        ("/console/skald-client/index.js", "text/javascript"),
        ("/console/styles/base.css", "text/css"),
        ("/console/art/logo.svg", "image/svg+xml"),
    ] {
        let file = server.guest().get(path);
        assert_eq!(file.status, 200);
        assert!(file.header("Content-Type").unwrap().starts_with(media));
        let policy = file.header("Content-Security-Policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
        let tag = file.header("ETag").unwrap();
        assert_eq!(
            server.guest().request("GET", path).header("If-None-Match", tag).send().status,
            304
        );
    }
}

#[test]
fn nothing_else_is_served_and_only_a_gateway_has_a_console() {
    let server = skald().serve();
    for path in [
        "/console/",
        "/console/lost.js",
        "/console/../Cargo.toml",
        "/console/../../../eslint.config.js",
    ] {
        server.guest().get(path).problem(404, "not_found");
    }
    skald().flag("--roles", "handlers").serve().guest().get("/").problem(404, "not_found");
}
