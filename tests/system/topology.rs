//! What deploy/compose.yaml describes, as plain processes behind its own nginx.conf.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use skald_testkit::{
    ADMIN_KEY, Client, GameClient, Nats, Port, Postgres, Program, Server, TEST_TIMEOUT, eventually,
};

use crate::fixtures::games::{grant, household, mira, versions};
use crate::fixtures::jetstream::messages;
use crate::fixtures::log_files::export;
use crate::fixtures::servers::skald;

struct Topology {
    proxy: Program,
    address: String,
    nodes: [Server; 2],
    nats: Nats,
    _held: (Port, tempfile::TempDir),
}

fn address(node: &Server) -> String {
    node.url().replace("http://", "")
}

impl Topology {
    fn start() -> Self {
        let (database, nats) = (Postgres::shared_database(), Nats::start());
        let node = skald().on_postgres(&database).flag("--nats", nats.url());
        let nodes = [(); 2].map(|()| node.clone().serve());
        let (port, folder) = (Port::reserve(), tempfile::tempdir().unwrap());
        let listen = format!("127.0.0.1:{}", port.number());
        let mut config = include_str!("../../deploy/nginx.conf").to_owned();
        for (shipped, here) in [
            ("/tmp/", format!("{}/", folder.path().display())),
            ("listen 8080", format!("listen {listen}")),
            ("skald-1:7777", address(&nodes[0])),
            ("skald-2:7777", address(&nodes[1])),
        ] {
            assert!(config.contains(shipped), "{shipped}");
            config = config.replace(shipped, &here);
        }
        let file = folder.path().join("nginx.conf");
        fs::write(&file, config).unwrap();
        let flags = ["-e", "stderr", "-g", "daemon off;", "-c", file.to_str().unwrap()];
        let proxy = Program::start("nginx", &flags);
        eventually("nginx to listen", || {
            assert_eq!(proxy.output(), "");
            TcpStream::connect(&listen).ok()
        });
        Self { proxy, address: listen, nodes, nats, _held: (port, folder) }
    }

    fn admin(&self) -> Client {
        Client::new(&format!("http://{}", self.address)).with_token(ADMIN_KEY)
    }

    /// A new household, reached through the proxy.
    fn household(&self) -> GameClient {
        self.admin().for_game(&household(&self.nodes[0]).game)
    }

    /// The nodes that nginx sent a game's requests to, once it has logged `count` of them.
    fn nodes_of(&self, seat: &GameClient, count: usize) -> BTreeSet<String> {
        eventually("nginx to log the requests", || {
            let log = self.proxy.stdout();
            let lines = log.lines().filter(|line| line.contains(&seat.game));
            let lines: Vec<Value> = lines.filter_map(|line| line.parse().ok()).collect();
            let nodes = lines.iter().map(|line| line["node"].as_str().unwrap().to_owned());
            (lines.len() >= count).then(|| nodes.collect())
        })
    }
}

#[test]
fn each_game_stays_on_one_node_and_both_nodes_get_games() {
    let topology = Topology::start();
    let mut used = BTreeSet::new();
    eventually("a game on each node", || {
        let home = topology.household();
        for _ in 0..3 {
            home.ok(grant());
            home.get("").ok();
            home.get("/events").ok();
        }
        let nodes = topology.nodes_of(&home, 9);
        assert_eq!(nodes.len(), 1, "{nodes:?}");
        used.extend(nodes);
        (used.len() == 2).then_some(())
    });
}

#[test]
fn streams_and_uploads_pass_the_proxy_unbuffered() {
    let topology = Topology::start();
    let home = topology.household();
    let (stream, mut socket) = (home.follow(2), home.socket("?after=2"));
    assert_eq!(socket.ask(json!({"ref": 1, "command": grant()}))["version"], 3);
    assert_eq!(versions(socket.events(1)), [3]);
    assert_eq!(versions(stream.take(1)), [3]);

    let import = topology.admin().request("POST", "/v1/logs");
    import.body("application/x-ndjson", export(&home)).send().expect(200);
    let padded = format!("{}{}", " ".repeat(3 << 20), json!({"kind": "chores"}));
    topology.admin().request("POST", "/v1/games").raw_json(padded).send().expect(201);

    // Skald can only answer an upload that has hardly begun if nginx does not wait for its end.
    let mut upload = TcpStream::connect(&topology.address).unwrap();
    upload.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
    let head = "POST /v1/logs HTTP/1.1\r\nHost: skald\r\nContent-Length: 900000000\r\n\r\n{";
    upload.write_all(head.as_bytes()).unwrap();
    let status = BufReader::new(upload).lines().next().unwrap().unwrap();
    assert_eq!(status, "HTTP/1.1 401 Unauthorized");
}

#[test]
fn play_goes_on_when_a_games_node_dies_and_the_proxy_logs_no_query() {
    let mut topology = Topology::start();
    let home = topology.household();
    home.ok(grant());
    let used = topology.nodes_of(&home, 1);
    topology.nodes.iter_mut().find(|node| used.contains(&address(node))).unwrap().kill();

    let resumed = home.request("GET", &format!("/events?after=3&token={ADMIN_KEY}"));
    home.get("/events?after=3").ok();
    let stream = resumed.event_stream().unwrap();
    eventually("a command to be answered", || {
        (home.command(&grant()).key("after").try_send().ok()?.status == 200).then_some(())
    });
    assert_eq!(versions(stream.take(1)), [4]);
    assert_eq!(mira(&home)["ap"], 2);
    assert_eq!(messages(&topology.nats, 4).len(), 4);

    topology.nodes_of(&home, 5);
    let log = topology.proxy.output();
    assert!(!log.contains(ADMIN_KEY) && !log.contains("after="), "{log}");
}
