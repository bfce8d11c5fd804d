//! Pages: one file each, with nothing to fetch.

mod atlas;
mod board;
mod charts;
mod comparison;
mod page;
mod report;
mod svg;
mod viewer;

pub use page::Rendered;

/// Every text that a definition can set goes through this.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escape(text))
}

fn link(text: &str, path: &str) -> String {
    format!("<a href=\"{}\">{}</a>", url_path(path), escape(text))
}

/// A path as a link that can't be taken for anything else.
fn url_path(path: &str) -> String {
    let encode = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' => char::from(byte).into(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    path.replace(std::path::MAIN_SEPARATOR, "/")
        .bytes()
        .map(encode)
        .collect::<Vec<String>>()
        .concat()
}
