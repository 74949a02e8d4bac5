//! `serve --domain`: a certificate by ACME.

mod authority;
mod renewal;
mod transport;

pub(super) use renewal::start;
