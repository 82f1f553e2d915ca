//! `serve`, through real connections to the binary.

#![cfg(feature = "serve")]

mod browsers;
mod client;
#[path = "../common/mod.rs"]
mod common;
mod connections;
mod limits;
mod routes;
