//! Lays a value of the protocol out as the structs of `alife_data.h`, by following the description.

use std::cell::OnceCell;
use std::ffi::c_char;

use alife_protocol::description::{DefinitionKind, Layout, Member};
use alife_protocol::{Description, Value};

use crate::memory::terminated;
use crate::{AlifeEntity, AlifePose};

/// What an `AlifeValue` is.
pub type AlifeValueKind = u32;
/// Nothing.
pub const ALIFE_VALUE_NULL: AlifeValueKind = 0;
/// True or false, as a `number` of 1 or 0.
pub const ALIFE_VALUE_BOOL: AlifeValueKind = 1;
/// A `number`.
pub const ALIFE_VALUE_NUMBER: AlifeValueKind = 2;
/// Some `text`, of `count` bytes. It may hold zeros, and has one more at its end.
pub const ALIFE_VALUE_TEXT: AlifeValueKind = 3;
/// A list of `count` `items`.
pub const ALIFE_VALUE_LIST: AlifeValueKind = 4;
/// The same, each with one of the `names`.
pub const ALIFE_VALUE_TABLE: AlifeValueKind = 5;

/// Any JSON, such as a script's state or a message of your own. It never grows.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct AlifeValue {
    /// What it is.
    pub kind: AlifeValueKind,
    /// Its number.
    pub number: f64,
    /// Its text, or null.
    pub text: *const c_char,
    /// The names of its items, or null.
    pub names: *const *const c_char,
    /// Its items, or null.
    pub items: *const *const AlifeValue,
    /// How many items there are, or how many bytes of text.
    pub count: usize,
}

/// One value, with all the memory that its struct points to.
#[derive(Debug)]
pub(crate) struct Data {
    root: usize,
    #[expect(dead_code, reason = "the caller reads it through pointers")]
    memory: Memory,
    value: Value,
    json: OnceCell<Vec<u8>>,
}

impl Data {
    /// Lays out a value of the record or the union with this name.
    pub(crate) fn new(type_name: &str, value: Value) -> Self {
        let mut memory = Memory::default();
        Self { root: memory.structure(type_name, &value), memory, value, json: OnceCell::new() }
    }

    pub(crate) fn root<T>(&self) -> *const T {
        std::ptr::with_exposed_provenance(self.root)
    }

    pub(crate) fn json(&self) -> *const c_char {
        self.json.get_or_init(|| terminated(&self.value.to_string())).as_ptr().cast()
    }
}

/// The bytes of a struct or an array, with the padding that C puts in.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn align<T>(&mut self) {
        self.0.resize(self.0.len().next_multiple_of(align_of::<T>()), 0);
    }

    fn word(&mut self, word: u32) {
        self.align::<u32>();
        self.0.extend(word.to_ne_bytes());
    }

    fn wide(&mut self, bits: u64) {
        self.align::<u64>();
        self.0.extend(bits.to_ne_bytes());
    }

    /// A pointer, or a count.
    fn size(&mut self, size: usize) {
        self.align::<usize>();
        self.0.extend(size.to_ne_bytes());
    }

    fn entity(&mut self, entity: AlifeEntity) {
        self.align::<AlifeEntity>();
        self.word(entity.kind);
        self.wide(entity.id);
    }

    fn pose(&mut self, AlifePose { x, y, z, yaw, map }: AlifePose) {
        [x, y, z, yaw].into_iter().for_each(|number| self.wide(number.to_bits()));
        self.word(map);
        self.align::<AlifePose>();
    }
}

/// Blocks that never move. They are of the widest type that any struct holds, for its alignment.
#[derive(Debug, Default)]
struct Memory(Vec<Vec<u64>>);

/// The only text that stands for a number is that of a time which never comes.
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(if value.is_string() { f64::INFINITY } else { f64::NAN })
}

pub(crate) fn pose(value: &Value) -> AlifePose {
    let part = |name| value[name].as_f64().unwrap_or(0.0);
    AlifePose {
        x: part("x"),
        y: part("y"),
        z: part("z"),
        yaw: part("yaw"),
        map: part("map") as u32,
    }
}

impl Memory {
    /// Gives the address of a copy, which is not null even if it is empty.
    fn keep(&mut self, bytes: &[u8]) -> usize {
        let mut block = vec![0; bytes.len() / size_of::<u64>() + 1];
        for (word, chunk) in block.iter_mut().zip(bytes.chunks(size_of::<u64>())) {
            let mut padded = [0; size_of::<u64>()];
            padded[..chunk.len()].copy_from_slice(chunk);
            *word = u64::from_ne_bytes(padded);
        }
        let address = block.as_ptr().expose_provenance();
        self.0.push(block);
        address
    }

