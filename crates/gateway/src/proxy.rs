use std::net::IpAddr;
use std::str::FromStr;

use ipnet::IpNet;

/// An address or a network whose `X-Forwarded-For` is believed.
#[derive(Clone, Copy, Debug)]
pub struct Proxy(pub(crate) IpNet);

impl FromStr for Proxy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let network = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| "give an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
    }
}
