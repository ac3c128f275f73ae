//! A progress bar, on a terminal only.

use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tilewise::Control;

/// Quick work shows no bar.
const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

/// Does `work`, while a bar counts the `units` that `control` reports.
pub fn watch<R>(control: &Control, units: &str, work: impl FnOnce() -> R) -> R {
    watch_with(control, || units.into(), work)
}

/// The same, with a `message` that may change.
pub fn watch_with<R>(
    control: &Control,
    message: impl Fn() -> String + Sync,
    work: impl FnOnce() -> R,
) -> R {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        let message = &message;
        scope.spawn(move || {
            let mut bar = None;
            while ended.recv_timeout(if bar.is_none() { DELAY } else { TICK })
                == Err(RecvTimeoutError::Timeout)
            {
                let (bar, (done, total)) =
                    (bar.get_or_insert_with(ProgressBar::no_length), control.progress());
                let template = match total {
                    0 => "{spinner} {human_pos} {msg} ({elapsed})",
                    _ => "{bar:30} {human_pos}/{human_len} {msg} (about {eta} left)",
                };
                bar.set_style(
                    ProgressStyle::with_template(template).expect("the template is valid"),
                );
                bar.update(|state| {
                    state.set_len(total);
                    state.set_pos(done);
                });
                bar.set_message(tilewise::render::printable(&message()).into_owned());
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        let _running = running;
        work()
    })
}
