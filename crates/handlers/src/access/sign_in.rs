//! Checks JWTs against the keys of the game's own sign-in.

use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use hashlink::LruCache;
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::jwk::{AlgorithmParameters, EllipticCurve, Jwk, PublicKeyUse};
use jsonwebtoken::{Algorithm, DecodingKey, Header, Validation};
use serde::Deserialize;
use serde_json::{Value, json};
use skald_core::{Code, Hash, Problem, Timestamp, User, printable};
use skald_store::wall_clock;

use super::Caller;
use super::caller::{Credential, SignedIn};
use super::limits::RateLimits;
use crate::lock;

const ALGORITHMS: [Algorithm; 3] = [Algorithm::RS256, Algorithm::ES256, Algorithm::EdDSA];
const MAX_JWT_BYTES: usize = 16 * 1024;
const CACHED_JWTS: usize = 32_768;
/// Keys that are older than this are fetched again, so that one which was withdrawn stops working.
const MAX_AGE: Duration = Duration::from_secs(60);
/// The least time between two fetches that an unknown `kid` causes.
const COOL_DOWN: Duration = Duration::from_secs(5);
/// How far the provider's clock may be ahead, for `nbf`. An `exp` is exact.
const LEEWAY_S: u64 = 30;

/// Gets the text of a JSON Web Key Set, within a few seconds, or says why not.
pub type FetchKeys = Box<dyn Fn() -> BoxFuture<'static, Result<Vec<u8>, String>> + Send + Sync>;

/// An OpenID provider.
pub struct SignIn {
    /// The `iss` of its JWTs.
    pub issuer: String,
    /// Their `aud`, or one of those.
    pub audience: String,
    /// Where its keys are.
    pub fetch: FetchKeys,
}

impl SignIn {
    /// Says what is wrong with `text`, unless it is a key set with a key that can be used.
    pub fn check_keys(text: &[u8]) -> Result<(), String> {
        KeySet::parse(text).map(drop)
    }
}

struct KeySet {
    digest: Hash,
    keys: Vec<(Option<String>, Algorithm, DecodingKey)>,
}

impl KeySet {
    fn parse(text: &[u8]) -> Result<Self, String> {
        let set = skald_core::input::json(text).map_err(|problem| problem.detail)?;
        // A provider may list keys for other uses, in forms that are not known here.
        let keys =
            Vec::from_iter(set["keys"].as_array().into_iter().flatten().filter_map(signing_key));
        match keys.is_empty() {
            true => Err("its `keys` hold none for RS256, ES256 or EdDSA".into()),
            false => Ok(Self { digest: Hash::of(text), keys }),
        }
    }

    /// A key's own type decides its algorithm. What a JWT says of itself only picks among those.
    fn candidates<'a>(&'a self, header: &'a Header) -> impl Iterator<Item = &'a DecodingKey> {
        let fits = |(id, algorithm, _): &&(Option<String>, Algorithm, _)| {
            *algorithm == header.alg && (header.kid.is_none() || id.is_none() || *id == header.kid)
        };
        self.keys.iter().filter(fits).map(|(.., key)| key)
    }
}

fn signing_key(listed: &Value) -> Option<(Option<String>, Algorithm, DecodingKey)> {
    let jwk = Jwk::deserialize(listed).ok()?;
    let algorithm = match &jwk.algorithm {
        AlgorithmParameters::RSA(_) => Algorithm::RS256,
        AlgorithmParameters::EllipticCurve(key) if key.curve == EllipticCurve::P256 => {
            Algorithm::ES256
        }
        AlgorithmParameters::OctetKeyPair(key) if key.curve == EllipticCurve::Ed25519 => {
            Algorithm::EdDSA
        }
        _ => return None,
    };
    let signs =
        jwk.common.public_key_use.as_ref().is_none_or(|used| *used == PublicKeyUse::Signature);
    let key = DecodingKey::from_jwk(&jwk).ok()?;
    (signs && listed.get("alg").is_none_or(|named| *named == json!(algorithm))).then_some((
        jwk.common.key_id,
        algorithm,
        key,
    ))
}

pub(crate) struct Provider {
    sign_in: SignIn,
    rate_limit: Option<NonZeroU32>,
    state: Mutex<State>,
    fetching: tokio::sync::Mutex<()>,
}

struct State {
    keys: Option<Arc<KeySet>>,
    /// When a fetch last began, and when one last ended that an unknown `kid` caused.
    fetched: Option<Instant>,
    missed: Option<Instant>,
    /// The JWTs that `keys` have verified, by their digests.
    verified: LruCache<Hash, Arc<SignedIn>>,
}

fn refused(why: &str) -> Problem {
    Problem::new(Code::Unauthorized, format!("The JWT is not taken: {why}."))
}

impl Provider {
    pub(super) fn new(sign_in: SignIn, rate_limit: Option<NonZeroU32>) -> Arc<Self> {
        let state = Mutex::new(State {
            keys: None,
            fetched: None,
            missed: None,
            verified: LruCache::new(CACHED_JWTS),
        });
        Arc::new(Self { sign_in, rate_limit, state, fetching: tokio::sync::Mutex::default() })
    }

