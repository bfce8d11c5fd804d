//! Hints for misspelt names, and the words of commands that messages suggest.

/// A longer text is no name, and comparing two takes the square of their length.
const LONGEST: usize = 100;

/// "; did you mean `x`?" for the candidate nearest to `wrong`, or nothing if none is near.
pub fn did_you_mean(wrong: &str, candidates: &[impl AsRef<str>]) -> String {
    nearest(wrong, candidates).map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}

/// The candidate that `wrong` is most likely a slip for.
pub fn nearest<'a>(wrong: &str, candidates: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(&wrong, &name.to_lowercase());
    let likeness = |name: &str| strsim::jaro_winkler(&wrong, &name.to_lowercase());
    // A single letter is one edit away from every other, which is no likeness at all.
    let allowed = wrong.chars().count().div_ceil(3).min(wrong.chars().count().saturating_sub(1));
    candidates
        .iter()
        .map(AsRef::as_ref)
        .filter(|name| name.len().max(wrong.len()) <= LONGEST)
        .filter(|name| distance(name) <= allowed || likeness(name) > 0.85)
        .min_by(|a, b| distance(a).cmp(&distance(b)).then(likeness(b).total_cmp(&likeness(a))))
}

/// `text` as one word of a shell command.
pub fn shell_word(text: &str) -> String {
    // Only a NUL can't be quoted, and no argument can hold one.
    shlex::try_quote(text).map_or_else(|_| text.into(), Into::into)
}
