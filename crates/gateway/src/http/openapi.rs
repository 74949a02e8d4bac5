//! A router that writes its own OpenAPI document, so that no route can be in only one of the two.

use std::sync::Arc;

use aide::axum::ApiRouter;
use aide::axum::routing::{get_with, post_with};
use aide::generate::in_context;
use aide::openapi::{OpenApi, SecurityScheme};
use aide::operation::{OperationHandler, ParamLocation, add_parameters, parameters_from_schema};
use aide::transform::{TransformOpenApi, TransformOperation};
use aide::{OperationInput, OperationOutput};
use axum::handler::Handler;
use axum::{Extension, Json, Router};
use parlor_room::json::to_json;
use parlor_room::wire::{Patch, Update};
use schemars::json_schema;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::extract::schema_settings;
use crate::gateway::Gateway;
use crate::wire::Notice;

type Shared = Arc<Gateway>;

pub(super) struct Routes {
    router: ApiRouter<Shared>,
    prefix: &'static str,
}

macro_rules! method {
    ($name:ident, $route:ident) => {
        pub fn $name<H, T: 'static, I: OperationInput, O: OperationOutput>(
            self,
            path: &str,
            handler: H,
            id: &str,
            summary: &str,
        ) -> Self
        where
            H: Handler<T, Shared> + OperationHandler<I, O>,
        {
            let path = format!("{}{path}", self.prefix);
            let route =
                $route(handler, |operation| with_parameters_of(&path, operation.id(id).summary(summary)));
            Self { router: self.router.api_route(&path, route), ..self }
        }
    };
}

impl Routes {
    pub fn new() -> Self {
        // A field that may be null is always present in an answer. Requests have a generator of their own.
        in_context(|context| context.schema = schema_settings().for_serialize().into_generator());
        Self { router: ApiRouter::new(), prefix: "" }
    }

    /// For the routes that follow.
    pub fn under(self, prefix: &'static str) -> Self {
        Self { prefix, ..self }
    }

    method!(get, get_with);
    method!(post, post_with);

    /// Adds the route that serves the document.
    pub fn documented(self) -> Router<Shared> {
        let serve = async |Extension(document): Extension<Arc<RawValue>>| Json(document);
        let Self { router, .. } = self.get("/openapi.json", serve, "openapi", "This document");
        in_context(|context| {
            context.schema.subschema_for::<Update<'_>>();
            context.schema.subschema_for::<Patch<'_>>();
            context.schema.subschema_for::<Notice<'_>>();
            context.schema.subschema_for::<parlor_lobby::Event>();
        });
        let mut document = OpenApi::default();
        let router = router.finish_api_with(&mut document, describe);
        router.layer(Extension(Arc::<RawValue>::from(to_json(&with_empty_lists(&document)))))
    }

    pub fn undocumented(self) -> Router<Shared> {
        self.router.into()
    }
}

fn describe(document: TransformOpenApi<'_>) -> TransformOpenApi<'_> {
    let bearer = |description: &str| SecurityScheme::Http {
        scheme: "bearer".to_owned(),
        bearer_format: None,
        description: Some(description.to_owned()),
        extensions: Default::default(),
    };
    document
        .title("Parlor")
        .version(env!("CARGO_PKG_VERSION"))
        .description("Later releases add routes, fields and types, so ignore the ones that you do not know.")
        .security_scheme("user", bearer("The token of a guest or an account"))
        .security_scheme("operator", bearer("The server's --operator-token"))
        .security_scheme("admin", bearer("The server's --admin-token, or the token of an admin's account"))
}

/// aide leaves these lists out when they are empty, and programs that read the document count on them.
fn with_empty_lists(document: &OpenApi) -> Value {
    let mut document = json!(document);
    let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    let operations = paths.filter_map(Value::as_object_mut).flat_map(|methods| methods.values_mut());
    for operation in operations.filter_map(Value::as_object_mut) {
        for list in ["parameters", "security"] {
            operation.entry(list).or_insert(json!([]));
        }
    }
    document
}

/// Every parameter in a path is text.
fn with_parameters_of<'a>(path: &str, mut operation: TransformOperation<'a>) -> TransformOperation<'a> {
    for name in path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let schema = json_schema!({"properties": {name: {"type": "string"}}, "required": [name]});
        in_context(|context| {
            let parameters = parameters_from_schema(context, schema, ParamLocation::Path);
            add_parameters(context, operation.inner_mut(), parameters);
        });
    }
    operation
}
