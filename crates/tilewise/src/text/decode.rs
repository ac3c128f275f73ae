//! Bytes to text.

use std::io::{ErrorKind, Read};
use std::str::FromStr;

use encoding_rs::{Decoder, DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

use super::line_at;
use crate::error::refuse;
use crate::{Error, Result, limits};

/// How a file's bytes spell its text.
///
/// The default reads UTF-8 and UTF-16 and refuses anything else, since a legacy encoding can only be
/// guessed. Parse a label such as `windows-1252` or `euc-kr` to read one. A byte-order mark always wins.
///
/// ```
/// let latin: tilewise::Encoding = "windows-1252".parse()?;
/// assert_eq!(latin.read(&b"m\xE8re"[..])?, "mère");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        let standard = match label.to_ascii_lowercase().as_str() {
            "cp949" => "euc-kr",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "latin-1" => "latin1",
            _ => label,
        };
        match encoding_rs::Encoding::for_label_no_replacement(standard.as_bytes()) {
            Some(encoding) => Ok(Self(Some(encoding))),
            None => refuse!("unknown encoding \"{label}\"; try windows-1252, koi8-r or euc-kr"),
        }
    }
}

impl Encoding {
    /// Reads all of `source`, up to 1 GiB, as text without a byte-order mark.
    pub fn read(self, source: impl Read) -> Result<String> {
        self.read_into(Vec::new(), source)
    }

    /// Reads the file at `path` as [`read`](Self::read) does. An error names the file.
    #[cfg(feature = "files")]
    pub fn load(self, path: impl AsRef<std::path::Path>) -> Result<String> {
        let read = || {
            let file = std::fs::File::open(&path)?;
            let length = file.metadata()?.len();
            check_length(length)?;
            limits::check_memory(length as usize)?;
            self.read_into(Vec::with_capacity(length as usize + 1), file)
        };
        read().map_err(|error| error.in_file(path.as_ref().display()))
    }

    fn read_into(self, mut bytes: Vec<u8>, source: impl Read) -> Result<String> {
        source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        check_length(bytes.len() as u64)?;
        let encoding = self.detect(&bytes);
        if encoding == UTF_8 && !bytes.starts_with(b"\xEF\xBB\xBF") && !has_nul(&bytes) {
            match String::from_utf8(bytes) {
                Ok(text) => return Ok(text),
                Err(error) => bytes = error.into_bytes(),
            }
        }
        let mut text = String::new();
        match decode(&mut encoding.new_decoder_with_bom_removal(), &bytes, &mut text, true) {
            Ok(()) => Ok(text),
            Err(error) => Err(error.at_line(line_at(text.as_bytes(), text.len()))),
        }
    }

    fn detect(self, start: &[u8]) -> &'static encoding_rs::Encoding {
        if let Some(encoding) = encoding_rs::Encoding::for_bom(start).map(|bom| bom.0).or(self.0) {
            return encoding;
        }
        // Latin text in UTF-16 has a zero in every other byte.
        let units = start[..start.len().min(1024)].as_chunks::<2>().0;
        let zeros = |side: usize| units.iter().filter(|unit| unit[side] == 0).count();
        match (zeros(0), zeros(1)) {
            (0, odd) if odd > 1 && 2 * odd > units.len() => UTF_16LE,
            (even, 0) if even > 1 && 2 * even > units.len() => UTF_16BE,
            _ => UTF_8,
        }
    }
}

/// Parses the text of the file at `path`, and names the file in any error.
#[cfg(feature = "files")]
pub(crate) fn load<T>(
    path: impl AsRef<std::path::Path>,
    parse: impl FnOnce(String) -> Result<T>,
) -> Result<T> {
    parse(Encoding::default().load(&path)?).map_err(|error| error.in_file(path.as_ref().display()))
}

fn check_length(bytes: u64) -> Result<()> {
    if bytes > limits::FILE_BYTES as u64 {
        refuse!("the input is past the limit of 1 GiB");
    }
    Ok(())
}

fn has_nul(bytes: &[u8]) -> bool {
    memchr::memchr(0, bytes).is_some()
}

/// Appends the text of `bytes`. After an error, `text` ends where the fault begins.
fn decode(decoder: &mut Decoder, mut bytes: &[u8], text: &mut String, last: bool) -> Result<()> {
    loop {
        let start = text.len();
        text.reserve(bytes.len() + 16);
        let (result, read) = decoder.decode_to_string_without_replacement(bytes, text, last);
        bytes = &bytes[read..];
        if let Some(nul) = memchr::memchr(0, &text.as_bytes()[start..]) {
            text.truncate(start + nul);
            refuse!("this is not text: it holds a NUL byte; save it as plain text or CSV");
        }
        match result {
            DecoderResult::InputEmpty => return Ok(()),
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => {
                let cause = format!("this is not valid {}", decoder.encoding().name());
                return Err(Error::input(cause).or_try("save it as UTF-8").or_set(
                    "name its encoding",
                    "encoding",
                    "windows-1252",
                ));
            }
        }
    }
}

/// Hands out whole lines as they arrive, in constant memory.
pub(crate) struct LineStream<R> {
    source: R,
    encoding: Encoding,
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    text: String,
    handed_out: usize,
    after_cr: bool,
    end: Option<Result<()>>,
}

impl<R: Read> LineStream<R> {
    const BLOCK: usize = 1 << 20;
    /// Enough to recognise UTF-16.
    const FIRST_BYTES: usize = 4;

    pub fn new(source: R, encoding: Encoding) -> Self {
        let (bytes, text) = (vec![0; Self::BLOCK], String::new());
        Self {
            source,
            encoding,
            decoder: None,
            bytes,
            text,
            handed_out: 0,
            after_cr: false,
            end: None,
        }
    }

    /// The next lines. A fault comes after the whole lines before it.
    pub fn next_lines(&mut self) -> Result<Option<&str>> {
        self.text.drain(..std::mem::take(&mut self.handed_out));
        while self.handed_out == 0 {
            match self.end.clone() {
                Some(end) if end.is_err() || self.text.is_empty() => return end.map(|()| None),
                Some(_) => self.handed_out = self.text.len(),
                None => {
                    let searched = self.text.len();
                    if let Err(error) = self.fill() {
                        self.end = Some(Err(error));
                    }
                    let last = memchr::memrchr2(b'\n', b'\r', &self.text.as_bytes()[searched..]);
                    self.handed_out = last.map_or(0, |at| searched + at + 1);
                }
            }
        }
        let lines = &self.text[..self.handed_out];
        // A CRLF may be split between two reads.
        let skip = std::mem::replace(&mut self.after_cr, lines.ends_with('\r'));
        Ok(Some(lines.strip_prefix('\n').filter(|_| skip).unwrap_or(lines)))
    }

    fn fill(&mut self) -> Result<()> {
        check_length(self.text.len() as u64)?;
        let wanted = if self.decoder.is_none() { Self::FIRST_BYTES } else { 1 };
        let mut filled = 0;
        while filled < wanted && self.end.is_none() {
            match self.source.read(&mut self.bytes[filled..]) {
                Ok(0) => self.end = Some(Ok(())),
                Ok(read) => filled += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        let bytes = &self.bytes[..filled];
        let start = || self.encoding.detect(bytes).new_decoder_with_bom_removal();
        decode(self.decoder.get_or_insert_with(start), bytes, &mut self.text, self.end.is_some())
    }
}
