//! Setting one key in the text of a TOML file. No comment is ever lost.

use std::collections::HashMap;

use serde_json::Value;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, TomlError};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Null removes the key. Its parts are found in any letter case.
pub(super) fn with_key(text: &str, key: &[&str], value: &Value) -> Result<String, TomlError> {
    // A definition may have no-break spaces where TOML wants plain ones.
    let mut document: DocumentMut =
        text.parse().or_else(|_| text.replace('\u{a0}', " ").parse())?;
    let before = document.to_string();
    set_in(document.as_table_mut(), key, to_toml(value), true);
    Ok(with_comments_of(&before, document.to_string()))
}

fn to_toml(value: &Value) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(switch) => (*switch).into(),
        Value::Number(number) => {
            number.as_i64().map(Into::into).or(number.as_f64().map(Into::into))?
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().filter_map(to_toml).collect(),
        Value::Object(keys) => {
            keys.iter().filter_map(|(key, it)| Some((key, to_toml(it)?))).collect()
        }
    })
}

fn set_in(table: &mut dyn TableLike, key: &[&str], value: Option<toml_edit::Value>, is_top: bool) {
    let written = table.iter().map(|it| it.0).find(|it| it.trim().eq_ignore_ascii_case(key[0]));
    let name = written.unwrap_or(key[0]).to_owned();
    match (table.get_mut(&name), value, &key[1..]) {
        (Some(item), value, rest @ [_, ..]) if item.is_table_like() => {
            item.as_table_like_mut()
                .into_iter()
                .for_each(|inner| set_in(inner, rest, value.clone(), false));
            let is_one_line = |it: &&mut InlineTable| !it.to_string().trim().contains('\n');
            item.as_inline_table_mut().filter(is_one_line).into_iter().for_each(InlineTable::fmt);
        }
        (_, None, []) => drop(table.remove(&name)),
        (_, None, _) => {}
        (Some(Item::Value(old)), Some(mut new), []) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, Some(new), rest) => {
            table.remove(&name);
            if rest.is_empty() {
                table.insert(&name, Item::Value(new));
            } else {
                table.insert(
                    &name,
                    if is_top { Table::new().into() } else { InlineTable::new().into() },
                );
                set_in(table, key, Some(new), is_top);
            }
        }
    }
}

/// Each token of one `kind`, with where it ends.
fn tokens(text: &str, kind: TokenKind) -> impl Iterator<Item = (&str, usize)> {
    let spans =
        Source::new(text).lex().filter(move |token| token.kind() == kind).map(|token| token.span());
    spans.map(|span| (&text[span.start()..span.end()], span.end()))
}

/// Puts the comments that went with a removed value back, at the first line that has changed.
fn with_comments_of(before: &str, mut after: String) -> String {
    let mut kept = HashMap::<_, isize>::new();
    tokens(&after, TokenKind::Comment)
        .for_each(|(comment, _)| *kept.entry(comment).or_default() += 1);
    let mut lost = String::new();
    for (comment, _) in tokens(before, TokenKind::Comment) {
        let left = kept.entry(comment).or_default();
        *left -= 1;
        lost.extend([comment, "\n"].into_iter().filter(|_| *left < 0));
    }
    let same = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
    let line =
        tokens(&after, TokenKind::Newline).map(|it| it.1).take_while(|&end| end <= same).last();
    after.insert_str(line.unwrap_or(0), &lost);
    after
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    #[test]
    fn what_is_removed_leaves_its_comments_where_it_stood() {
        let text =
            "a = '#' # 1\n# 2\nb = [\n  1, # 3\n]\n\n# 4\n[c] # 5\n# 6\nd.e = 1 # 7\n[f]\ng = 1\n";
        let set = |key: &[&str], value| super::with_key(text, key, &value).unwrap();
        assert_eq!(
            set(&["c"], Value::Null),
            "a = '#' # 1\n# 2\nb = [\n  1, # 3\n]\n# 4\n# 5\n# 6\n# 7\n[f]\ng = 1\n"
        );
        for (key, value) in [
            (&["b"][..], json!([2])),
            (&["b"], Value::Null),
            (&["c"], json!(false)),
            (&["c", "d"], Value::Null),
            (&["a", "x"], json!(1)),
        ] {
            let changed = set(key, value);
            assert!(
                (1..=7).all(|number| changed.matches(&format!("# {number}\n")).count() == 1),
                "{changed}"
            );
            changed.parse::<toml_edit::DocumentMut>().unwrap();
        }
    }
}
