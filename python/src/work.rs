//! Long calls, errors and JSON.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::{PyFileNotFoundError, PyOSError};
use pyo3::prelude::*;
use tilewise::{Control, ErrorKind};

pyo3::import_exception!(tilewise._errors, InputError);
pyo3::import_exception!(tilewise._errors, ImpossibleError);
pyo3::import_exception!(tilewise._errors, StoppedError);

/// How often a waiting call looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);

pub type Result<T> = std::result::Result<T, Failure>;

/// An exception that `?` can make of the library's errors.
pub struct Failure(PyErr);

impl Failure {
    pub fn input(cause: impl ToString) -> Self {
        Self(InputError::new_err(cause.to_string()))
    }
}

impl From<tilewise::Error> for Failure {
    fn from(error: tilewise::Error) -> Self {
        let cause = error.to_string();
        Self(match error.kind() {
            ErrorKind::Impossible => ImpossibleError::new_err(cause),
            ErrorKind::Stopped => StoppedError::new_err(cause),
            ErrorKind::Io if cause.ends_with("no such file") => PyFileNotFoundError::new_err(cause),
            ErrorKind::Io => PyOSError::new_err(cause),
            _ => InputError::new_err(cause),
        })
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

pub fn to_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Failure::input)
}

pub fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(Failure::input)
}

/// The time and the threads that a call may take.
#[pyclass(frozen, module = "tilewise._core")]
pub struct Limits {
    time: Duration,
    threads: usize,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(time_limit: Option<f64>, threads: Option<i64>) -> Result<Self> {
        let seconds = time_limit.unwrap_or(f64::INFINITY);
        if seconds.is_nan() || seconds < 0.0 {
            return Err(Failure::input("time_limit is a number of seconds, or None"));
        } else if threads.is_some_and(|threads| !(1..=1024).contains(&threads)) {
            return Err(Failure::input("threads is from 1 to 1024, or None for all cores"));
        }
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Ok(Self { time, threads: threads.unwrap_or(0) as usize })
    }
}

impl Limits {
    pub const NONE: Self = Self { time: Duration::MAX, threads: 0 };

    /// Does `work` without the GIL, and cancels it on Ctrl-C. Each call has its own threads, since a
    /// pool that outlived it would be dead in a forked child.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Control) -> Result<T> + Send,
    ) -> Result<T> {
        py.detach(|| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
            let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
            let (control, (sender, receiver)) = (&Control::new().time_limit(self.time), channel());
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(work(control))));
                loop {
                    match receiver.recv_timeout(TICK) {
                        Ok(result) => return result,
                        // The scope passes on the panic that caused this.
                        Err(RecvTimeoutError::Disconnected) => return Err(Failure::input("panic")),
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| py.check_signals())
                                .inspect_err(|_| control.cancel())?;
                        }
                    }
                }
            })
        })
    }
}
