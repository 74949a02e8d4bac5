mod admin;
mod answers;
mod cookie;
mod daily;
mod dev;
mod extract;
mod feed;
mod game_files;
mod history;
mod members;
mod observe;
mod openapi;
mod people;
mod rooms;
mod routes;
mod server;
mod web;

pub(crate) use routes::routes;
