//! Opening the same user on another device, with a code that works once.

use std::time::Duration;

use super::error::AccountError;
use super::sessions::Accounts;
use crate::rows::{DeviceOffer, TokenHash};
use crate::secret::{random_text, system_time};
use crate::tables::{DEVICE_CODES, USED_DEVICE_CODES};
use crate::wire::{DeviceCode, Session};

/// 130 bits.
const CODE_LENGTH: usize = 26;
const CODE_LIFETIME: Duration = Duration::from_mins(5);

impl Accounts {
    pub async fn offer_device_code(&self, token: TokenHash) -> Result<DeviceCode, AccountError> {
        let (code, expires) = (random_text(CODE_LENGTH), system_time().plus(CODE_LIFETIME));
        self.directory
            .edit(vec![DEVICE_CODES.put(&TokenHash::of(&code), &DeviceOffer { token, expires })])
            .await?;
        Ok(DeviceCode { code, expires_in_seconds: CODE_LIFETIME.as_secs() })
    }

    pub async fn redeem_device_code(&self, code: &str) -> Result<Session, AccountError> {
        let code = TokenHash::of(code);
        let offer =
            self.directory.get(DEVICE_CODES, &code).await?.filter(|offer| system_time() < offer.expires);
        let DeviceOffer { token, expires } = offer.ok_or(AccountError::SpentCode)?;
        let check_origin = async || {
            self.authenticate(token)
                .await
                .map_err(|it| if it.is_bad_token() { AccountError::SpentCode } else { it })
        };
        let user = self.user(check_origin().await?).await?;
        // Of two devices that race, only one can create this row.
        let used = USED_DEVICE_CODES.create(&code, &expires);
        let session = self.begin_session(user, vec![used], AccountError::SpentCode).await?;
        // It is checked again, since a ban or a new password that came meanwhile may have missed the new token.
        match check_origin().await {
            Ok(_) => Ok(session),
            Err(error) => self.log_out(&session.user.id, TokenHash::of(&session.token)).await.and(Err(error)),
        }
    }

    pub(super) async fn delete_old_device_codes(&self) -> Result<(), AccountError> {
        let mut codes = self.directory.scan(DEVICE_CODES, &());
        while let Some(page) = codes.next_page().await? {
            let old = page.iter().filter(|(_, offer)| offer.expires <= system_time());
            let edits = old.flat_map(|(code, _)| [DEVICE_CODES.delete(code), USED_DEVICE_CODES.delete(code)]);
            self.directory.edit(edits.collect()).await?;
        }
        Ok(())
    }
}
