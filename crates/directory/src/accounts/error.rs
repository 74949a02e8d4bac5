use parlor_log::LogError;

#[derive(Debug, thiserror::Error)]
pub enum AccountError {
    #[error(transparent)]
    Store(#[from] LogError),
    #[error("You are not signed in.")]
    NotSignedIn,
    #[error("You have been banned from this server.")]
    Banned,
    #[error("The username or the password is wrong.")]
    WrongLogin,
    #[error("That is not your current password.")]
    WrongPassword,
    #[error("That username is taken.")]
    UsernameTaken,
    #[error("You already have an account.")]
    HasAccount,
    #[error("A guest has no password.")]
    NoAccount,
    #[error("There is no such user. Give an id, or @ and a username.")]
    NoSuchUser,
    #[error("This code has been used, or is too old. Show a new one on your other device.")]
    SpentCode,
}

impl AccountError {
    /// Whether the token that was given will never work, or not until a ban is lifted.
    pub fn is_bad_token(&self) -> bool {
        matches!(self, Self::NotSignedIn | Self::Banned)
    }
}
