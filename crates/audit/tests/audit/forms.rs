//! Files as people save them, and as they come to harm.

use std::io::{self, Read, Write};

use flate2::{Compression, write::GzEncoder};
use serde_json::Value;
use skald_audit::{Audit, Lines};
use skald_testkit::kinds;

use crate::log::{assert_fault, export, fight, verify};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// `value` with its keys reversed, spaces, and all but ASCII escaped.
fn respelled(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            let fields = fields.iter().rev().map(|(k, v)| format!("{k:?} :\t{}", respelled(v)));
            format!("{{ {} }}", Vec::from_iter(fields).join(", "))
        }
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(respelled)).join(","))
        }
        _ => (value.to_string().encode_utf16())
            .map(|unit| match u8::try_from(unit) {
                Ok(ascii @ ..0x80) => char::from(ascii).into(),
                _ => format!("\\u{unit:04X}"),
            })
            .collect(),
    }
}

/// Other files that mean what `file` does, and keep its line numbers.
pub(crate) fn resaved(file: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    let (start, end) = file.as_bytes().split_at(file.len() / 2);
    let respelled = file.lines().map(|line| respelled(&serde_json::from_str(line).unwrap()) + "\n");
    vec![
        respelled.collect::<String>().into(),
        file.replace('\n', "\r").into(),
        file.trim_end().into(),
        format!("{file} \n\n").into(),
        utf16(file, u16::to_le_bytes),
        utf16(file, u16::to_be_bytes),
        utf16(&marked, u16::to_be_bytes),
        gzip(&utf16(&marked, u16::to_le_bytes)),
        [gzip(start), gzip(end)].concat(),
        marked.into(),
    ]
}

/// Gives one byte at a time, and at the end fails if it is told to.
struct Trickle<'a>(&'a [u8], Option<io::ErrorKind>);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.1.filter(|_| self.0.is_empty()) {
            Some(failure) => Err(failure.into()),
            None => self.0.by_ref().take(1).read(buffer),
        }
    }
}

#[test]
fn every_form_gives_the_same_records_however_its_bytes_arrive() {
    let table = fight();
    for form in resaved(&export(table.records())) {
        let mut lines = Lines::open(Trickle(&form, None), &kinds(), u64::MAX).unwrap();
        let read = Vec::from_iter(std::iter::from_fn(|| lines.next_record().unwrap()));
        assert_eq!((&read[..], lines.line()), (table.records(), 11));
    }
}

#[test]
fn a_surrogate_pair_may_lie_across_any_chunk_of_utf16() {
    let file = export(fight().records());
    for pad in ["", " "] {
        let noted = file.replacen('{', &format!("{{{pad}\"note\":\"{}\",", "🐉".repeat(9000)), 1);
        assert_eq!(verify(utf16(&noted, u16::to_le_bytes)).unwrap().fault, None);
    }
}

#[test]
fn blank_lines_count_when_a_fault_is_placed() {
    let file = export(fight().records()).replace("hp_full", "other").replace('\n', "\r\n \r\n");
    assert_fault(file, "broken skipped ok", 11, "was changed");
}

#[test]
fn a_damaged_record_is_a_fault_that_names_its_cause() {
    let file = export(fight().records());
    for (damage, says) in [
        (r#""seq":2,"seq":2"#, "the key \"seq\" is repeated"),
        (r#""seq":2,"x":"\ud800""#, "lone surrogate"),
        (r#""seq":2,"x":"\udc00""#, "lone surrogate"),
        (r#""seq":2,"x":[1.5]"#, "`x[0]` is 1.5"),
        (r#""seq":2,"x":9007199254740993"#, "within 2^53"),
        (r#""seq":"2""#, "`seq`"),
        (&format!(r#""seq":2,"x":{}"#, "[".repeat(9000)), "nested"),
    ] {
        assert_fault(file.replace(r#""seq":2"#, damage), "broken skipped ok", 3, says);
    }
}

#[test]
fn a_cut_off_file_is_a_fault_on_its_last_line() {
    let file = export(fight().records());
    let (dragon, seal) = (file.find('🐉').unwrap(), file.len() - 9);
    assert_fault(&file.as_bytes()[..dragon + 2], "broken skipped missing", 3, "cut off");
    assert_fault(&file[..seal], "ok ok broken", 11, "cut off");
}

#[test]
fn a_re_encoded_file_is_called_that() {
    let file = export(fight().records());
    let narrowed = Vec::from_iter(file.chars().map(|c| u8::try_from(c).unwrap_or(b'?')));
    let widened = String::from_iter(file.bytes().map(char::from));
    let mut halved = Vec::from_iter(file.encode_utf16());
    halved.retain(|unit| !(0xdc00..0xe000).contains(unit));
    let halved = Vec::from_iter(halved.into_iter().flat_map(u16::to_le_bytes));
    for form in [narrowed, widened.into(), halved] {
        let fault = verify(form).unwrap().fault.unwrap();
        assert!(fault.reason.contains("Windows-1252"), "{fault}");
    }
}

#[test]
fn what_is_no_log_gets_no_verdict() {
    let file = export(fight().records());
    let packed = gzip(file.as_bytes());
    let cases: [(Vec<u8>, &str); 9] = [
        (b" \n".into(), "empty"),
        (format!("[{}]", file.replace('\n', ",")).into(), "JSON array"),
        (file.replace('{', "{\n  ").into(), "pretty-printed"),
        (file.replacen("\"version\":1", "\"version\":2", 1).into(), "newer Skald"),
        (file.replacen("\"version\":1", "\"version\":\"1\"", 1).into(), "`version`"),
        (file.replacen("chores", "chess", 1).into(), "\"chess\""),
        (b"{\"code\":\"forbidden\"}".into(), "no header"),
        (b"\x89PNG\r\n".into(), "not text"),
        (packed[..packed.len() - 4].into(), "gzip data is cut off"),
    ];
    for (form, says) in cases {
        let error = verify(form).unwrap_err();
        assert!(error.reason.contains(says) && !error.is_io() && !error.is_too_large(), "{error}");
    }
}

#[test]
fn the_bound_is_on_the_decoded_text_and_a_line_has_its_own() {
    let file = export(fight().records());
    let (packed, size) = (gzip(file.as_bytes()), file.len() as u64);
    let audit = |max| Audit::open(&packed[..], &kinds(), max).unwrap().finish();
    assert!(audit(size).is_ok() && audit(size - 1).unwrap_err().is_too_large());
    let endless = Audit::open(file.as_bytes().chain(io::repeat(b'x')), &kinds(), u64::MAX).unwrap();
    let error = endless.finish().unwrap_err();
    assert_eq!((error.is_too_large(), error.line), (true, 12));
}

#[test]
fn a_failing_source_is_not_blamed_on_the_file() {
    let packed = gzip(export(fight().records()).as_bytes());
    let source = Trickle(&packed[..packed.len() / 2], Some(io::ErrorKind::UnexpectedEof));
    let audit = Audit::open(source, &kinds(), u64::MAX).and_then(|audit| audit.finish());
    assert!(audit.unwrap_err().is_io());
}
