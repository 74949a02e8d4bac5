//! A router that writes its own OpenAPI document, so that no route can be in only one of the two.

use std::sync::Arc;

use axum::body::Bytes;
use axum::handler::Handler;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Extension, Router};
use parlor_host::wire::{Notice, Update};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::describe::{Describe, Signature};
use crate::Gateway;
use crate::error::Refusal;

type Shared = Arc<Gateway>;

pub(super) struct Routes {
    router: Router<Shared>,
    prefix: &'static str,
    paths: Value,
    schemas: Schemas,
}

/// A field may be optional in a request and yet always present in an answer, so each has its generator.
struct Schemas {
    requests: SchemaGenerator,
    answers: SchemaGenerator,
}

/// One method of one path, while its handler's types describe it.
pub(super) struct Operation<'a> {
    fields: Value,
    schemas: &'a mut Schemas,
}

#[derive(Clone)]
pub(super) struct Document(Bytes);

impl Routes {
    pub fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|settings| settings.definitions_path = "/components/schemas".into());
        let schemas = Schemas {
            requests: settings.clone().for_deserialize().into_generator(),
            answers: settings.for_serialize().into_generator(),
        };
        Self { router: Router::new(), prefix: "", paths: json!({}), schemas }
    }

    /// For the routes that follow.
    pub fn under(self, prefix: &'static str) -> Self {
        Self { prefix, ..self }
    }

    pub fn get<H, T: 'static, I>(self, path: &str, handler: H, id: &str, summary: &str) -> Self
    where
        H: Handler<T, Shared> + Signature<I>,
    {
        self.add(path, ("get", get(handler)), H::describe, id, summary)
    }

    pub fn post<H, T: 'static, I>(self, path: &str, handler: H, id: &str, summary: &str) -> Self
    where
        H: Handler<T, Shared> + Signature<I>,
    {
        self.add(path, ("post", post(handler)), H::describe, id, summary)
    }

    /// Adds the route that serves the document.
    pub fn documented(self) -> Router<Shared> {
        let serve = async |Extension(document): Extension<Document>| document;
        let Self { router, paths, schemas: Schemas { mut requests, mut answers }, .. } =
            self.get("/openapi.json", serve, "openapi", "This document");
        answers.subschema_for::<Update<'_>>();
        answers.subschema_for::<Notice<'_>>();
        answers.subschema_for::<parlor_lobby::Event>();
        let mut schemas = requests.take_definitions(true);
        schemas.extend(answers.take_definitions(true));
        let bearer = |description| json!({"type": "http", "scheme": "bearer", "description": description});
        let document = json!({
            "openapi": "3.1.0",
            "info": {
                "title": "Parlor",
                "version": env!("CARGO_PKG_VERSION"),
                "description": "Later releases add routes, fields and types, so ignore the ones that you do not know.",
            },
            "paths": paths,
            "components": {
                "schemas": schemas,
                "securitySchemes": {
                    "user": bearer("The token of a guest or an account"),
                    "operator": bearer("The server's --operator-token"),
                    "admin": bearer("The server's --admin-token"),
                },
            },
        });
        router.layer(Extension(Document(document.to_string().into())))
    }

    pub fn undocumented(self) -> Router<Shared> {
        self.router
    }

    fn add(
        mut self,
        path: &str,
        (method, route): (&str, MethodRouter<Shared>),
        describe: fn(&mut Operation<'_>),
        id: &str,
        summary: &str,
    ) -> Self {
        let path = format!("{}{path}", self.prefix);
        let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let parameters = names
            .map(|name| json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}}));
        let fields = json!({"operationId": id, "summary": summary, "security": [], "parameters": Vec::from_iter(parameters)});
        let mut operation = Operation { fields, schemas: &mut self.schemas };
        describe(&mut operation);
        self.paths[&path][method] = operation.fields;
        Self { router: self.router.route(&path, route), ..self }
    }
}

impl Operation<'_> {
    /// Any one of `ways` will do.
    pub fn needs(&mut self, ways: Value) {
        self.fields["security"] = ways;
    }

    pub fn takes<T: JsonSchema>(&mut self) {
        let requests = &mut self.schemas.requests;
        let required = T::json_schema(requests).get("required").is_some();
        let content = json!({"application/json": {"schema": requests.subschema_for::<T>()}});
        self.fields["requestBody"] = json!({"required": required, "content": content});
    }

    /// Each field of `T` is an optional parameter.
    pub fn takes_query<T: JsonSchema>(&mut self) {
        let query = T::json_schema(&mut self.schemas.requests).to_value();
        for (name, schema) in query["properties"].as_object().into_iter().flatten() {
            let parameter = json!({"name": name, "in": "query", "schema": schema});
            self.fields["parameters"].as_array_mut().into_iter().for_each(|all| all.push(parameter.clone()));
        }
    }

    pub fn gives<T: JsonSchema>(&mut self) {
        let schema = self.schemas.answers.subschema_for::<T>();
        self.gives_as("application/json", schema.to_value());
    }

    pub fn gives_as(&mut self, media_type: &str, schema: Value) {
        self.responds("200", "Success")["content"][media_type] = json!({"schema": schema});
    }

    pub fn may_refuse(&mut self) {
        let schema = self.schemas.answers.subschema_for::<Refusal<'_>>();
        for (status, meaning) in [
            ("4XX", "Refused. After a 429, try again."),
            ("5XX", "Failed. After a 503, try again, with the same action id."),
        ] {
            self.responds(status, meaning)["content"] = json!({"application/json": {"schema": schema}});
        }
    }

    pub fn responds(&mut self, status: &str, description: &str) -> &mut Value {
        let response = &mut self.fields["responses"][status];
        response["description"] = description.into();
        response
    }
}

impl IntoResponse for Document {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}

impl Describe for Document {
    fn describe(operation: &mut Operation<'_>) {
        operation.gives_as("application/json", json!({"type": "object"}));
    }
}
