//! Files that declare their columns above the data: Weka's ARFF and Orange's tab files.

use super::{ColumnKind, ReadOptions, Separator, refuse};
use crate::Result;
use std::borrow::Cow;

/// What a file says of its own columns.
#[derive(Default)]
pub struct Declarations {
    /// How many lines at the top hold them and the header.
    pub lines: usize,
    pub separator: Option<Separator>,
    pub kinds: Vec<Option<ColumnKind>>,
    pub target: Option<usize>,
    /// Columns that only describe a row.
    pub ignored: Vec<usize>,
}

impl Declarations {
    /// The text as a plain table with a header, each row on the line where it was.
    pub fn take_from(text: Cow<'_, str>) -> Result<(Cow<'_, str>, Self)> {
        let first = text.lines().map(str::trim).find(|line| !is_arff_comment(line));
        let found = match first.and_then(|line| after_keyword(line, "@relation")) {
            Some(_) => Some(arff(&text)?),
            None => orange(&text),
        };
        Ok(found.map_or((text, Self::default()), |(plain, declared)| (plain.into(), declared)))
    }

    /// The user's options, with the declared form wherever the user has chosen none.
    pub fn complete(&self, options: &ReadOptions) -> ReadOptions {
        let kind = |index: usize| {
            let kind_in = |kinds: &[Option<ColumnKind>]| kinds.get(index).copied().flatten();
            kind_in(&options.kinds).or(kind_in(&self.kinds))
        };
        ReadOptions {
            header: options.header.or((self.lines > 0).then_some(true)),
            separator: options.separator.or(self.separator),
            kinds: (0..options.kinds.len().max(self.kinds.len())).map(kind).collect(),
            ..options.clone()
        }
    }
}

fn is_arff_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with('%')
}

fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then_some(rest.trim_start())
}

fn arff(text: &str) -> Result<(String, Declarations)> {
    let (mut declared, mut names) = (Declarations::default(), Vec::new());
    let mut lines = text.lines().map(str::trim);
    // The header takes the place of "@data".
    let mut plain = String::with_capacity(text.len());
    loop {
        let Some(line) = lines.next() else {
            return refuse("This ARFF file has no “@data” line, so it holds no rows.");
        };
        declared.lines += 1;
        if after_keyword(line, "@data").is_some() {
            break;
        }
        plain.push('\n');
        if let Some(attribute) = after_keyword(line, "@attribute") {
            let (name, kind) = match attribute.strip_prefix(['\'', '"']) {
                Some(rest) => rest.split_once(&attribute[..1]),
                None => attribute.split_once(char::is_whitespace),
            }
            .unwrap_or((attribute, ""));
            names.push(format!("\"{}\"", name.replace('"', "\"\"")));
            declared.kinds.push(kind.trim_start().starts_with('{').then_some(ColumnKind::Text));
        }
    }
    plain += &names.join(",");
    for line in lines {
        if line.starts_with('{') {
            return refuse("This ARFF file lists its rows in the sparse form. Save it as CSV.");
        }
        plain.push('\n');
        if line.starts_with('%') {
            plain.extend(["% ", line]);
        } else if line.contains('"') {
            plain += line;
        } else {
            // ARFF may quote with ', and then writes \' for an apostrophe.
            let parts: Vec<_> = line.split("\\'").map(|part| part.replace('\'', "\"")).collect();
            plain += &parts.join("'");
        }
    }
    Ok((plain, Declarations { separator: Some(Separator::Comma), ..declared }))
}

/// Below the names comes a line of types, and then one of roles.
fn orange(text: &str) -> Option<(String, Declarations)> {
    let mut parts = text.splitn(4, '\n');
    let [names, types, roles, rows] = [parts.next()?, parts.next()?, parts.next()?, parts.next()?];
    let mut declared =
        Declarations { lines: 3, separator: Some(Separator::Tab), ..Declarations::default() };
    let mut names_a_type = false;
    for kind in types.split('\t').map(str::trim) {
        declared.kinds.push(match kind {
            "d" | "discrete" | "s" | "string" | "text" => Some(ColumnKind::Text),
            "c" | "continuous" | "t" | "time" | "" => None,
            // A list of the column's values.
            _ if kind.contains(' ') => Some(ColumnKind::Text),
            _ => return None,
        });
        names_a_type |= !kind.is_empty() && !kind.contains(' ');
    }
    for (index, role) in roles.split('\t').map(str::trim).enumerate() {
        match role {
            "c" | "class" => declared.target = declared.target.or(Some(index)),
            "m" | "meta" | "i" | "ignore" | "w" | "weight" => declared.ignored.push(index),
            "" => {}
            _ => return None,
        }
    }
    // Two rows of single letters could be data, but then no role would be blank or a word.
    let has_roles = roles.split('\t').any(|role| role.trim().len() != 1);
    (names_a_type && has_roles && declared.kinds.len() > 1)
        .then(|| (format!("{names}\n\n\n{rows}"), declared))
}
