//! A connection's parameters, gathered as libpq does: from the URL, and then from the environment.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

/// Each parameter that has a variable, whether or not Skald can honour it. One that it cannot is
/// refused by name, since to ignore it could give less security than was asked for.
const VARIABLES: [(&str, &str); 29] = [
    ("application_name", "PGAPPNAME"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("dbname", "PGDATABASE"),
    ("gssencmode", "PGGSSENCMODE"),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS"),
    ("min_protocol_version", "PGMINPROTOCOLVERSION"),
    ("options", "PGOPTIONS"),
    ("passfile", "PGPASSFILE"),
    ("password", "PGPASSWORD"),
    ("port", "PGPORT"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("requiressl", "PGREQUIRESSL"),
    ("service", "PGSERVICE"),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("sslcert", "PGSSLCERT"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslkey", "PGSSLKEY"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("user", "PGUSER"),
];

/// The parameters by their keywords. It has no `Debug`, since one is the password.
pub(super) struct Parameters(BTreeMap<String, String>);

impl Parameters {
    pub(super) fn gather(
        url: &str,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, String> {
        let mut parameters = Self::of_url(url)?;
        for (keyword, name) in VARIABLES {
            if let Some(value) = variable(name).filter(|value| !value.is_empty()) {
                parameters.or_default(keyword, &value);
            }
        }
        Ok(parameters)
    }

    fn of_url(url: &str) -> Result<Self, String> {
        let rest =
            ["postgres://", "postgresql://"].iter().find_map(|scheme| url.strip_prefix(scheme));
        let rest = rest.ok_or(
            "it must look like postgres://USER:PASSWORD@HOST:5432/DATABASE?sslmode=...; \
             a string of keywords is not taken",
        )?;
        // The rest of such a password would be taken for the host, and shown in messages.
        if rest.matches('@').count() > 1 {
            return Err("write @ in a user name or password as %40".into());
        }
        let (login, rest) = rest.split_once('@').unwrap_or(("", rest));
        let (user, password) = login.split_once(':').unwrap_or((login, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (servers, database) = rest.split_once('/').unwrap_or((rest, ""));
        let (hosts, ports): (Vec<_>, Vec<_>) = servers.split(',').map(host_and_port).unzip();
        let (hosts, ports) = (hosts.join(","), ports.join(","));
        let ports = if ports.trim_matches(',').is_empty() { "" } else { &ports };
        let placed = [
            ("user", user),
            ("password", password),
            ("host", &hosts),
            ("port", ports),
            ("dbname", database),
        ];
        let named = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let mut parameters = BTreeMap::new();
        for (keyword, value) in
            placed.into_iter().chain(named).filter(|(_, value)| !value.is_empty())
        {
            let value = percent_decode_str(value).decode_utf8();
            parameters.insert(
                keyword.into(),
                value.map_err(|_| format!("its {keyword} is not UTF-8"))?.into(),
            );
        }
        Ok(Self(parameters))
    }

    pub(super) fn get(&self, keyword: &str) -> Option<&str> {
        self.0.get(keyword).map(String::as_str)
    }

    pub(super) fn take(&mut self, keyword: &str) -> Option<String> {
        self.0.remove(keyword)
    }

    pub(super) fn or_default(&mut self, keyword: &str, value: &str) {
        self.0.entry(keyword.into()).or_insert_with(|| value.into());
    }

    /// What is left, for the driver. Whatever that does not know is refused.
    pub(super) fn into_config(self) -> Result<tokio_postgres::Config, String> {
        let mut pairs = Vec::new();
        for (keyword, value) in &self.0 {
            let pair = format!("{keyword}='{}'", value.replace('\\', r"\\").replace('\'', r"\'"));
            if pair.parse::<tokio_postgres::Config>().is_err() {
                let variable = VARIABLES.iter().find(|(known, _)| known == keyword);
                let or = variable.map(|(_, name)| format!(" (or {name})")).unwrap_or_default();
                return Err(format!("{keyword}{or} is not supported, or not with that value"));
            }
            pairs.push(pair);
        }
        pairs.join(" ").parse().map_err(|error| crate::error::causes(&error))
    }
}

fn host_and_port(server: &str) -> (&str, &str) {
    match server.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((address, port)) => (address, port.trim_start_matches(':')),
        None => server.split_once(':').unwrap_or((server, "")),
    }
}
