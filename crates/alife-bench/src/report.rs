//! The table or JSON document that a benchmark prints.

use serde_json::{Map, Value, json};

/// One measured case.
#[derive(Debug, Clone)]
pub struct Case {
    name: String,
    ours_ns: f64,
    peer: Option<(String, f64)>,
    figures: Map<String, Value>,
}

impl Case {
    /// A case and our median time for it.
    pub fn new(name: impl Into<String>, ours_ns: f64) -> Self {
        Self { name: name.into(), ours_ns, peer: None, figures: Map::new() }
    }

    /// Adds a peer's median time. The fastest peer is the one reported.
    #[must_use]
    pub fn peer(mut self, name: &str, ns: f64) -> Self {
        if self.peer.as_ref().is_none_or(|(_, best)| ns < *best) {
            self.peer = Some((name.into(), ns));
        }
        self
    }

    /// Adds a figure other than time, such as `bytes_per_cell`.
    #[must_use]
    pub fn figure(mut self, name: &str, value: f64) -> Self {
        self.figures.insert(name.into(), json!((value * 1e3).round() / 1e3));
        self
    }

    fn to_json(&self) -> Value {
        let mut case = self.figures.clone();
        case.extend([("name".into(), json!(self.name)), ("ours_ns".into(), json!(self.ours_ns))]);
        if let Some((peer, ns)) = &self.peer {
            case.insert("peer".into(), json!(peer));
            case.insert("peer_ns".into(), json!(ns));
            case.insert("ratio".into(), json!(ns / self.ours_ns));
        }
        Value::Object(case)
    }

    fn to_row(&self) -> String {
        let mut row = format!("{:<26}{:>11}", self.name, readable(self.ours_ns));
        if let Some((peer, ns)) = &self.peer {
            row += &format!("{:>8.1}× {peer} {}", ns / self.ours_ns, readable(*ns));
        }
        self.figures.iter().fold(row, |row, (name, value)| format!("{row}  {name}={value}"))
    }
}

fn readable(ns: f64) -> String {
    let units = [("s", 1e9), ("ms", 1e6), ("µs", 1e3)];
    let (unit, size) = units.into_iter().find(|(_, size)| ns >= *size).unwrap_or(("ns", 1.0));
    format!("{:.2} {unit}", ns / size)
}

/// Collects cases. The arguments are `--json`, and any number of name prefixes to run alone.
#[derive(Debug)]
pub struct Report {
    json: bool,
    prefixes: Vec<String>,
    cases: Vec<Case>,
}

impl Report {
    /// A report set up from the command line.
    pub fn from_arguments() -> Self {
        let (flags, prefixes): (Vec<_>, _) = std::env::args().skip(1).partition(|a| a == "--json");
        Self { json: !flags.is_empty(), prefixes, cases: Vec::new() }
    }

    /// Whether the case, or family of cases, with this name was asked for.
    pub fn wants(&self, name: &str) -> bool {
        self.prefixes.is_empty()
            || self.prefixes.iter().any(|asked| name.starts_with(asked) || asked.starts_with(name))
    }

    /// Whether only some cases were asked for.
    pub fn is_narrowed(&self) -> bool {
        !self.prefixes.is_empty()
    }

    /// Records a case, and prints its row unless the report is JSON.
    pub fn add(&mut self, case: Case) {
        if !self.json {
            println!("{}", case.to_row());
        }
        self.cases.push(case);
    }

    /// Prints the JSON document, if one was asked for.
    pub fn finish(self) {
        if self.json {
            println!(
                "{}",
                json!({ "cases": self.cases.iter().map(Case::to_json).collect::<Vec<_>>() })
            );
        }
    }
}
