//! Accepting connections, and speaking HTTP/1.1 on each, over TLS if there is a certificate.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep};
use tokio_io_timeout::TimeoutWriter;

use crate::address::Address;
use crate::gateway::Gateway;
use crate::limits::Place;

/// Without a free descriptor `accept` fails at once, and would spin.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(50);
const BETWEEN_WARNINGS: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Entrance {
    /// The only one that speaks TLS.
    Main,
    PlainHttp,
    /// Its connections are everyone's, so they have no limit.
    Tunnel,
}

struct Connection {
    peer: SocketAddr,
    place: Option<Place>,
    routes: Router,
    header_timeout: Duration,
    /// Its sender is dropped when the server stops.
    running: watch::Receiver<()>,
}

/// Once this is dropped, each connection finishes the request that it is in, and closes.
pub(crate) async fn accept(
    listener: TcpListener,
    entrance: Entrance,
    routes: Router,
    gateway: &Gateway,
) -> Infallible {
    let config = &gateway.config;
    let (_running, running) = watch::channel(());
    let header_timeout = config.header_timeout;
    let mut next_warning = Instant::now();
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                stream.set_nodelay(true).ok();
                let place = Address::of_connection(gateway, peer)
                    .filter(|_| entrance != Entrance::Tunnel)
                    .and_then(|Address(it)| gateway.limits.connections.admit(it));
                let lost = place.as_ref().map(|place| place.lost.clone());
                let connection = Connection {
                    peer,
                    place,
                    routes: routes.clone(),
                    header_timeout,
                    running: running.clone(),
                };
                #[cfg(feature = "tls")]
                if let Some(tls) = config.tls.as_ref().filter(|_| entrance == Entrance::Main) {
                    tokio::spawn(until(lost, connection.serve_over(tls.acceptor(), stream)));
                    tokio::task::yield_now().await;
                    continue;
                }
                tokio::spawn(until(lost, connection.serve(stream)));
                // A connection that has lost its place frees its descriptor before the next is accepted.
                tokio::task::yield_now().await;
            }
            Err(error)
                if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
            Err(error) => {
                if next_warning <= Instant::now() {
                    tracing::warn!(%error, "cannot accept connections just now");
                    next_warning = Instant::now() + BETWEEN_WARNINGS;
                }
                sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}

async fn until(lost: Option<Arc<Notify>>, serving: impl Future<Output = ()>) {
    tokio::select! {
        () = serving => {}
        Some(()) = async { lost?.notified().await; Some(()) } => {}
    }
}

impl Connection {
    #[cfg(feature = "tls")]
    async fn serve_over(self, tls: tokio_rustls::TlsAcceptor, stream: tokio::net::TcpStream) {
        match tokio::time::timeout(self.header_timeout, tls.accept(stream)).await {
            Ok(Ok(stream)) => self.serve(stream).await,
            Ok(Err(error)) => tracing::debug!(%error, "a TLS handshake failed"),
            Err(_) => tracing::debug!("a TLS handshake took too long"),
        }
    }

    /// It ends when the connection becomes a WebSocket, which then keeps none of this memory.
    async fn serve(self, stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static) {
        let Self { peer, place, routes, header_timeout, mut running } = self;
        let routes = TowerToHyperService::new(routes);
        let service = service_fn(move |mut request: Request<Incoming>| {
            place.iter().for_each(Place::note_use);
            request.extensions_mut().insert(ConnectInfo(peer));
            routes.call(request)
        });
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(header_timeout));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(header_timeout);
        let mut connection =
            pin!(http.serve_connection(TokioIo::new(Box::pin(stream)), service).with_upgrades());
        tokio::select! {
            _ = connection.as_mut() => {}
            _ = running.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await.ok();
            }
        }
    }
}