    fn text(&mut self, text: Option<&str>) -> usize {
        text.map_or(0, |text| self.keep(&terminated(text)))
    }

    fn structure(&mut self, type_name: &str, value: &Value) -> usize {
        let (description, mut bytes) = (Description::get(), Bytes::default());
        let definition = &description.types[type_name];
        if definition.kind == DefinitionKind::Union {
            let case = value.as_str().or_else(|| Some(value.as_object()?.keys().next()?));
            bytes.size(self.text(case));
        }
        for member in description.members(definition) {
            self.member(&mut bytes, &member, &value[&member.field.name]);
        }
        self.keep(&bytes.0)
    }

    fn member(&mut self, bytes: &mut Bytes, member: &Member<'_>, value: &Value) {
        if !member.is_behind_pointer {
            self.put(bytes, &member.layout, value);
        } else if value.is_null() {
            bytes.size(0);
        } else {
            bytes.size(self.array(&member.layout, [value]));
        }
    }

    fn array<'v>(&mut self, item: &Layout, values: impl IntoIterator<Item = &'v Value>) -> usize {
        let mut bytes = Bytes::default();
        values.into_iter().for_each(|value| self.put(&mut bytes, item, value));
        self.keep(&bytes.0)
    }

    fn names<'v>(&mut self, names: impl Iterator<Item = &'v String>) -> usize {
        let mut bytes = Bytes::default();
        names.for_each(|name| bytes.size(self.text(Some(name))));
        self.keep(&bytes.0)
    }

    fn put(&mut self, bytes: &mut Bytes, layout: &Layout, value: &Value) {
        match layout {
            Layout::Bool => bytes.word((*value == true).into()),
            Layout::Unsigned | Layout::Id => bytes.wide(value.as_u64().unwrap_or(0)),
            Layout::Signed => bytes.wide(value.as_i64().unwrap_or(0).cast_unsigned()),
            Layout::Number => bytes.wide(number(value).to_bits()),
            Layout::Text => bytes.size(self.text(value.as_str())),
            Layout::Entity => {
                let entity = serde_json::from_value::<alife_runtime::Entity>(value.clone());
                bytes.entity(AlifeEntity::of_any(entity.ok()));
            }
            Layout::Position(_) => bytes.pose(pose(value)),
            Layout::Any | Layout::Struct(_) if value.is_null() => bytes.size(0),
            Layout::Any => bytes.size(self.any(value)),
            Layout::Struct(name) => bytes.size(self.structure(name, value)),
            Layout::Bytes => {
                let listed = || serde_json::from_value::<Vec<u8>>(value.clone()).ok();
                let data = value.as_str().map(|text| text.as_bytes().to_vec()).or_else(listed);
                bytes.size(data.as_ref().map_or(0, |data| self.keep(data)));
                bytes.size(data.map_or(0, |data| data.len()));
            }
            Layout::List(item) => {
                bytes.size(value.as_array().map_or(0, |items| self.array(item, items)));
                bytes.size(value.as_array().map_or(0, Vec::len));
            }
            Layout::Table(item) => {
                let table = value.as_object();
                bytes.size(table.map_or(0, |table| self.names(table.keys())));
                bytes.size(table.map_or(0, |table| self.array(item, table.values())));
                bytes.size(table.map_or(0, |table| table.len()));
            }
        }
    }

    /// An [`AlifeValue`].
    fn any(&mut self, value: &Value) -> usize {
        let (kind, number, items) = match value {
            Value::Null => (ALIFE_VALUE_NULL, 0.0, None),
            Value::Bool(switch) => (ALIFE_VALUE_BOOL, f64::from(u8::from(*switch)), None),
            Value::Number(_) => (ALIFE_VALUE_NUMBER, number(value), None),
            Value::String(_) => (ALIFE_VALUE_TEXT, 0.0, None),
            Value::Array(items) => (ALIFE_VALUE_LIST, 0.0, Some(items.iter().collect::<Vec<_>>())),
            Value::Object(table) => (ALIFE_VALUE_TABLE, 0.0, Some(table.values().collect())),
        };
        let mut pointers = Bytes::default();
        items.iter().flatten().for_each(|item| pointers.size(self.any(item)));
        let mut bytes = Bytes::default();
        bytes.word(kind);
        bytes.wide(number.to_bits());
        bytes.size(value.as_str().map_or(0, |text| self.keep(&[text.as_bytes(), &[0]].concat())));
        bytes.size(value.as_object().map_or(0, |table| self.names(table.keys())));
        bytes.size(if items.is_some() { self.keep(&pointers.0) } else { 0 });
        bytes.size(items.map_or(value.as_str().map_or(0, str::len), |items| items.len()));
        self.keep(&bytes.0)
    }
}
