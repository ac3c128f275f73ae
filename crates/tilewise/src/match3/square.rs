//! What one cell of a level holds, and how it is written.

use std::fmt::{self, Write};

use crate::error::refuse;
use crate::text::quote;
use crate::{Result, Size};

/// The most colours in a level.
pub(super) const COLORS: usize = 12;

/// A tile that clears more than itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Special {
    /// Clears its row. It is written `a-`.
    Row = 1,
    /// Clears its column: `a|`.
    Column,
    /// Clears the 3×3 cells around it: `a+`.
    Bomb,
    /// Has no colour, and clears all the tiles of one: `*`.
    ColorBomb,
}

impl Special {
    pub(super) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Bomb, Self::ColorBomb];

    fn sign(self) -> char {
        ['-', '|', '+', '*'][self as usize - 1]
    }
}

/// A cell of a level that is not a hole. It prints as a level's layout has it, without its jelly.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Square {
    /// The tile's colour, from 1 for `a`. It is 0 for a colour bomb and under a blocker.
    pub color: u8,
    /// What more the tile clears.
    pub special: Option<Special>,
    /// The layers of the blocker that stands here in place of a tile.
    pub blocker: u8,
    /// The layers of jelly.
    pub jelly: u8,
}

impl Square {
    pub(super) fn has_tile(self) -> bool {
        self.color != 0 || self.special.is_some()
    }
}

pub(super) fn color_name(color: u8) -> char {
    if (1..=COLORS).contains(&color.into()) { char::from(b'a' + color - 1) } else { '?' }
}

/// The colour that `name` stands for, if it is one of the first `colors`.
pub(super) fn color_named(name: char, colors: usize) -> Result<u8> {
    match (1..=colors as u8).find(|&color| color_name(color) == name.to_ascii_lowercase()) {
        Some(color) => Ok(color),
        None => {
            refuse!("\"{name}\" is no colour; this level has a to {}", color_name(colors as u8))
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_tile() {
            return f.write_char(
                char::from_digit(self.blocker.into(), 10).filter(|&c| c != '0').unwrap_or('?'),
            );
        }
        let color = (self.color != 0).then(|| color_name(self.color));
        color.into_iter().chain(self.special.map(Special::sign)).try_for_each(|c| f.write_char(c))
    }
}

/// Reads one row of a layout.
pub(super) fn read_row(text: &str, colors: usize) -> Result<Vec<Option<Square>>> {
    let (mut row, mut signs) = (Vec::new(), text.chars().peekable());
    while let Some(sign) = signs.next() {
        let mut square = Square::default();
        match sign {
            _ if sign.is_whitespace() => continue,
            '.' | '#' | '?' => {}
            '*' => square.special = Some(Special::ColorBomb),
            '1'..='9' => square.blocker = sign as u8 - b'0',
            'a'..='z' | 'A'..='Z' => {
                square.color = color_named(sign, colors)?;
                let follows = |special: &Special| signs.next_if_eq(&special.sign()).is_some();
                square.special = Special::ALL[..3].iter().copied().find(follows);
            }
            _ => refuse!(
                "{} means nothing in a layout; write ? for any tile, a letter for a colour, a- a| \
                 a+ or * for a special, 1 to 9 for a blocker, and . for a hole",
                quote(&sign.to_string())
            ),
        }
        row.push((!matches!(sign, '.' | '#')).then_some(square));
    }
    Ok(row)
}

/// The rows of a board, as [`read_row`] reads them.
pub(super) fn write_rows(size: Size, square: impl Fn(usize) -> Option<Square>) -> Vec<String> {
    let sign = |cell| square(cell).map_or(".".into(), |square| square.to_string());
    let row =
        |row| (row * size.columns()..(row + 1) * size.columns()).map(sign).collect::<Vec<_>>();
    (0..size.rows()).map(|number| row(number).join(" ")).collect()
}
