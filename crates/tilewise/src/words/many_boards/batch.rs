//! Boards as text, one to a line or to a string, scored in batches on all threads.

use std::io::{Read, Write};

use rustc_hash::FxHashMap;

use super::{Scorer, Shape, Tally};
use crate::error::refuse;
use crate::text::{LineStream, lines};
use crate::{Control, Encoding, Grid, GridReader, Result, Size, Tile, parallel};

/// The boards in one call of the kernel: enough to keep its seats full, few enough to stop soon.
const BOARDS: usize = 1024;
/// In the table of bytes, one that is not a tile by itself.
const NOT_PLAIN: u8 = u8::MAX;

impl Scorer {
    /// The score of each board, in order. An error names the board, counted from 1, as its line.
    pub fn score_all(
        &self,
        boards: &[impl AsRef<str> + Sync],
        reader: GridReader,
        control: &Control,
    ) -> Result<Vec<u64>> {
        let plain = self.plain_letters();
        control.begin(boards.len() as u64);
        let parts = parallel::map(boards.chunks(4 * BOARDS), |boards| {
            let mut batch = Batch::new(self, &plain, reader, control);
            let outcome = batch.score(boards.iter().map(AsRef::as_ref));
            (batch.tallies, outcome)
        });
        let mut scores = Vec::with_capacity(boards.len());
        for (tallies, outcome) in parts {
            scores.extend(tallies.iter().map(|tally| tally.score));
            outcome.map_err(|error| error.at_line(scores.len() + 1))?;
        }
        Ok(scores)
    }

    /// Reads a board from each line of `input`, and writes its score as a line of `output`.
    ///
    /// It works as lines arrive, in constant memory, and passes over blank lines. At a bad line it
    /// has written the scores of all the lines before it.
    ///
    /// ```
    /// # use tilewise::{Encoding, GridReader, words::Scorer};
    /// # use tilewise::words::{Dictionary, Rules, Solver};
    /// # let solver = Solver::new(Dictionary::from_words(["ate", "teas"])?, Rules::default());
    /// # let control = tilewise::Control::new();
    /// let (boards, mut scores) = (&b"at/es\nat/ex\n"[..], Vec::new());
    /// let scorer = Scorer::new(&solver)?;
    /// scorer.score_lines(boards, Encoding::default(), GridReader::new(), &mut scores, &control)?;
    /// assert_eq!(scores, b"2\n1\n");
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn score_lines(
        &self,
        input: impl Read,
        encoding: Encoding,
        reader: GridReader,
        mut output: impl Write,
        control: &Control,
    ) -> Result<()> {
        let plain = self.plain_letters();
        let (mut stream, mut lines_done, mut boards_done) =
            (LineStream::new(input, encoding), 0, 0);
        control.begin(0);
        while let Some(text) = stream.next_lines().map_err(|e| e.at_line(lines_done + 1))? {
            let parts = parallel::map(pieces(text), |piece| {
                let mut batch = Batch::new(self, &plain, reader, control);
                let mut last = 0;
                let boards = lines(piece).inspect(|line| last = line.0).map(|(_, text)| text);
                let outcome = batch.score(boards.filter(|text| !is_blank(text)));
                let mut printed = Vec::with_capacity(5 * batch.tallies.len());
                for tally in &batch.tallies {
                    printed.extend_from_slice(itoa::Buffer::new().format(tally.score).as_bytes());
                    printed.push(b'\n');
                }
                (piece, printed, batch.tallies.len(), outcome.map(|()| last))
            });
            for (piece, printed, boards, outcome) in parts {
                output.write_all(&printed)?;
                boards_done += boards;
                lines_done += outcome.map_err(|error| {
                    let faulty = lines(piece).filter(|(_, text)| !is_blank(text)).nth(boards);
                    error.at_line(lines_done + faulty.map_or(0, |(line, _)| line))
                })?;
            }
            output.flush()?;
        }
        if boards_done == 0 {
            refuse!("there is no board to score; give one a line");
        }
        Ok(())
    }

    /// The kernel's letter for each byte that is a tile or a hole by itself.
    fn plain_letters(&self) -> [u8; 256] {
        std::array::from_fn(|byte| {
            let letter = match byte as u8 {
                b'.' | b'#' => self.letter(None),
                byte @ (b'a'..=b'z' | b'A'..=b'Z') => {
                    self.letter(Some(Tile::new(char::from(byte).encode_utf8(&mut [0]))))
                }
                _ => None,
            };
            letter.unwrap_or(NOT_PLAIN)
        })
    }
}

