//! libpq's password file: lines of `HOST:PORT:DATABASE:USER:PASSWORD`, where `*` matches anything.

use std::path::Path;

/// The password in `file` for the host, port, database and user that are `wanted`.
pub(super) fn look_up(file: &Path, wanted: [&str; 4]) -> Result<Option<String>, String> {
    let unusable = |cause: &dyn std::fmt::Display| {
        format!("cannot use the passfile {}: {cause}", file.display())
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if file.metadata().map_err(|error| unusable(&error))?.permissions().mode() & 0o077 != 0 {
            return Err(unusable(&"others may read it; chmod it to 0600"));
        }
    }
    let text = std::fs::read_to_string(file).map_err(|error| unusable(&error))?;
    Ok(find(&text, wanted))
}

fn find(text: &str, wanted: [&str; 4]) -> Option<String> {
    let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with('#'));
    lines.map(fields).find_map(|fields| {
        let fits = fields.iter().zip(wanted).all(|(field, wanted)| field == "*" || field == wanted);
        fields.into_iter().nth(4).filter(|_| fits)
    })
}

fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut chars) = (Vec::new(), String::new(), line.chars());
    while let Some(c) = chars.next() {
        match c {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.extend(chars.next()),
            c => field.push(c),
        }
    }
    fields.push(field);
    fields
}

#[test]
fn the_first_line_that_fits_counts_however_the_file_was_saved() {
    let text =
        "\u{feff}other:*:*:*:no\r\n#db:*:*:*:no\r\ndb:5432:*:ada:a\\:b\\\\\r\n*:*:*:*:any\r\n";
    assert_eq!(find(text, ["db", "5432", "games", "ada"]).unwrap(), r"a:b\");
    assert_eq!(find(text, ["db", "5432", "games", "bo"]).unwrap(), "any");
}
