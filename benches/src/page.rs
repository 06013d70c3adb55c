//! The tables of docs/performance.md.

use std::path::Path;

/// Prints a Markdown table. The cells of `header` and of each row are parted by ` | `.
/// With the argument `--write`, it also takes the place of the page's table of that title.
pub fn table(title: &str, header: &str, rows: impl IntoIterator<Item = String>) {
    let heading = format!("\n### {title}\n\n");
    let rows: String = rows.into_iter().map(|row| format!("| {row} |\n")).collect();
    let table = format!("| {header} |\n|{}\n{rows}", "---|".repeat(header.split('|').count()));
    print!("{heading}{table}");
    if std::env::args().any(|argument| argument == "--write") {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/performance.md");
        let page = std::fs::read_to_string(&path).expect("the page can be read");
        let section = page.find(&heading).unwrap_or_else(|| panic!("the page has no table {title:?}"));
        let start = section + page[section..].find("\n|").expect("a table follows the heading") + 1;
        let old: usize =
            page[start..].split_inclusive('\n').take_while(|line| line.starts_with('|')).map(str::len).sum();
        std::fs::write(path, [&page[..start], &table, &page[start + old..]].concat()).expect("the page can be written");
    }
}
