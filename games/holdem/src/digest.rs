use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use ts_rs::TS;

/// 32 bytes, as 64 hexadecimal digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, TS)]
#[ts(type = "string")]
pub struct Digest(#[serde(with = "hex")] pub(crate) [u8; 32]);

/// Every view holds one, and `hex::serialize` allocates.
impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut digits = [0; 64];
        hex::encode_to_slice(self.0, &mut digits).expect("two digits fit each byte");
        serializer.serialize_str(str::from_utf8(&digits).expect("digits are UTF-8"))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
