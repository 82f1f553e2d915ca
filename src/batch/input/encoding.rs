//! Finds out how a file's text is encoded.

use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, FileProblem, Result};
use crate::table::file::MAGIC;

const SNIFFED_BYTES: u64 = 4096;

/// The same text in an encoding whose line breaks are single bytes. Refuses a binary file.
pub(super) fn without_utf16<'a>(
    mut input: Box<dyn Read + 'a>,
    name: &Path,
) -> Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(SNIFFED_BYTES).read_to_end(&mut start).map_err(Error::reading(name))?;
    let utf16 = utf16(&start);
    if let Some(what) = binary_kind(&start, utf16) {
        return Err(FileProblem::Foreign(format!("a text file but {what}")).at(name));
    }
    // A terminal ends its input only once, and would wait for more if it were asked again.
    let rest = input.take(if (start.len() as u64) < SNIFFED_BYTES { 0 } else { u64::MAX });
    let whole = Cursor::new(start).chain(rest);
    Ok(match utf16 {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(whole)),
        None => Box::new(whole),
    })
}

/// Each line is judged alone, since a file may be plain ASCII for its first million rows.
pub(super) fn decode_line(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|not_utf8| {
        let bytes = not_utf8.as_bytes();
        // These start all kana, signs and common kanji, and are no accented letters in the West.
        let looks_japanese = bytes.iter().any(|byte| (0x81..=0x9f).contains(byte));
        let japanese = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes);
        let western = || WINDOWS_1252.decode_without_bom_handling(bytes).0;
        japanese.filter(|_| looks_japanese).unwrap_or_else(western).into_owned()
    })
}

fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(start) {
        return [UTF_16LE, UTF_16BE].contains(&marked).then_some(marked);
    }
    // The right byte order is the one that shows line breaks, or failing that more ASCII.
    let score = |encoding: &&'static Encoding| {
        let text = encoding.decode_without_bom_handling(start).0;
        (text.matches(['\n', '\r']).count(), text.chars().filter(char::is_ascii).count())
    };
    let likelier = [UTF_16BE, UTF_16LE].into_iter().max_by_key(score)?;
    let (breaks, ascii) = score(&likelier);
    // One stray NUL beside a line break does not make UTF-16.
    let break_bytes = start.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
    (2 * breaks > break_bytes || ascii > start.len() / 8).then_some(likelier)
}

fn binary_kind(start: &[u8], utf16: Option<&'static Encoding>) -> Option<&'static str> {
    let signatures: [(&[u8], &str); 4] = [
        (b"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV"),
        (b"\xd0\xcf\x11\xe0", "a workbook; save the sheet as CSV"),
        (b"\x1f\x8b", "a gzip archive; unpack it first"),
        (&MAGIC, "a table; `audit` checks those"),
    ];
    if let Some((_, what)) = signatures.iter().find(|(bytes, _)| start.starts_with(bytes)) {
        return Some(what);
    }
    let text = utf16.unwrap_or(WINDOWS_1252).decode_without_bom_handling(start).0;
    text.contains(|c| c < '\t').then_some("binary, or in an unknown encoding; save it as UTF-8")
}
