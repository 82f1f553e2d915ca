//! A problem as JSON, from which another language builds its own kind of error.

use serde::Serialize;

use crate::problem::{Category, Problem, Spelling};

#[derive(Serialize)]
struct Fields<'a> {
    message: String,
    category: &'static str,
    problem: &'a Problem,
}

/// An object with the problem's `message` in English, its `category`, and the `problem` as data.
pub fn problem_to_json(problem: &Problem, spelling: &dyn Spelling) -> String {
    let category = match problem.category() {
        Category::BadInput => "bad-input",
        Category::PastLimit => "past-limit",
        Category::Failure => "failure",
    };
    super::to_json(&Fields { message: problem.message(spelling), category, problem })
}
