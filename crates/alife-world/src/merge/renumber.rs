//! Gives a saved value the present numbers of its maps and sides, wherever in it they lie.
//!
//! The value is encoded through a serializer that replaces each such number, and decoded again. So
//! a record that gains a place or a side needs no code here.

use alloc::collections::BTreeSet;
use core::any::type_name;
use core::cell::RefCell;

use serde::de::DeserializeOwned;
use serde::ser::{self, Serialize, Serializer};

use crate::{MapId, SideId, Sides};

/// The present id of each saved map and side, by its saved position; none for one that is gone.
#[derive(Debug, Clone, Copy)]
pub(super) struct Renumbering<'a> {
    /// For each saved map.
    pub(super) maps: &'a [Option<MapId>],
    /// For each saved side. With none, sides are left alone.
    pub(super) sides: Option<&'a [Option<SideId>]>,
}

/// A value could not be renumbered.
#[derive(Debug, Clone, Default)]
pub(super) struct Unresolved {
    /// The saved positions of the maps that it is on and that are gone.
    pub(super) maps: BTreeSet<usize>,
}

impl Renumbering<'_> {
    /// A copy of the value with the present numbers.
    pub(super) fn apply<T: Serialize + DeserializeOwned>(self, value: &T) -> Result<T, Unresolved> {
        let pass = Pass { renumbering: self, unresolved: RefCell::new(None) };
        let bytes = postcard::to_allocvec(&Renumbered { value, pass: &pass });
        if let Some(unresolved) = pass.unresolved.take() {
            return Err(unresolved);
        }
        bytes.and_then(|bytes| postcard::from_bytes(&bytes)).map_err(|_| Unresolved::default())
    }
}

/// One walk over a value.
struct Pass<'a> {
    renumbering: Renumbering<'a>,
    unresolved: RefCell<Option<Unresolved>>,
}

impl Pass<'_> {
    fn map(&self, saved: u16) -> u16 {
        let position = usize::from(saved).saturating_sub(1);
        let present = self.renumbering.maps.get(position).copied().flatten();
        if present.is_none() {
            self.unresolved.borrow_mut().get_or_insert_default().maps.insert(position);
        }
        present.map_or(saved, MapId::get)
    }

    fn side(&self, saved: u8) -> u8 {
        let Some(sides) = self.renumbering.sides else { return saved };
        let present = sides.get(usize::from(saved)).copied().flatten();
        if present.is_none() {
            self.unresolved.borrow_mut().get_or_insert_default();
        }
        present.map_or(saved, u8::from)
    }

    /// A set of sides loses those that are gone.
    fn sides(&self, saved: u32) -> u32 {
        let Some(sides) = self.renumbering.sides else { return saved };
        let held = sides.iter().zip(0..u32::BITS).filter(|(_, bit)| saved >> bit & 1 == 1);
        held.filter_map(|(side, _)| *side).collect::<Sides>().bits()
    }
}

/// What the number that is about to be written stands for.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Map,
    Side,
    Sides,
    Other,
}

impl Meaning {
    /// The ids are written as bare numbers, so only their types tell them from other numbers.
    fn of<T: ?Sized>() -> Self {
        let name = type_name::<T>().trim_start_matches('&');
        if name == type_name::<MapId>() {
            Self::Map
        } else if name == type_name::<SideId>() {
            Self::Side
        } else if name == type_name::<Sides>() {
            Self::Sides
        } else {
            Self::Other
        }
    }
}

struct Renumbered<'a, T: ?Sized> {
    value: &'a T,
    pass: &'a Pass<'a>,
}

impl<T: Serialize + ?Sized> Serialize for Renumbered<'_, T> {
    fn serialize<S: Serializer>(&self, inner: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(Adapter { inner, pass: self.pass, meaning: Meaning::of::<T>() })
    }
}

/// Wraps a serializer, or its writer of a list, a map or a struct.
struct Adapter<'a, S> {
    inner: S,
    pass: &'a Pass<'a>,
    meaning: Meaning,
}

macro_rules! forward {
    ($($method:ident($($argument:ident: $type:ty),*);)+) => {$(
        fn $method(self, $($argument: $type),*) -> Result<S::Ok, S::Error> {
            self.inner.$method($($argument),*)
        }
    )+};
}