#[inline]
fn is_blank(line: &str) -> bool {
    line.chars().all(char::is_whitespace)
}

/// Cuts whole lines into pieces for the threads to share.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    let length = (text.len() / (16 * parallel::threads())).max(1 << 12);
    std::iter::from_fn(move || {
        let end = text.as_bytes().get(length..).and_then(|rest| memchr::memchr(b'\n', rest));
        let piece;
        (piece, text) = text.split_at(end.map_or(text.len(), |end| length + end + 1));
        (!piece.is_empty()).then_some(piece)
    })
}

/// Gathers successive boards of one size for the kernel.
struct Batch<'a> {
    scorer: &'a Scorer,
    plain: &'a [u8; 256],
    reader: GridReader,
    control: &'a Control,
    shape: Option<Shape>,
    /// Whether a single run of as many tiles as the shape has reads as that shape.
    runs_fit: bool,
    waiting: Vec<u8>,
    known_tiles: FxHashMap<String, Option<u8>>,
    tallies: Vec<Tally>,
}

impl<'a> Batch<'a> {
    fn new(
        scorer: &'a Scorer,
        plain: &'a [u8; 256],
        reader: GridReader,
        control: &'a Control,
    ) -> Self {
        let (shape, runs_fit, waiting, known_tiles, tallies) = Default::default();
        Self { scorer, plain, reader, control, shape, runs_fit, waiting, known_tiles, tallies }
    }

    /// After an error, there is a tally for each board before the faulty one.
    fn score<'t>(&mut self, mut boards: impl Iterator<Item = &'t str>) -> Result<()> {
        let outcome = boards.try_for_each(|text| self.add(text));
        self.flush().and(outcome)
    }

    #[inline]
    fn add(&mut self, text: &str) -> Result<()> {
        if let Some(size) = self.shape.as_ref().map(|shape| shape.size) {
            if self.waiting.len() >= BOARDS * size.cells() {
                self.flush()?;
            }
            if self.add_plain(text.as_bytes(), size) {
                return Ok(());
            }
        }
        self.add_grid(&self.reader.read(text)?)
    }

    /// Takes a board of the same size as the last, if it is a run of ASCII letters or has the `/` form.
    #[inline]
    fn add_plain(&mut self, text: &[u8], size: Size) -> bool {
        let (start, plain) = (self.waiting.len(), self.plain);
        let mut add = |row: &[u8]| self.waiting.extend(row.iter().map(|&b| plain[usize::from(b)]));
        if self.runs_fit && text.len() == size.cells() {
            add(text);
        } else if size.rows() > 1 && text.len() == size.cells() + size.rows() - 1 {
            let rows = text.chunks(size.columns() + 1);
            rows.for_each(|row| {
                add(row.strip_suffix(b"/").filter(|r| r.len() == size.columns()).unwrap_or(row))
            });
        }
        let added = &self.waiting[start..];
        let fits =
            added.len() == size.cells() && added.iter().fold(0, |all, l| all | l) != NOT_PLAIN;
        if !fits {
            self.waiting.truncate(start);
        }
        fits
    }

    fn add_grid(&mut self, grid: &Grid) -> Result<()> {
        if self.shape.as_ref().is_none_or(|shape| shape.size != grid.size) {
            self.flush()?;
            self.shape = self.scorer.shape(grid.size)?;
            self.runs_fit = self.reader.size.is_some() || grid.size.rows() == grid.size.columns();
        }
        let letters = (0..grid.size.cells()).map(|index| match grid.tile_at(index) {
            Some(tile) if tile == Tile::new(tile.text) => match self.known_tiles.get(tile.text) {
                Some(&letter) => letter,
                None => *self
                    .known_tiles
                    .entry(tile.text.into())
                    .or_insert(self.scorer.letter(Some(tile))),
            },
            other => self.scorer.letter(other),
        });
        if let Some(letters) = self.shape.as_ref().and_then(|_| letters.collect::<Option<Vec<_>>>())
        {
            self.waiting.extend(letters);
            return Ok(());
        }
        self.flush()?;
        self.tallies.push(self.scorer.tally_slowly(grid, self.control)?);
        self.control.advance(1);
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let Some(shape) = self.shape.as_ref().filter(|_| !self.waiting.is_empty()) else {
            return Ok(());
        };
        let score =
            |()| self.scorer.tally_into(shape, &self.waiting, self.control, &mut self.tallies);
        let outcome = self.control.check().and_then(score);
        self.control.advance((self.waiting.len() / shape.size.cells()) as u64);
        self.waiting.clear();
        outcome
    }
}
