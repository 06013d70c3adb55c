//! Keeps users' text from steering a terminal.

/// Spells each control character as `\u001b` and so on, except line feeds and tabs.
///
/// JSON spells them the same way, so a line of JSON keeps its meaning.
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
