//! How a command ends.

use std::fmt::Display;

use tilewise::ErrorKind;

use crate::output;

pub type Result<T> = std::result::Result<T, Failure>;

/// The exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    No = 1,
    BadInput = 2,
    Stopped = 3,
}

impl Status {
    /// The status of a result that may have been cut short. It says so on standard error.
    pub fn of(complete: bool) -> Self {
        if !complete {
            output::note(
                "stopped early, so the result is partial; --time-limit SECONDS gives more time",
            );
        }
        if complete { Self::Done } else { Self::Stopped }
    }
}

#[derive(Debug)]
pub struct Failure {
    status: Status,
    cause: String,
}

impl Failure {
    pub fn input(cause: impl Display) -> Self {
        Self { status: Status::BadInput, cause: cause.to_string() }
    }

    pub fn is_stop(&self) -> bool {
        self.status == Status::Stopped
    }

    pub fn report(self) -> Status {
        output::error(&self.cause);
        self.status
    }
}

impl From<tilewise::Error> for Failure {
    fn from(error: tilewise::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Impossible => Status::No,
            ErrorKind::Stopped => Status::Stopped,
            _ => Status::BadInput,
        };
        let cause = error.worded(|option, example| match option {
            // `--wrap` may stand alone, so its value needs the equals sign.
            "wrap" => Some(format!("--{option}={example}")),
            _ => Some(format!("--{option} {example}")),
        });
        Self { status, cause }
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::input(error)
    }
}
