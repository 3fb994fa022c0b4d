//! Laying one source of keys over another: a file over its preset, and a `--set` over both.

use std::collections::btree_map::Entry;

use super::{Node, Value};
use crate::suggest;

impl Node {
    /// Tables merge by key, and lists of named tables by name. Anything else is replaced.
    pub(crate) fn overlay(&mut self, later: Self) {
        self.overlay_as("", later);
    }

    fn overlay_as(&mut self, key: &str, later: Self) {
        let all_named = |list: &[Self]| !list.is_empty() && list.iter().all(|n| n.name().is_some());
        // A force needs no name, and those that have one join the earlier ones.
        let takes_named = |list: &[Self]| key == "force" || all_named(list);
        self.origin = later.origin;
        match (&mut self.value, later.value) {
            (Value::Table(table), Value::Table(later)) => {
                for (key, node) in later {
                    match table.entry(key.clone()) {
                        Entry::Occupied(earlier) => earlier.into_mut().overlay_as(&key, node),
                        Entry::Vacant(free) => drop(free.insert(node)),
                    }
                }
            }
            (Value::List(list), Value::List(later)) if takes_named(list) && all_named(&later) => {
                // An earlier entry is merged only once, so that a name which the later list repeats
                // is still reported as a repeat.
                let mut unchanged: Vec<usize> = (0..list.len()).collect();
                for node in later {
                    match unchanged.iter().position(|at| list[*at].name() == node.name()) {
                        Some(found) => list[unchanged.remove(found)].overlay(node),
                        None => list.push(node),
                    }
                }
            }
            (value, later) => *value = later,
        }
    }

    /// Sets the value at a dotted path. In a list, a step is a name, a number from 1, or `*`.
    pub(crate) fn assign(&mut self, within: &str, path: &[&str], new: &Self) -> Result<(), String> {
        let Some((step, rest)) = path.split_first() else {
            *self = new.clone();
            return Ok(());
        };
        match &mut self.value {
            Value::Word(_) => Err(format!("`{within}` is a single value, with no `{step}` in it")),
            Value::Table(table) => {
                let inner = table.entry((*step).into()).or_insert_with(|| Self::table(&new.origin));
                inner.assign(step, rest, new)
            }
            Value::List(list) if *step == "*" && !list.is_empty() => {
                list.iter_mut().try_for_each(|entry| entry.assign(within, rest, new))
            }
            Value::List(list) => {
                // A commander with no name has its side's.
                let side = |entry: &Self| {
                    within == "commander" && entry.get("side").and_then(Self::as_word) == Some(step)
                };
                let named = list.iter().position(|entry| {
                    entry.name().map_or_else(|| side(entry), |name| name == *step)
                });
                let numbered = step.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                match named.or(numbered).filter(|at| *at < list.len()) {
                    Some(at) => list[at].assign(within, rest, new),
                    None => Err(no_entry(within, step, list)),
                }
            }
        }
    }

    /// Makes sure that `key` is a list, with an entry of this name if one is given.
    pub(crate) fn provide_list(&mut self, key: &str, name: Option<&str>, like: &Self) {
        let Value::Table(table) = &mut self.value else { return };
        let empty = Self { value: Value::List(Vec::new()), origin: like.origin.clone() };
        let Value::List(list) = &mut table.entry(key.into()).or_insert(empty).value else { return };
        if let Some(name) = name.filter(|name| list.iter().all(|e| e.name() != Some(name))) {
            let value = Value::Table([("name".into(), Self::word(name, &like.origin))].into());
            list.push(Self { value, origin: like.origin.clone() });
        }
    }
}

fn no_entry(list_name: &str, step: &str, list: &[Node]) -> String {
    if list.is_empty() {
        format!("the scenario has no [[{list_name}]] entry")
    } else if list.iter().any(|entry| entry.name().is_some()) {
        suggest::unknown(list_name, step, list.iter().filter_map(Node::name))
    } else {
        let last = list.len();
        format!("there is no {list_name} `{step}`; give a number from 1 to {last}, or `*` for all")
    }
}
