//! Which of Redis's settings can lose acknowledged moves.

use std::collections::HashMap;

use crate::Redis;

impl Redis {
    /// A sentence for each risk.
    pub async fn risks(&self) -> Vec<String> {
        let mut ask = redis::cmd("CONFIG");
        ask.arg("GET").arg(&["appendonly", "appendfsync", "no-appendfsync-on-rewrite", "maxmemory-policy"]);
        match self.query::<HashMap<String, String>>(&ask).await {
            Ok(settings) => risks_in(&settings),
            Err(error) => vec![format!("cannot read Redis's settings, so check them yourself: {error}")],
        }
    }
}

fn risks_in(settings: &HashMap<String, String>) -> Vec<String> {
    let setting = |name: &str| settings.get(name).map_or("unknown", String::as_str);
    let has_aof = setting("appendonly") == "yes";
    // The `volatile-*` policies evict only keys that expire, and no stored data does.
    let evicts_any_key = !setting("maxmemory-policy").starts_with("volatile-");
    let risks = [
        ("appendonly", "yes", true, "a restart of Redis loses every move since its last snapshot"),
        ("appendfsync", "always", has_aof, "a power cut can lose acknowledged moves"),
        ("no-appendfsync-on-rewrite", "no", has_aof, "a power cut can lose acknowledged moves"),
        (
            "maxmemory-policy",
            "noeviction",
            evicts_any_key,
            "Redis may delete rooms and accounts to make room",
        ),
    ];
    let found = risks.into_iter().filter(|(name, safe, applies, _)| *applies && setting(name) != *safe);
    found
        .map(|(name, safe, _, harm)| {
            format!("Redis has `{name} {}`: {harm}. Set it to `{safe}`.", setting(name))
        })
        .collect()
}
