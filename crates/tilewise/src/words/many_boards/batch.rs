//! Lists and streams of boards, shared out among the threads.

use std::io::{Read, Write};

use super::Scorer;
use super::queue::{BOARDS_PER_BATCH, BoardQueue, Pushed, ScoredBoards};
use crate::error::refuse;
use crate::text::{LineStream, lines};
use crate::{Control, Encoding, Grid, GridReader, Result, parallel};

/// The boards of a list that a thread takes at a time.
const BOARDS_PER_TASK: usize = 4 * BOARDS_PER_BATCH;
/// A stream's text is cut into this many pieces for each thread, so that the threads end together.
const PIECES_PER_THREAD: usize = 16;
/// A piece that is shorter than this is not worth handing to another thread.
const MIN_PIECE_BYTES: usize = 1 << 12;
/// Room for a score of four digits and the end of its line.
const USUAL_SCORE_BYTES: usize = 5;

impl Scorer {
    /// The score of each board, in order. An error names the board, counted from 1, as its line.
    pub fn score_all(
        &self,
        boards: &[impl AsRef<str> + Sync],
        reader: GridReader,
        control: &Control,
    ) -> Result<Vec<u64>> {
        control.begin(boards.len() as u64);
        let parts = parallel::map(boards.chunks(BOARDS_PER_TASK), |boards| {
            self.score_task(control, boards, |queue, text| queue.push_text(text.as_ref(), reader))
        });
        join_scores(parts, boards.len())
    }

    /// As [`score_all`](Self::score_all), for boards that are grids already.
    ///
    /// ```
    /// # use tilewise::words::{Dictionary, Rules, Scorer, Solver};
    /// # let solver = Solver::new(Dictionary::from_words(["ate", "teas"])?, Rules::default());
    /// let grids = ["at/es".parse()?, "at/ex".parse()?];
    /// assert_eq!(Scorer::new(&solver)?.score_grids(&grids, &tilewise::Control::new())?, [2, 1]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn score_grids(&self, grids: &[Grid], control: &Control) -> Result<Vec<u64>> {
        control.begin(grids.len() as u64);
        let parts = parallel::map(grids.chunks(BOARDS_PER_TASK), |grids| {
            self.score_task(control, grids, BoardQueue::push_grid)
        });
        join_scores(parts, grids.len())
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
    /// let boards = &b"at/es\nat/ex\n"[..];
    /// let mut scores = Vec::new();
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
        let mut stream = LineStream::new(input, encoding);
        let mut lines_done = 0;
        let mut boards_done = 0;
        control.begin(0);
        while let Some(text) = stream.next_lines().map_err(|error| error.at_line(lines_done + 1))? {
            let pieces = cut_into_pieces(text);
            for piece in parallel::map(pieces, |piece| self.score_piece(piece, reader, control)) {
                output.write_all(&piece.printed)?;
                boards_done += piece.boards;
                lines_done += piece.last_line;
                piece.outcome.map_err(|error| error.at_line(lines_done))?;
            }
            output.flush()?;
        }
        if boards_done == 0 {
            refuse!("there is no board to score; give one a line");
        }
        Ok(())
    }

    /// Scores one thread's share of the boards, unless `control` has stopped.
    fn score_task<'a, B: Copy>(
        &'a self,
        control: &'a Control,
        boards: impl IntoIterator<Item = B>,
        push: impl FnMut(&mut BoardQueue<'a>, B) -> Pushed,
    ) -> ScoredBoards {
        match control.check() {
            Ok(()) => BoardQueue::score(self, control, boards, push),
            Err(error) => ScoredBoards { totals: Vec::new(), outcome: Err(error) },
        }
    }

    /// Scores and prints some whole lines of a stream.
    fn score_piece(&self, piece: &str, reader: GridReader, control: &Control) -> ScoredPiece {
        let mut last_line = 0;
        let texts = lines(piece).filter_map(|(number, text)| {
            last_line = number;
            if is_blank(text) { None } else { Some(text) }
        });
        let ScoredBoards { totals, outcome } =
            self.score_task(control, texts, |queue, text| queue.push_text(text, reader));
        if outcome.is_err() {
            // A board can fail in the queue, after later lines have been read.
            last_line = line_of_board(piece, totals.len());
        }

        let mut printed = Vec::with_capacity(USUAL_SCORE_BYTES * totals.len());
        for board in &totals {
            printed.extend_from_slice(itoa::Buffer::new().format(board.score).as_bytes());
            printed.push(b'\n');
        }
        ScoredPiece { printed, boards: totals.len(), last_line, outcome }
    }
}

/// What a thread makes of a piece of a stream.
struct ScoredPiece {
    /// A line for each board that was scored.
    printed: Vec<u8>,
    boards: usize,
    /// The piece's last line or, after an error, the faulty one, counted from 1 within the piece.
    last_line: usize,
    outcome: Result<()>,
}

/// The scores of all the parts of a list of `boards`, or the first error with its board's number.
fn join_scores(parts: Vec<ScoredBoards>, boards: usize) -> Result<Vec<u64>> {
    let mut scores = Vec::with_capacity(boards);
    for part in parts {
        scores.extend(part.totals.iter().map(|board| board.score));
        part.outcome.map_err(|error| error.at_line(scores.len() + 1))?;
    }
    Ok(scores)
}

#[inline]
fn is_blank(line: &str) -> bool {
    line.chars().all(char::is_whitespace)
}

/// The number of the line of `text` that has this many boards before it.
fn line_of_board(text: &str, boards_before: usize) -> usize {
    let mut boards = lines(text).filter(|(_, line)| !is_blank(line));
    boards.nth(boards_before).map_or(0, |(number, _)| number)
}

/// Cuts `text` between lines, into pieces for the threads to share.
fn cut_into_pieces(mut text: &str) -> Vec<&str> {
    let least_bytes = (text.len() / (PIECES_PER_THREAD * parallel::threads())).max(MIN_PIECE_BYTES);
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let beyond = text.as_bytes().get(least_bytes..).unwrap_or_default();
        let end = match memchr::memchr(b'\n', beyond) {
            Some(offset) => least_bytes + offset + 1,
            None => text.len(),
        };
        pieces.push(&text[..end]);
        text = &text[end..];
    }
    pieces
}
