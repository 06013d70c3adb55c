//! Keeps a RON text's comments when a tool writes it anew.

use std::collections::HashMap;

/// The text's comments, each with the line of code that it stands beside or above; none for those at the top.
fn comments(text: &str) -> Vec<(&str, Option<String>)> {
    let mut found = Vec::new();
    let mut code = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let up_to = |end: &str, from: usize| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let len = match first {
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => block_len(rest),
            '"' | '\'' => quoted_len(rest, first),
            'r' if rest.starts_with("r#\"") => up_to("\"#", 3),
            _ => first.len_utf8(),
        };
        let (piece, after) = rest.split_at(len);
        if piece.starts_with("//") || piece.starts_with("/*") {
            found.push((piece, code.len()))
        } else {
            code += piece
        }
        rest = after;
    }
    let line_at = |at: usize| {
        let start = code[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = code[start..].lines().find(|line| !line.trim().is_empty());
        line.filter(|_| !code[..at].trim().is_empty()).map(squeezed)
    };
    found.into_iter().map(|(comment, at)| (comment, line_at(at))).collect()
}

/// Block comments nest.
fn block_len(text: &str) -> usize {
    let mut depth = 0;
    let mut at = 0;
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        let step = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        depth += step;
        at = at + 1 + step.unsigned_abs() as usize;
        if depth == 0 {
            return at;
        }
    }
    text.len()
}

fn quoted_len(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let mut ends = |character: char| {
        !std::mem::replace(&mut is_escaped, false) && {
            is_escaped = character == '\\';
            character == quote
        }
    };
    text[1..].find(&mut ends).map_or(text.len(), |at| at + 2)
}

fn squeezed(line: &str) -> String {
    line.split_whitespace().collect::<String>().trim_end_matches(',').to_owned()
}

/// `new` with each comment of `old` above the line that it belonged to, or at the top if that line is gone.
pub fn carry_comments(old: &str, new: &str) -> String {
    let comments = comments(old);
    if comments.is_empty() {
        return new.to_owned();
    }
    let places: HashMap<String, usize> = new
        .lines()
        .enumerate()
        .map(|(place, line)| (squeezed(line), place))
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .collect();
    let mut lines: Vec<(Vec<&str>, &str)> = new.lines().map(|line| (Vec::new(), line)).collect();
    for (comment, line) in comments {
        lines[line.and_then(|line| places.get(&line).copied()).unwrap_or(0)].0.push(comment);
    }
    let with_comments = |(comments, line): (Vec<&str>, &str)| {
        let indent = &line[..line.len() - line.trim_start().len()];
        comments.iter().map(|comment| format!("{indent}{comment}\n")).collect::<String>() + line + "\n"
    };
    lines.into_iter().map(with_comments).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_comment_is_lost_and_no_text_is_taken_for_one() {
        let old = "// Top\n(\n a: \"\\\"//\", // of a\n /* of /* b */ */\n b:'/',\n c: 1, // of c\n)";
        let new = "(\n    a: \"\\\"//\",\n    b: '/',\n    c: 2,\n)\n";
        let expected =
            "// Top\n// of c\n(\n    // of a\n    a: \"\\\"//\",\n    /* of /* b */ */\n    b: '/',\n    c: 2,\n)\n";
        assert_eq!(carry_comments(old, new), expected);
    }
}
