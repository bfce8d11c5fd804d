//! The options that an engine offers, and the values that each can take.

use std::fmt;
use std::ops::RangeInclusive;

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionType {
    Check,
    Spin(RangeInclusive<i64>),
    Combo(Vec<String>),
    Button,
    String,
}

/// An `option` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UciOption {
    pub name: String,
    pub kind: OptionType,
    pub default: String,
}

impl UciOption {
    /// `None` for any other line. An unknown type takes any text, and a missing bound is no bound.
    pub fn read(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let (name, rest) = super::split(words.strip_prefix(&["option", "name"])?, "type");
        let (kind, rest) = rest.split_first()?;
        let fields = |key: &'static str| {
            let fields = rest.chunk_by(|_, word| !["default", "min", "max", "var"].contains(word));
            fields.filter(move |field| field[0] == key).map(|field| field[1..].join(" "))
        };
        let bound = |key, open| fields(key).find_map(|text| text.parse().ok()).unwrap_or(open);
        let kind = match *kind {
            "check" => OptionType::Check,
            "spin" => OptionType::Spin(bound("min", i64::MIN)..=bound("max", i64::MAX)),
            "combo" => OptionType::Combo(fields("var").collect()),
            "button" => OptionType::Button,
            _ => OptionType::String,
        };
        Some(Self {
            name: name.join(" "),
            kind,
            default: fields("default").next().unwrap_or_default(),
        })
    }

    pub fn is_named(&self, name: &str) -> bool {
        is_same(&self.name, name)
    }

    /// `value` as the engine spells it, which is nothing for a button. The error says what is allowed.
    pub fn check(&self, value: &str) -> Result<Option<String>, String> {
        let spelled = match &self.kind {
            OptionType::Check => ["true", "false"]
                .into_iter()
                .find(|truth| is_same(truth, value))
                .map(String::from)
                .ok_or_else(|| "true or false".into()),
            OptionType::Spin(range) => (value.parse().ok())
                .filter(|number| range.contains(number))
                .map(|number| number.to_string())
                .ok_or_else(|| format!("a whole number from {} to {}", range.start(), range.end())),
            OptionType::Combo(choices) => (choices.iter().find(|choice| is_same(choice, value)))
                .cloned()
                .ok_or_else(|| format!("one of {}", choices.join(", "))),
            OptionType::Button if value.is_empty() => return Ok(None),
            OptionType::Button => Err("no value, as it is a button".into()),
            OptionType::String => Ok(if value.is_empty() { EMPTY } else { value }.into()),
        };
        let name = &self.name;
        spelled
            .map(Some)
            .map_err(|wanted| format!("`{name}` can't be `{value}`: expected {wanted}"))
    }
}

/// Letter case and the spaces between words don't count.
fn is_same(a: &str, b: &str) -> bool {
    a.to_lowercase().split_whitespace().eq(b.to_lowercase().split_whitespace())
}

impl fmt::Display for UciOption {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, kind, default } = self;
        write!(f, "option name {name} type ")?;
        match kind {
            OptionType::Check => write!(f, "check default {default}"),
            OptionType::Spin(range) => {
                write!(f, "spin default {default} min {} max {}", range.start(), range.end())
            }
            OptionType::Combo(vars) => {
                write!(f, "combo default {default} var {}", vars.join(" var "))
            }
            OptionType::Button => write!(f, "button"),
            OptionType::String => write!(f, "string default {default}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_type_takes_its_own_values_only() {
        for (line, good, spelled, bad) in [
            ("Nullmove type check default true", "FALSE", Some("false"), &["1", "on", ""][..]),
            (
                "Skill Level type spin default 2 min -4 max 4",
                "+4",
                Some("4"),
                &["5", "-5", "1.5", ""],
            ),
            (
                "Style type combo default A var A var Very Risky",
                "very  risky",
                Some("Very Risky"),
                &["Very"],
            ),
            ("Clear Hash type button", "", None, &["true"]),
            ("Path type string default <empty>", "", Some("<empty>"), &[]),
        ] {
            let line = format!("option name {line}");
            let option = UciOption::read(&line.replace(' ', " \t")).unwrap();
            assert_eq!(option.to_string(), line);
            assert_eq!(option.check(good).unwrap().as_deref(), spelled);
            assert!(bad.iter().all(|value| option.check(value).is_err()), "{line}");
        }
    }
}