    /// The user whom `jwt` names.
    pub(super) async fn verify(
        self: &Arc<Self>,
        jwt: &str,
        digest: Hash,
    ) -> Result<Caller, Problem> {
        let signed_in = match self.cached(digest) {
            Some(signed_in) => signed_in,
            None => {
                let header =
                    jsonwebtoken::decode_header(jwt).ok().filter(|_| jwt.len() <= MAX_JWT_BYTES);
                let header = header.filter(|header| ALGORITHMS.contains(&header.alg));
                let header = header
                    .ok_or_else(|| refused("it must be signed with RS256, ES256 or EdDSA"))?;
                let keys = self.keys_for(&header).await?;
                let signed_in = Arc::new(self.decode(jwt, &header, &keys)?);
                let mut state = lock(&self.state);
                if state.keys.as_ref().is_some_and(|now| now.digest == keys.digest) {
                    state.verified.insert(digest, Arc::clone(&signed_in));
                }
                signed_in
            }
        };
        match signed_in.expires_at > wall_clock() {
            true => Ok(Caller { signed_in: Some(signed_in), ..Caller::with(Credential::User) }),
            false => Err(refused("it has expired")),
        }
    }

    /// Old keys go on serving while new ones are fetched, and for as long as the provider is down.
    fn cached(self: &Arc<Self>, digest: Hash) -> Option<Arc<SignedIn>> {
        let mut state = lock(&self.state);
        if state.fetched.is_some_and(|at| at.elapsed() > MAX_AGE) {
            state.fetched = Some(Instant::now());
            let provider = Arc::clone(self);
            tokio::spawn(async move {
                let _alone = provider.fetching.lock().await;
                provider.fetch().await;
            });
        }
        state.verified.get(&digest).cloned()
    }

    async fn keys_for(self: &Arc<Self>, header: &Header) -> Result<Arc<KeySet>, Problem> {
        let known = || lock(&self.state).keys.clone();
        if let Some(keys) = known().filter(|keys| keys.candidates(header).next().is_some()) {
            return Ok(keys);
        }
        // A task of its own, so that a caller who leaves cannot cut the cool-down short.
        let _ = tokio::spawn(Arc::clone(self).fetch_unless_lately()).await;
        known().ok_or_else(|| {
            Problem::new(
                Code::Unavailable,
                "The sign-in provider's keys cannot be fetched just now.",
            )
        })
    }

    async fn fetch_unless_lately(self: Arc<Self>) {
        let asked = Instant::now();
        let _alone = self.fetching.lock().await;
        let is_due = {
            let state = lock(&self.state);
            state.missed.is_none_or(|at| at.elapsed() > COOL_DOWN)
                && state.fetched.is_none_or(|at| at < asked)
        };
        if is_due {
            let was_first = lock(&self.state).keys.is_none();
            // The first keys are no miss, so a rotation right after them is picked up at once.
            if !(self.fetch().await && was_first) {
                lock(&self.state).missed = Some(Instant::now());
            }
        }
    }

    async fn fetch(&self) -> bool {
        lock(&self.state).fetched = Some(Instant::now());
        let fetched = (self.sign_in.fetch)().await.and_then(|text| KeySet::parse(&text));
        let mut state = lock(&self.state);
        state.fetched = Some(Instant::now());
        match fetched {
            Ok(keys) if state.keys.as_ref().is_some_and(|old| old.digest == keys.digest) => {}
            Ok(keys) => {
                state.verified.clear();
                state.keys = Some(Arc::new(keys));
            }
            Err(cause) => {
                tracing::warn!(cause = %printable(&cause), "the sign-in provider's keys cannot be fetched");
                return false;
            }
        }
        true
    }

    fn decode(&self, jwt: &str, header: &Header, keys: &KeySet) -> Result<SignedIn, Problem> {
        #[derive(Deserialize)]
        struct Claims {
            sub: User,
            exp: f64,
        }
        let mut validation = Validation::new(header.alg);
        validation.set_issuer(&[&self.sign_in.issuer]);
        validation.set_audience(&[&self.sign_in.audience]);
        validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        (validation.validate_nbf, validation.leeway) = (true, LEEWAY_S);
        let mut tries = keys
            .candidates(header)
            .map(|key| jsonwebtoken::decode::<Claims>(jwt, key, &validation));
        let signed = tries.find(|tried| {
            !tried.as_ref().is_err_and(|error| *error.kind() == ErrorKind::InvalidSignature)
        });
        let decoded = signed.ok_or_else(|| refused("none of the provider's keys has signed it"))?;
        let Claims { sub, exp } = decoded.map_err(|error| refused(in_words(error.kind())))?.claims;
        let expires_at = Timestamp::from_unix_ms((exp * 1000.0) as i64);
        Ok(SignedIn { user: sub, expires_at, limits: self.rate_limit.map(RateLimits::new) })
    }
}

/// No part of a JWT is repeated.
fn in_words(error: &ErrorKind) -> &'static str {
    match error {
        ErrorKind::ExpiredSignature => "it has expired",
        ErrorKind::ImmatureSignature => "its `nbf` is still to come",
        ErrorKind::InvalidIssuer => "it has another issuer",
        ErrorKind::InvalidAudience => "it is for another audience",
        _ => "it must be well formed, with `iss`, `aud`, `exp` and a `sub` of up to 255 characters",
    }
}