macro_rules! forward_compound {
    ($($method:ident($($argument:ident: $type:ty),*) -> $compound:ident;)+) => {$(
        type $compound = Adapter<'a, S::$compound>;

        fn $method(self, $($argument: $type),*) -> Result<Self::$compound, S::Error> {
            let inner = self.inner.$method($($argument),*)?;
            Ok(Adapter { inner, pass: self.pass, meaning: Meaning::Other })
        }
    )+};
}

type Name = &'static str;

impl<'a, S: Serializer> Serializer for Adapter<'a, S> {
    type Ok = S::Ok;
    type Error = S::Error;

    forward! {
        serialize_bool(value: bool);
        serialize_i8(value: i8);
        serialize_i16(value: i16);
        serialize_i32(value: i32);
        serialize_i64(value: i64);
        serialize_u64(value: u64);
        serialize_f32(value: f32);
        serialize_f64(value: f64);
        serialize_char(value: char);
        serialize_str(value: &str);
        serialize_bytes(value: &[u8]);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(name: Name);
        serialize_unit_variant(name: Name, index: u32, variant: Name);
    }

    forward_compound! {
        serialize_seq(length: Option<usize>) -> SerializeSeq;
        serialize_tuple(length: usize) -> SerializeTuple;
        serialize_tuple_struct(name: Name, length: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, length: usize)
            -> SerializeTupleVariant;
        serialize_map(length: Option<usize>) -> SerializeMap;
        serialize_struct(name: Name, length: usize) -> SerializeStruct;
        serialize_struct_variant(name: Name, index: u32, variant: Name, length: usize)
            -> SerializeStructVariant;
    }

    fn serialize_u8(self, value: u8) -> Result<S::Ok, S::Error> {
        let is_side = self.meaning == Meaning::Side;
        self.inner.serialize_u8(if is_side { self.pass.side(value) } else { value })
    }

    fn serialize_u16(self, value: u16) -> Result<S::Ok, S::Error> {
        let is_map = self.meaning == Meaning::Map;
        self.inner.serialize_u16(if is_map { self.pass.map(value) } else { value })
    }

    fn serialize_u32(self, value: u32) -> Result<S::Ok, S::Error> {
        let is_set = self.meaning == Meaning::Sides;
        self.inner.serialize_u32(if is_set { self.pass.sides(value) } else { value })
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        self.inner.serialize_some(&Renumbered { value, pass: self.pass })
    }

    /// The encoding writes a newtype as its contents, which keep the newtype's meaning.
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        match self.meaning {
            Meaning::Other => Renumbered { value, pass: self.pass }.serialize(self.inner),
            Meaning::Map | Meaning::Side | Meaning::Sides => value.serialize(self),
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        index: u32,
        variant: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let value = Renumbered { value, pass: self.pass };
        self.inner.serialize_newtype_variant(name, index, variant, &value)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

macro_rules! compounds {
    ($($compound:ident: $($method:ident($($key:ident)?)),+;)+) => {$(
        impl<S: ser::$compound> ser::$compound for Adapter<'_, S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(fn $method<T: Serialize + ?Sized>(
                &mut self,
                $($key: Name,)?
                value: &T,
            ) -> Result<(), S::Error> {
                self.inner.$method($($key,)? &Renumbered { value, pass: self.pass })
            })+

            fn end(self) -> Result<S::Ok, S::Error> {
                self.inner.end()
            }
        }
    )+};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(key);
    SerializeStructVariant: serialize_field(key);
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeMap;
    use alloc::vec;

    use alife_core::Place;

    use super::*;

    #[test]
    fn ids_are_replaced_at_any_depth_and_other_numbers_are_not() {
        let [first, second] = [1, 2].map(|number| MapId::new(number).unwrap());
        let [blue, red] = [0, 1].map(|index| SideId::from_index(index).unwrap());
        let value = |map: MapId, side: SideId| {
            let nested = BTreeMap::from([(map, Some(Place::new(map, [1.0, 2.0])))]);
            (vec![map], nested, side, Sides::from(side), (0u8, 1u16, 1u32))
        };
        let swap = Renumbering {
            maps: &[Some(second), Some(first)],
            sides: Some(&[Some(red), Some(blue)]),
        };
        assert_eq!(swap.apply(&value(first, blue)).unwrap(), value(second, red));

        let gone = Renumbering { maps: &[Some(first), None], sides: None };
        assert_eq!(gone.apply(&value(second, blue)).unwrap_err().maps, [1].into());
    }
}
