//! ACME's requests, through the HTTP client that the other commands use.

use std::pin::Pin;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::BodyExt;
use instant_acme::{BodyWrapper, BytesResponse, Error, HttpClient};
use ureq::http::{Request, Response};

pub(super) struct Transport(ureq::Agent);

impl Transport {
    pub fn new() -> Self {
        let config = crate::http_client::config().https_only(true);
        Self(config.timeout_global(Some(Duration::from_secs(30))).build().into())
    }
}

impl HttpClient for Transport {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        let agent = self.0.clone();
        Box::pin(async move {
            let (head, body) = request.into_parts();
            let body = body.collect().await.map_err(other)?.to_bytes();
            let send = move || {
                let answer = match body.is_empty() {
                    true => agent.run(Request::from_parts(head, ())),
                    false => agent.run(Request::from_parts(head, &*body)),
                };
                let (head, mut body) = answer?.into_parts();
                Ok::<_, ureq::Error>(
                    Response::from_parts(head, BodyWrapper::from(body.read_to_vec()?)).into(),
                )
            };
            // A server that is stopping would wait for one of tokio's own threads.
            let (reply, answer) = tokio::sync::oneshot::channel();
            std::thread::Builder::new().spawn(move || drop(reply.send(send()))).map_err(other)?;
            answer.await.map_err(other)?.map_err(other)
        })
    }
}

fn other(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::Other(Box::new(error))
}
