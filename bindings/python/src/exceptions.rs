//! Problems as Python's ordinary exceptions.

use arrange_line::Error;
use arrange_line::api::problem_to_json;
use arrange_line::problem::{Category, Cause, Problem, Setting, Spelling};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// The exception for a problem. Its attribute `problem` has the cause as a dictionary.
pub fn raised(py: Python, problem: Problem) -> PyErr {
    let exception = exception_for(&problem);
    let attach_data = || {
        let json = problem_to_json(&problem, &Keywords);
        let failure = py.import("json")?.call_method1("loads", (json,))?;
        exception.value(py).setattr("problem", failure.get_item("problem")?)
    };
    attach_data().err().unwrap_or(exception)
}

fn exception_for(problem: &Problem) -> PyErr {
    let message = problem.message(&Keywords);
    match &problem.cause {
        Cause::Failed(Error::Io { cause, .. }) => match cause.raw_os_error() {
            // Python picks a subclass such as FileNotFoundError by the number.
            Some(number) if cfg!(unix) => PyOSError::new_err((number, message)),
            _ => std::io::Error::new(cause.kind(), message).into(),
        },
        Cause::Failed(Error::File { problem: arrange_line::FileProblem::Busy, .. }) => {
            PyOSError::new_err(message)
        }
        Cause::Failed(Error::File { .. }) => PyValueError::new_err(message),
        Cause::Failed(Error::OutOfMemory { .. }) => PyMemoryError::new_err(message),
        _ if problem.category() == Category::Failure => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Spells a setting as a keyword argument.
struct Keywords;

impl Spelling for Keywords {
    fn spell(&self, setting: Setting, value: Option<&str>) -> String {
        let name = setting.name();
        match value {
            Some(value) => format!("`{name}=\"{value}\"`"),
            None if setting == Setting::ZeroBased => format!("`{name}=True`"),
            None => format!("`{name}`"),
        }
    }
}
