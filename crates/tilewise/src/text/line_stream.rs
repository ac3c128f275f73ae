//! Decodes an input of any length, some whole lines at a time.

use std::io::{ErrorKind, Read};

use encoding_rs::Decoder;

use super::encoding::{Encoding, decode};
use crate::{Result, limits};

/// The most bytes that are read at once.
const BLOCK_BYTES: usize = 1 << 20;
/// The fewest bytes from which UTF-16 can be recognised.
const DETECTION_BYTES: usize = 4;

/// Hands out whole lines as they arrive, in constant memory.
pub(crate) struct LineStream<R> {
    source: R,
    encoding: Encoding,
    /// `None` until the first bytes have shown the encoding.
    decoder: Option<Decoder>,
    block: Vec<u8>,
    /// The lines that were last handed out, and then the start of an unfinished line.
    text: String,
    /// How many bytes of `text` were handed out.
    handed_out: usize,
    /// Whether the lines that were last handed out ended in CR.
    after_cr: bool,
    /// How the source ended, once it has.
    end: Option<Result<()>>,
}

impl<R: Read> LineStream<R> {
    pub fn new(source: R, encoding: Encoding) -> Self {
        Self {
            source,
            encoding,
            decoder: None,
            block: vec![0; BLOCK_BYTES],
            text: String::new(),
            handed_out: 0,
            after_cr: false,
            end: None,
        }
    }

    /// The next lines, or `None` at the end. An error is returned only after all the whole lines
    /// before it.
    pub fn next_lines(&mut self) -> Result<Option<&str>> {
        self.text.drain(..self.handed_out);
        self.handed_out = 0;
        while self.handed_out == 0 {
            self.handed_out = match &self.end {
                None => self.read_whole_lines(),
                Some(Err(error)) => return Err(error.clone()),
                Some(Ok(())) if self.text.is_empty() => return Ok(None),
                // The last line needs no line end.
                Some(Ok(())) => self.text.len(),
            };
        }
        let lines = &self.text[..self.handed_out];
        // A CRLF that was split between two reads is one line end.
        let splits_crlf = self.after_cr && lines.starts_with('\n');
        self.after_cr = lines.ends_with('\r');
        Ok(Some(if splits_crlf { &lines[1..] } else { lines }))
    }

    /// Reads more text, and returns how many bytes of `text` are then whole lines.
    fn read_whole_lines(&mut self) -> usize {
        let old_length = self.text.len();
        if let Err(error) = self.read_block() {
            self.end = Some(Err(error));
        }
        match memchr::memrchr2(b'\n', b'\r', &self.text.as_bytes()[old_length..]) {
            Some(last_line_end) => old_length + last_line_end + 1,
            None => 0,
        }
    }

    /// Appends whatever the source has ready to `text`. It does not wait for a full block, so that
    /// a program at the other end of a pipe gets an answer to each line.
    fn read_block(&mut self) -> Result<()> {
        limits::check_file_bytes(self.text.len() as u64)?;
        let wanted = if self.decoder.is_none() { DETECTION_BYTES } else { 1 };
        let mut filled = 0;
        while filled < wanted && self.end.is_none() {
            match self.source.read(&mut self.block[filled..]) {
                Ok(0) => self.end = Some(Ok(())),
                Ok(read) => filled += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        let bytes = &self.block[..filled];
        let new_decoder = || self.encoding.detect(bytes).new_decoder_with_bom_removal();
        let decoder = self.decoder.get_or_insert_with(new_decoder);
        decode(decoder, bytes, &mut self.text, self.end.is_some())
    }
}
