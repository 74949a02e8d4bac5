//! Who is an admin. Only the header `Authorization` counts, which another site cannot make a browser send.

use std::sync::Arc;

use aide::OperationInput;
use aide::generate::GenContext;
use aide::openapi::Operation;
use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use parlor_lobby::UserId;

use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::http::answers::Answer;
use crate::http::extract::{Address, App, Body, Caller, MaybeCaller, bearer, needs_token};
use crate::origin::own_origin;
use crate::text::is_same_secret;
use crate::wire::{Code, Empty};

pub(super) struct Admin {
    /// `None` for the admin token.
    pub user: Option<UserId>,
    app: Arc<Gateway>,
}

impl Admin {
    /// Does the work, and keeps it in the admins' log with its outcome.
    pub async fn logged<T>(
        &self,
        action: &'static str,
        subject: Option<String>,
        work: impl Future<Output = Result<T, ApiError>>,
    ) -> Result<T, ApiError> {
        let attempt = self.app.administration.begin(self.user.clone(), action, subject.clone()).await?;
        let result = work.await;
        let outcome = result.as_ref().map_or_else(ApiError::code, |_| "done");
        let by = self.user.as_ref().map_or("the admin token", |user| &user.0);
        tracing::info!(by, action, subject, outcome, "an admin acted");
        // The caller must still learn the result, such as a new password.
        if let Err(error) = self.app.administration.finish(attempt, outcome).await {
            tracing::warn!(%error, "cannot store the outcome of an admin's action");
        }
        result
    }
}

pub(super) async fn claim(
    app: App,
    Address(address): Address,
    caller: Caller,
    Body(Code { code }): Body<Code>,
) -> Answer<Empty> {
    app.limits.passwords.spend(&address)?;
    let mut unused = app.first_admin_code.lock().await;
    if app.administration.is_admin(&caller.user).await? {
        return Ok(Json(Empty {}));
    }
    if !unused.as_deref().is_some_and(|it| is_same_secret(&code, it))
        || app.administration.has_admin().await?
    {
        let message =
            "This link has been used, or is from an earlier start. Ask an admin, or use the newest link.";
        return Err(ApiError::new(StatusCode::NOT_FOUND, "no_such_code", message));
    }
    app.accounts.user(caller.user.clone()).await?.username.ok_or_else(ApiError::admin_needs_account)?;
    let (admin, user) = (Admin { user: Some(caller.user.clone()), app: app.0.clone() }, caller.user);
    let grant = async { Ok(app.administration.set_admin(&user, true).await?) };
    admin.logged("make_admin", Some(user.to_string()), grant).await?;
    *unused = None;
    Ok(Json(Empty {}))
}

impl FromRequestParts<Arc<Gateway>> for Admin {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<Gateway>) -> Result<Self, ApiError> {
        let token = app.config.admin_token.as_deref();
        if bearer(&parts.headers).zip(token).is_some_and(|(given, token)| is_same_secret(given, token)) {
            return Ok(Self { user: None, app: app.clone() });
        }
        let is_foreign = parts.headers.contains_key(header::ORIGIN)
            && own_origin(&parts.headers, app.config.public_url.as_deref()).is_none();
        match MaybeCaller::from_request_parts(parts, app).await? {
            MaybeCaller(Some(user)) if !is_foreign && app.administration.is_admin(&user).await? => {
                Ok(Self { user: Some(user), app: app.clone() })
            }
            // `parlor admin` tells from this answer that the server has no token.
            _ if token.is_none() => Err(ApiError::no_such_route()),
            _ => Err(ApiError::new(StatusCode::UNAUTHORIZED, "unauthorized", "That is not the admin token.")),
        }
    }
}

impl OperationInput for Admin {
    fn operation_input(_: &mut GenContext, operation: &mut Operation) {
        needs_token(operation, "admin");
    }
}
