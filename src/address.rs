//! Where the server listens, and how others reach it.

use std::net::{IpAddr, SocketAddr};

use anyhow::ensure;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

/// Interfaces of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
const VIRTUAL_INTERFACES: [&str; 9] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vEthernet", "tun", "utun", "wg"];

pub fn listen_address(typed: &str) -> Result<String, String> {
    match typed.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => Ok(typed.to_owned()),
        _ => Err("expected HOST:PORT, such as 127.0.0.1:4000".to_owned()),
    }
}

/// The URL as a browser would send it in `Origin`.
pub fn origin(typed: &str) -> Result<String, String> {
    let url = typed.trim().trim_end_matches('/').to_ascii_lowercase();
    let (default_port, host) = match url.split_once("://") {
        Some(("http", host)) => (":80", host),
        Some(("https", host)) => (":443", host),
        _ => return Err("expected a URL that starts with http:// or https://".to_owned()),
    };
    if !host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte)) {
        return Err("expected only a host and perhaps a port: Parlor is served from the root path".to_owned());
    }
    Ok(url.strip_suffix(default_port).unwrap_or(&url).to_owned())
}

pub fn domain(typed: &str) -> Result<String, &'static str> {
    let name = typed.trim().trim_end_matches('.').to_ascii_lowercase();
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let is_fit = name.len() <= 240 && name.split('.').all(is_label) && name.parse::<IpAddr>().is_err();
    is_fit
        .then_some(name)
        .ok_or("expected only a name, such as games.example.org, with any accents in xn-- form")
}

/// The likeliest address for phones on the same network. The others, if any, are logged.
pub fn lan_url(bound: SocketAddr) -> anyhow::Result<Option<String>> {
    ensure!(
        !bound.ip().is_loopback(),
        "phones cannot reach {bound}: with --lan, leave out --listen or use 0.0.0.0:PORT"
    );
    let addresses = if bound.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs()?.into_iter();
        likeliest_first(interfaces.map(|interface| (interface.ip(), interface.name)).collect())
    } else {
        vec![bound.ip()]
    };
    let mut urls =
        addresses.into_iter().map(|address| format!("http://{}", SocketAddr::new(address, bound.port())));
    let best = urls.next();
    urls.for_each(|url| {
        tracing::info!("this machine is also at {url}; pass that as --public-url if phones need it")
    });
    if best.is_none() {
        tracing::warn!("this machine is on no network, so only it can reach the server");
    }
    Ok(best)
}

/// Drawn for a dark terminal. Phones also read it inverted, on a light one.
pub fn qr_code(url: &str) -> anyhow::Result<String> {
    Ok(QrCode::new(url)?.render::<Dense1x2>().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}

fn likeliest_first(mut interfaces: Vec<(IpAddr, String)>) -> Vec<IpAddr> {
    interfaces.retain(|(address, _)| matches!(address, IpAddr::V4(address) if !address.is_loopback()));
    interfaces.sort_by_key(|(address, name)| {
        let is_private = matches!(address, IpAddr::V4(address) if address.is_private());
        (VIRTUAL_INTERFACES.iter().any(|prefix| name.starts_with(prefix)), !is_private)
    });
    interfaces.into_iter().map(|(address, _)| address).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_becomes_an_origin() {
        assert_eq!(origin("HTTPS://Games.example.org:443/").unwrap(), "https://games.example.org");
        assert_eq!(origin("http://[::1]:8080").unwrap(), "http://[::1]:8080");
        for bad in
            ["games.example.org", "https://", "ftp://a", "https://a/parlor", "https://a?b", "https://u@a"]
        {
            assert!(origin(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn the_home_network_comes_before_containers_and_loopback_is_left_out() {
        let interfaces =
            [("127.0.0.1", "lo"), ("172.17.0.1", "docker0"), ("fe80::1", "wlan0"), ("192.168.1.5", "wlan0")];
        let ranked =
            likeliest_first(interfaces.map(|(address, name)| (address.parse().unwrap(), name.into())).into());
        assert_eq!(Vec::from_iter(ranked.iter().map(IpAddr::to_string)), ["192.168.1.5", "172.17.0.1"]);
    }
}
