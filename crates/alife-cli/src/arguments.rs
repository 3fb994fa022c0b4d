//! The spellings of values that several commands take.

use alife_core::Point;
use alife_core::settings::Settings;

use crate::failure::Failure;

pub(crate) fn position(text: &str) -> Result<Point, String> {
    let number = |part: &str| part.trim().parse::<f64>().ok().filter(|n| n.is_finite());
    let parts = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
    let point = parts.split_once(',').and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)));
    point.ok_or_else(|| "write a position as X,Y in metres, such as 9550,11450.5".into())
}

/// One `--set key=value`.
#[derive(Debug, Clone)]
pub(crate) struct Assignment {
    pub(crate) key: String,
    pub(crate) value: String,
}

pub(crate) fn assignment(text: &str) -> Result<Assignment, String> {
    let (key, value) = text.split_once('=').ok_or("write it as key=value")?;
    Ok(Assignment { key: key.trim().into(), value: value.trim().into() })
}

/// Applies the assignments whose keys are in a section of the scenario file.
pub(crate) fn assign(
    settings: &mut impl Settings,
    section: &str,
    assignments: &[Assignment],
) -> Result<(), Failure> {
    for Assignment { key, value } in assignments {
        let Some(inner) = key.strip_prefix(section).and_then(|key| key.strip_prefix('.')) else {
            continue;
        };
        alife_scenario::set_setting(settings, section, inner, value)?;
    }
    Ok(())
}

/// Refuses an assignment to any section but these.
pub(crate) fn require_sections(
    assignments: &[Assignment],
    sections: &[&str],
) -> Result<(), Failure> {
    let is_known = |key: &str| key.split_once('.').is_some_and(|(s, _)| sections.contains(&s));
    let Some(stray) = assignments.iter().find(|assignment| !is_known(&assignment.key)) else {
        return Ok(());
    };
    let sections = sections.join(".` or `");
    Err(Failure::input(format!(
        "--set {}: this command's keys start with `{sections}.`",
        stray.key
    )))
}
