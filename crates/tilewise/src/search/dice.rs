//! Sets of letter dice.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::error::refuse;
use crate::names::choose;
use crate::text::{lines, plural, quote};
use crate::{Error, Result, Size, limits};

/// A set of dice fits a `u128`.
const MOST: usize = 128;

/// The 4×4 sets are as bananagrammer.com lists them; the others follow second-hand listings.
const PRESETS: [(&str, &str); 4] = [
    (
        "classic",
        "AACIOT ABILTY ABJMOQu ACDEMP ACELRS ADENVZ AHMORS BIFORX DENOSW DKNOTU EEFHIY EGKLUY EGINTV \
         EHINPS ELPSTU GILRUW",
    ),
    (
        "modern",
        "AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY DISTTY EEGHNW EEINSU EHRTVW EIOSST \
         ELRTTY HIMNQuU HLNNRZ",
    ),
    (
        "big",
        "AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ CCENST CEIILT CEILPT CEIPST \
         DDHNOT DHHLOR DHLNOR DHLNOR EIIITT EMOTTT ENSSSU FIPRSY GORRVW IPRRRY NOOTUW OOOTTU",
    ),
    (
        "super-big",
        "AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN AEILMN AEINOU AFIRSY \
         [An][Er][He][In][Qu][Th] BBJKXZ CCENST CDDLNN CEIITT CEIPST CFGNUY DDHNOT DHHLOR DHHNOW \
         DHLNOR EHILRS EIILST EILPST EIO### EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW \
         OOOTTU",
    ),
];

/// Dice with letters on their faces.
///
/// ```
/// let dice = tilewise::search::Dice::parse("AE# B[th]Qu\nr s t\nl n r")?;
/// assert_eq!(dice.size().unwrap().to_string(), "2x2");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice(
    /// The faces of each die. A blocked face is empty.
    pub(super) Vec<Vec<String>>,
);

impl Dice {
    /// The names that [`preset`](Self::preset) knows.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.into_iter().map(|(name, _)| name)
    }

    /// `classic` or `modern` (16 dice), `big` (25) or `super-big` (36).
    pub fn preset(name: &str) -> Result<Self> {
        Self::parse(choose("dice", name, &PRESETS)?)
    }

    /// Reads dice as runs of faces, such as `ABJMOQu` or `EI[th]###`, where `#` is a blocked face.
    /// A line whose parts all have one or two letters, such as `A B Th Qu`, is one die. Any other
    /// that starts with `# ` is a comment.
    pub fn parse(text: &str) -> Result<Self> {
        limits::check_settings(text)?;
        let (text, mut dice) =
            (text.trim_start_matches('\u{FEFF}').nfc().collect::<String>(), Vec::new());
        for (number, line) in lines(&text) {
            let between = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
            let parts: Vec<_> = line.split(between).filter(|part| !part.is_empty()).collect();
            let is_face = |part: &&str| part.trim_matches(['[', ']']).graphemes(true).count() <= 2;
            let read = match parts.len() > 1 && parts.iter().all(is_face) {
                true => {
                    vec![parts.iter().map(|part| face(part.trim_matches(['[', ']']))).collect()]
                }
                false if line.starts_with("# ") => Vec::new(),
                false => parts.into_iter().map(run_of_faces).collect(),
            };
            for die in read {
                let die: Vec<_> = die.map_err(|error| error.at_line(number))?;
                // A title or a header would otherwise be taken for dice.
                if let Some(first) = dice.first().map(Vec::len).filter(|&first| first != die.len())
                {
                    let faces = plural(die.len(), "face");
                    let cause = format!(
                        "a die has {faces}, but the first has {first}; give only dice, all of one size"
                    );
                    return Err(Error::input(cause).at_line(number));
                }
                dice.push(die);
            }
            if dice.len() > MOST {
                refuse!("the set is past the limit of {MOST} dice");
            }
        }
        if dice.is_empty() {
            refuse!("there are no dice; write one a line, such as AAEEGN");
        }
        Ok(Self(dice))
    }

    /// Reads a file of dice.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        crate::text::load(path, |text| Self::parse(&text))
    }

    /// The square that these dice fill, if there is one.
    pub fn size(&self) -> Option<Size> {
        let side = self.0.len().isqrt();
        Size::new(side, side).ok().filter(|size| size.cells() == self.0.len())
    }
}

fn face(text: &str) -> Result<String> {
    match text {
        "#" | "." => Ok(String::new()),
        _ if !text.is_empty()
            && text.graphemes(true).all(|g| g.starts_with(char::is_alphanumeric)) =>
        {
            Ok(text.into())
        }
        _ => refuse!("{} is no face of a die; write letters, or # for a blocked face", quote(text)),
    }
}

fn run_of_faces(mut run: &str) -> Result<Vec<String>> {
    let mut faces = Vec::new();
    while let Some(first) = run.graphemes(true).next() {
        let bracketed = run.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let length = if run.starts_with("Qu") { 2 } else { first.len() };
        let (text, rest) = bracketed.unwrap_or(run.split_at(length));
        faces.push(face(text)?);
        run = rest;
        if faces.len() > 100 {
            refuse!("a die is past the limit of 100 faces");
        }
    }
    Ok(faces)
}

/// Gives each face a die of its own. `faces` are sets of the dice that have them. Dice are tried
/// from number `first` on, so that it picks among the ways. Returns the dice that are taken.
pub(super) fn assign(faces: &[u128], first: u32) -> Option<u128> {
    fn seat(
        face: usize,
        faces: &[u128],
        first: u32,
        holders: &mut [u8; MOST],
        free: u128,
        tried: &mut u128,
    ) -> Option<u32> {
        let next = |dice: u128| (dice.rotate_right(first).trailing_zeros() + first) % MOST as u32;
        if faces[face] & free != 0 {
            let die = next(faces[face] & free);
            holders[die as usize] = face as u8;
            return Some(die);
        }
        while faces[face] & !*tried != 0 {
            let die = next(faces[face] & !*tried) as usize;
            *tried |= 1 << die;
            if let Some(taken) = seat(holders[die].into(), faces, first, holders, free, tried) {
                holders[die] = face as u8;
                return Some(taken);
            }
        }
        None
    }
    let mut holders = [0; MOST];
    (0..faces.len()).try_fold(0, |taken: u128, face| {
        Some(taken | 1 << seat(face, faces, first, &mut holders, !taken, &mut 0)?)
    })
}
