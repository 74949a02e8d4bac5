//! Opening the same user on another device, with a code that works once.

use std::time::Duration;

use axum::http::StatusCode;
use parlor_core::Timestamp;
use parlor_host::random_text;
use parlor_host::wire::to_text;
use parlor_lobby::UserId;
use parlor_log::{Edit, Scan};
use serde::{Deserialize, Serialize};

use super::{Identities, TOKEN_LENGTH, TokenHash, now};
use crate::error::ApiError;
use crate::wire::{DeviceCode, Session};

/// 130 bits.
const CODE_LENGTH: usize = 26;
const CODE_LIFETIME: Duration = Duration::from_mins(5);
const CODES: &str = "device-code/";
/// A guest who has more devices than this counts as having another, whatever has become of them.
const DEVICES_CHECKED: usize = 20;

#[derive(Serialize, Deserialize)]
struct Offer {
    /// The key of the token that made the code. The code ends with that token.
    token: String,
    expires: Timestamp,
}

impl Identities {
    pub async fn offer_device_code(&self, token: TokenHash) -> Result<DeviceCode, ApiError> {
        let code = random_text(CODE_LENGTH);
        let offer = Offer { token: token.key(), expires: now().plus(CODE_LIFETIME) };
        self.log.edit(vec![Edit::Put(code_key(&code), to_text(&offer))]).await?;
        Ok(DeviceCode { code, expires_in_seconds: CODE_LIFETIME.as_secs() })
    }

    pub async fn redeem_device_code(&self, code: &str) -> Result<Session, ApiError> {
        let spent = || {
            let message = "This code has been used, or is too old. Show a new one on your other device.";
            ApiError::new(StatusCode::NOT_FOUND, "no_such_code", message)
        };
        let stored = self.log.get(code_key(code)).await?.ok_or_else(spent)?;
        let offer = serde_json::from_str(&stored).ok().filter(|offer: &Offer| now() < offer.expires);
        let origin = offer.and_then(|offer| TokenHash::from_key(&offer.token)).ok_or_else(spent)?;
        let check_origin = async || {
            self.authenticate(origin)
                .await
                .map_err(|error| if error.is_unauthorized() { spent() } else { error })
        };
        let user = self.user(check_origin().await?).await?;
        let token = random_text(TOKEN_LENGTH);
        let hash = TokenHash::of(&token);
        // The mark of use expires like the offer. Only one of two who race can create it.
        let mut edits =
            vec![Edit::Create(code_key(code) + "/used", stored), Edit::Put(hash.key(), user.id.to_string())];
        edits.extend(
            [origin, hash].map(|token| Edit::Put(devices_prefix(&user.id) + &token.key(), String::new())),
        );
        if !self.log.edit(edits).await? {
            return Err(spent());
        }
        // Once more, since a ban or a new password that came meanwhile may have missed the new token.
        if let Err(error) = check_origin().await {
            return self.log_out(hash).await.and(Err(error));
        }
        Ok(Session { token, user })
    }

    /// Whether this is a guest who has no working token left, and so can never come back.
    pub async fn is_lost_guest(&self, id: &UserId) -> Result<bool, ApiError> {
        let prefix = devices_prefix(id);
        let devices = self.log.last(prefix.clone(), DEVICES_CHECKED).await?;
        for (key, _) in &devices {
            if self.log.get(key[prefix.len()..].to_owned()).await?.is_some() {
                return Ok(false);
            }
        }
        Ok(devices.len() < DEVICES_CHECKED && self.user(id.clone()).await?.username.is_none())
    }

    pub(super) async fn forget_devices(&self, user: &UserId) -> Result<(), ApiError> {
        self.delete_where(&devices_prefix(user), |_| true).await
    }

    pub(super) async fn delete_old_device_codes(&self) -> Result<(), ApiError> {
        let is_old =
            |stored: &str| serde_json::from_str(stored).is_ok_and(|offer: Offer| offer.expires <= now());
        self.delete_where(CODES, is_old).await
    }

    async fn delete_where(&self, prefix: &str, is_unwanted: impl Fn(&str) -> bool) -> Result<(), ApiError> {
        let mut scan = Scan::new(&*self.log, prefix);
        while let Some(page) = scan.next_page().await? {
            let unwanted = page.into_iter().filter(|(_, value)| is_unwanted(value));
            self.edit_unless_empty(unwanted.map(|(key, _)| Edit::Delete(key)).collect()).await?;
        }
        Ok(())
    }
}

/// Like a token, a code is stored only as its hash.
fn code_key(code: &str) -> String {
    format!("{CODES}{}", hex::encode(TokenHash::of(code).0))
}

/// Only a code gives a guest a second token, so only those tokens are listed here.
fn devices_prefix(user: &UserId) -> String {
    format!("devices/{user}/")
}
