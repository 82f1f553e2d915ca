//! The explorer's routes and page.
