use std::sync::LazyLock;

use parlor_redis::{Functions, RedisError};

use crate::LogError;

pub(super) static FUNCTIONS: LazyLock<Functions> =
    LazyLock::new(|| Functions::new(include_str!("functions.lua")));

impl From<RedisError> for LogError {
    fn from(error: RedisError) -> Self {
        Self::Store(error.to_string())
    }
}
