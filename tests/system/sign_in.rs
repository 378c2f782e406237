//! Which JWTs are taken, and how the provider's keys are fetched.

use data_encoding::BASE64URL_NOPAD;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::{Value, json};
use skald_testkit::{Answer, Server, eventually};

use crate::fixtures::credentials::token;
use crate::fixtures::games::household;
use crate::fixtures::provider::{Provider, SigningKey, claims, trusting};
use crate::fixtures::scripts::Scripts;
use crate::fixtures::servers::skald;

fn serving() -> (Provider, Server) {
    let provider = Provider::start();
    let server = provider.trusted_by(skald()).serve();
    (provider, server)
}

fn me(server: &Server, jwt: &str) -> Answer {
    server.guest().with_token(jwt).get("/v1/me")
}

fn good() -> Value {
    claims("auth0|ada", 3600)
}

#[test]
fn each_of_the_three_algorithms_signs_a_user_in() {
    let (provider, server) = serving();
    let keys = [("r", Algorithm::RS256), ("e", Algorithm::ES256), ("d", Algorithm::EdDSA)]
        .map(|(id, algorithm)| SigningKey::new(id, algorithm));
    provider.publish(&keys.each_ref());
    for key in keys {
        assert_eq!(me(&server, &key.sign(&good())).ok()["user"], "auth0|ada");
    }
    assert_eq!(provider.fetches(), 1);
}

#[test]
fn a_jwt_needs_the_issuer_the_audience_a_user_and_time_left() {
    let (provider, server) = serving();
    let with = |claim: &str, value: Value| {
        let mut claims = good();
        claims[claim] = value;
        claims.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        me(&server, &provider.key.sign(&claims))
    };
    with("aud", json!(["another-game", good()["aud"]])).ok();
    for (claim, value) in [
        ("aud", json!("another-game")),
        ("iss", json!("https://other.example")),
        ("exp", claims("", -1)["exp"].take()),
        ("nbf", claims("", 600)["exp"].take()),
        ("sub", json!("")),
        ("sub", json!(7)),
    ] {
        with(claim, value).problem(401, "unauthorized");
        assert_eq!(
            with(claim, Value::Null).status,
            if claim == "nbf" { 200 } else { 401 },
            "no {claim}"
        );
    }
}

#[test]
fn a_jwt_that_the_provider_did_not_sign_is_unauthorized() {
    let (provider, server) = serving();
    let encode = |part: Value| BASE64URL_NOPAD.encode(part.to_string().as_bytes());
    let unsigned =
        format!("{}.{}.", encode(json!({"alg": "none", "kid": "first"})), encode(good()));
    let signed = provider.key.sign(&good());
    let parts = Vec::from_iter(signed.split('.'));
    let edited = [parts[0], &encode(claims("auth0|bo", 3600)), parts[2]].join(".");
    let by_another = SigningKey::new("first", Algorithm::EdDSA).sign(&good());
    let public = provider.key.public();
    let raw = BASE64URL_NOPAD.decode(public["x"].as_str().unwrap().as_bytes()).unwrap();
    let by_public_key = [raw, public.to_string().into_bytes()].map(|secret| {
        let mut header = Header::new(Algorithm::HS256);
        header.kid = Some("first".into());
        jsonwebtoken::encode(&header, &good(), &EncodingKey::from_secret(&secret).unwrap()).unwrap()
    });
    me(&server, &signed).ok();
    for jwt in [unsigned, edited, by_another, "a.b.c".into()].into_iter().chain(by_public_key) {
        me(&server, &jwt).problem(401, "unauthorized");
    }
    me(&skald().serve(), &signed).problem(401, "unauthorized");
}

#[test]
fn a_rotated_key_is_picked_up_and_the_withdrawn_one_stops_working() {
    let (provider, server) = serving();
    let (old, next) = (provider.key.sign(&good()), SigningKey::new("next", Algorithm::EdDSA));
    me(&server, &old).ok();
    provider.publish(&[&next]);
    me(&server, &next.sign(&good())).ok();
    me(&server, &old).problem(401, "unauthorized");
}

#[test]
fn unknown_key_ids_do_not_each_cause_a_fetch() {
    let (provider, server) = serving();
    let (mut stranger, began) = (SigningKey::new("", Algorithm::EdDSA), std::time::Instant::now());
    for n in 0..40 {
        stranger.id = format!("unknown-{n}");
        me(&server, &stranger.sign(&good())).problem(401, "unauthorized");
    }
    assert!(provider.fetches() as u64 <= 2 + began.elapsed().as_secs() / 5);
}

#[test]
fn known_keys_serve_while_the_provider_is_down() {
    let (provider, server) = serving();
    provider.user(&server, "ada").get("/v1/me").ok();
    provider.go_down();
    me(&server, &SigningKey::new("next", Algorithm::EdDSA).sign(&good()))
        .problem(401, "unauthorized");
    assert_eq!(provider.user(&server, "bo").get("/v1/me").ok()["user"], "bo");
}

#[test]
fn a_server_starts_without_its_provider_and_signs_users_in_once_that_is_back() {
    let provider = Provider::start();
    provider.go_down();
    let server = provider.trusted_by(skald()).serve();
    let user = provider.user(&server, "ada");
    user.get("/v1/me").problem(503, "unavailable");
    assert_eq!(household(&server).gm().version(), 2);
    provider.publish(&[&provider.key]);
    eventually("the keys", || (user.get("/v1/me").status == 200).then_some(()));
}

#[test]
fn a_users_streams_close_when_the_jwt_expires() {
    let (provider, server) = serving();
    let home = household(&server);
    token(&home, json!({"role": "gm", "user": "ada"}));
    let user =
        server.guest().with_token(&provider.key.sign(&claims("ada", 4))).for_game(&home.game);
    let (mut stream, socket) = (user.follow(2), user.socket(""));
    assert_eq!(stream.next(), None);
    assert!(socket.closed().0.starts_with("unauthorized"));
    user.get("").problem(401, "unauthorized");
    provider.user(&server, "ada").for_game(&home.game).get("").ok();
}

#[test]
fn a_key_set_may_be_a_file_which_must_be_right_at_the_start() {
    let (folder, key) = (Scripts::new(), SigningKey::new("filed", Algorithm::EdDSA));
    let file =
        folder.save("keys.json", json!({"keys": [{"kty": "new"}, key.public()]}).to_string());
    me(&trusting(skald(), &file).serve(), &key.sign(&good())).ok();

    let empty = trusting(skald(), &folder.save("empty.json", r#"{"keys": []}"#));
    for wrong in [empty, trusting(skald(), &file).without_env("SKALD_JWT_AUDIENCE")] {
        assert_eq!(wrong.run(&["serve"]).code, Some(2));
    }
}
