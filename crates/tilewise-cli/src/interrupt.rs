//! Ctrl-C, and the other signals that ask the program to end.

use std::sync::{Mutex, Once};

use tilewise::Control;

/// The work that the next signal stops, in place of ending the program.
static WORK: Mutex<Option<Control>> = Mutex::new(None);
/// It is held while the program must not end.
static WRITING: Mutex<()> = Mutex::new(());

/// Makes Ctrl-C stop the work in good order. A second one ends the program.
pub fn stops(control: &Control) {
    if let Ok(mut work) = WORK.lock() {
        *work = Some(control.clone());
    }
    listen();
}

/// Makes Ctrl-C wait for `write`, which would leave a temporary file behind.
pub fn waits_for<R>(write: impl FnOnce() -> R) -> R {
    let _writing = WRITING.lock();
    listen();
    write()
}

fn listen() {
    static LISTENING: Once = Once::new();
    let handler = || match WORK.lock().ok().and_then(|mut work| work.take()) {
        Some(control) => control.cancel(),
        None => {
            let _writing = WRITING.lock();
            std::process::exit(130)
        }
    };
    // Without a handler, a signal ends the program at once, as it does any other.
    LISTENING.call_once(|| drop(ctrlc::set_handler(handler)));
}
