//! The shades of a heat map.

use std::fmt::Display;

/// How much lighter than the greatest count the least may be, so that it still differs from 0.
const SHADE_RANGE: f64 = 0.9;

/// For whole numbers of any size, how dark a heat map draws each: from 0 for none to 1 for the most.
///
/// ```
/// assert_eq!(tilewise::render::shades(&[0, 40]), [0.0, 1.0]);
/// ```
pub fn shades(counts: &[impl Display]) -> Vec<f64> {
    // A count can be past the range of `f64`, but its logarithm cannot.
    let logarithms: Vec<f64> = counts.iter().map(|count| log10(&count.to_string())).collect();
    let greatest = logarithms.iter().copied().fold(0.0, f64::max);
    let shade = |logarithm: f64| {
        if !logarithm.is_finite() {
            return 0.0;
        }
        let share_of_greatest = 10f64.powf(logarithm - greatest);
        1.0 - SHADE_RANGE * (1.0 - share_of_greatest)
    };
    logarithms.into_iter().map(shade).collect()
}

/// The logarithm of the number that `digits` spell. It is not finite for 0.
fn log10(digits: &str) -> f64 {
    let leading = digits.get(..f64::DIGITS as usize).unwrap_or(digits);
    let dropped_digits = digits.len() - leading.len();
    leading.parse().map_or(f64::NEG_INFINITY, f64::log10) + dropped_digits as f64
}
