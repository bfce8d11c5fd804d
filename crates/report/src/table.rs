//! Tables of figures, from which the page, the terminal and CSV are all written.

use dasapada_measure::Estimate;
use serde_json::Value;

use crate::model::FORMAT;
use crate::wording::{count, interval, percent, points};

/// The cells of a column are all of one kind.
#[derive(Clone)]
pub(crate) enum Cell {
    Text(String),
    /// Text, and on a page the path that it leads to.
    Link(String, String),
    Count(usize),
    /// With its decimals.
    Plain(Option<f64>, usize),
    /// With its decimals.
    Figure(Option<Estimate>, usize),
    Share(Option<Estimate>),
    /// A difference between shares.
    Points(Option<Estimate>),
}

impl Cell {
    pub fn shown(&self) -> String {
        match *self {
            Self::Text(ref text) | Self::Link(ref text, _) => text.clone(),
            Self::Count(number) => count(number),
            Self::Plain(number, decimals) => {
                number.map_or_else(String::new, |number| format!("{number:.decimals$}"))
            }
            Self::Figure(estimate, decimals) => interval(estimate, decimals, ""),
            Self::Share(estimate) => percent(estimate),
            Self::Points(estimate) => points(estimate),
        }
    }

    /// An estimate has three fields, and a share is from 0 to 1, as in JSON.
    fn fields(&self) -> Vec<Value> {
        match *self {
            Self::Text(ref text) | Self::Link(ref text, _) => vec![text.as_str().into()],
            Self::Count(number) => vec![number.into()],
            Self::Plain(plain, _) => vec![plain.into()],
            Self::Figure(estimate, _) | Self::Share(estimate) | Self::Points(estimate) => {
                let ends = estimate.map(|Estimate { value, low, high }| [value, low, high]);
                (0..3).map(|end| ends.map(|ends| ends[end]).into()).collect()
            }
        }
    }
}

/// A spreadsheet would run text that starts like a formula.
fn inert(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{text}")
}

pub(crate) struct Table {
    /// Of its CSV file.
    pub name: String,
    pub heading: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

/// Builds a table column by column.
pub(crate) struct Columns<Row> {
    sources: Vec<Row>,
    table: Table,
}

impl Table {
    pub fn of<Row>(name: &str, rows: impl IntoIterator<Item = Row>) -> Columns<Row> {
        let sources: Vec<_> = rows.into_iter().collect();
        let table =
            Self { name: name.into(), heading: Vec::new(), rows: vec![Vec::new(); sources.len()] };
        Columns { sources, table }
    }

    fn field_names(&self) -> impl Iterator<Item = String> {
        let names = |(heading, cell): (&String, &Cell)| -> Vec<_> {
            let ends = ["", " low", " high"].into_iter().take(cell.fields().len());
            ends.map(|end| format!("{heading}{end}")).collect()
        };
        self.heading.iter().zip(self.rows.first().into_iter().flatten()).flat_map(names)
    }

    /// An object for each row, with the fields of the CSV.
    pub fn to_records(&self) -> Value {
        let record = |row: &Vec<Cell>| {
            Value::from_iter(self.field_names().zip(row.iter().flat_map(Cell::fields)))
        };
        self.rows.iter().map(record).collect()
    }

    pub fn to_csv(&self) -> String {
        let text = |field: Value| match field {
            Value::String(text) => inert(&text),
            number => number.as_f64().map(|it| it.to_string()).unwrap_or_default(),
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut write = |fields: Vec<String>| writer.write_record(fields).expect("rows are alike");
        write(self.field_names().map(|name| inert(&name)).chain(["format".into()]).collect());
        for row in &self.rows {
            write(
                row.iter().flat_map(Cell::fields).map(text).chain([FORMAT.to_string()]).collect(),
            );
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory can be written to")).into()
    }

    /// Lines of aligned columns.
    pub fn to_lines(&self) -> Vec<String> {
        let body = self.rows.iter().map(|row| row.iter().map(Cell::shown).collect());
        let rows: Vec<Vec<String>> = std::iter::once(self.heading.clone()).chain(body).collect();
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let line = |row: &Vec<String>| {
            let cells =
                row.iter().enumerate().map(|(column, cell)| format!("  {cell:<0$}", width(column)));
            cells.collect::<String>().trim_end().into()
        };
        rows.iter().map(line).collect()
    }
}

impl<Row> Columns<Row> {
    pub fn column(mut self, heading: impl Into<String>, cell: impl Fn(&Row) -> Cell) -> Self {
        self.table.heading.push(heading.into());
        self.table
            .rows
            .iter_mut()
            .zip(&self.sources)
            .for_each(|(row, source)| row.push(cell(source)));
        self
    }

    pub fn column_if(
        self,
        wanted: bool,
        heading: impl Into<String>,
        cell: impl Fn(&Row) -> Cell,
    ) -> Self {
        if wanted { self.column(heading, cell) } else { self }
    }

    pub fn finish(self) -> Table {
        self.table
    }
}
