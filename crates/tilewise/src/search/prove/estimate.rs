//! Predicts the time of a whole proof from a sample of its tasks.

/// The standard errors on each side of a 95% confidence interval.
const Z_95: f64 = 1.96;

/// How long a whole proof would take, as predicted from a random sample of its tasks.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// Whether the whole sample was run.
    pub complete: bool,
    /// The tasks of the proof.
    pub tasks: u64,
    /// The tasks that were timed.
    pub sampled: u64,
    /// The time of all the tasks, on one core.
    pub cpu_seconds: f64,
    /// A 95% interval for it. A few tasks take far longer than most, so small samples tend to err low.
    pub interval: [f64; 2],
}

impl Estimate {
    /// `times` are the seconds of a sample that was drawn from `tasks` without replacement.
    pub(super) fn from_sample(times: &[f64], tasks: u64, complete: bool) -> Self {
        let population = tasks as f64;
        let sampled = times.len() as f64;
        let sampled_seconds: f64 = times.iter().sum();
        let mean = sampled_seconds / sampled;
        let squared_deviations: f64 = times.iter().map(|time| (time - mean).powi(2)).sum();
        let variance = squared_deviations / (sampled - 1.0).max(1.0);
        let cpu_seconds = population * sampled_seconds / sampled;
        // With the finite population correction: a sample of all the tasks has no error.
        let standard_error = (population * (population - sampled) * variance / sampled).sqrt();
        let margin = Z_95 * standard_error;
        // The whole takes no less than the sample did.
        let lowest = (cpu_seconds - margin).max(sampled_seconds);
        let interval = [lowest, cpu_seconds + margin];
        Self { complete, tasks, sampled: times.len() as u64, cpu_seconds, interval }
    }
}

/// This thread's CPU time, so that a busy machine does not inflate an estimate.
#[cfg(target_os = "linux")]
pub(super) fn thread_seconds() -> f64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// The time on the clock, which stands in for this thread's CPU time.
#[cfg(not(target_os = "linux"))]
pub(super) fn thread_seconds() -> f64 {
    static START: std::sync::OnceLock<web_time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(web_time::Instant::now).elapsed().as_secs_f64()
}
