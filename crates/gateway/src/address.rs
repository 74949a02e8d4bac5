//! Whom limits count against.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use aide::OperationInput;
use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use parlor_host::HostError;

use crate::error::ApiError;
use crate::gateway::Gateway;
use crate::proxy::Proxy;

/// A household's IPv6 addresses share their first half, and so count as one.
pub(crate) struct Address(pub IpAddr);

/// Marks a request that came to the tunnel's own listener.
#[derive(Clone)]
pub(crate) struct ThroughTunnel;

impl OperationInput for Address {}

impl FromRequestParts<Arc<Gateway>> for Address {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, gateway: &Arc<Gateway>) -> Result<Self, ApiError> {
        let ConnectInfo(peer) =
            parts.extensions.get::<ConnectInfo<SocketAddr>>().ok_or(HostError::Unavailable)?;
        if let Some((ThroughTunnel, tunnel)) = parts.extensions.get().zip(gateway.config.tunnel.as_ref()) {
            let line =
                tunnel.header.as_ref().and_then(|name| parts.headers.get_all(name).into_iter().next_back());
            let named =
                line.and_then(|line| line.as_bytes().rsplit(|byte| *byte == b',').next()).and_then(parse_hop);
            return Ok(Self::of(named.unwrap_or(peer.ip()).to_canonical()));
        }
        // Each proxy adds the address that it saw at the end. Whatever is before that, anyone may have written.
        let lines = parts.headers.get_all("x-forwarded-for").into_iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).map(parse_hop);
        let mut address = peer.ip().to_canonical();
        while is_proxy(gateway, address)
            && let Some(Some(before)) = hops.next()
        {
            address = before.to_canonical();
        }
        Ok(Self::of(address))
    }
}

impl Address {
    /// `None` for a trusted proxy, whose connections are everyone's.
    pub fn of_connection(gateway: &Gateway, peer: SocketAddr) -> Option<Self> {
        Some(peer.ip().to_canonical()).filter(|address| !is_proxy(gateway, *address)).map(Self::of)
    }

    fn of(address: IpAddr) -> Self {
        Self(match address {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

fn is_proxy(gateway: &Gateway, address: IpAddr) -> bool {
    gateway.config.trusted_proxies.iter().any(|Proxy(network)| network.contains(&address))
}

/// Some proxies add the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|socket| socket.ip())).ok()
}
