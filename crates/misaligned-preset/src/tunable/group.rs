//! Structs of tunables, which a preset writes as tables.

use crate::{Kind, Tunable, Value};

/// Declares a struct whose fields are tunables.
///
/// A field is `name: Type = default;` or, for a number or a vector,
/// `name: Type = default, min..=max, "unit";` (the unit may be left out). Its doc comment is its
/// help text. A field that is itself such a struct is a table in a preset.
///
/// The struct gets `Debug`, `Clone`, `PartialEq`, `Default`, [`Tunable`](crate::Tunable) and serde's
/// two traits; further attributes pass through. Serde fills in missing fields and refuses unknown
/// ones, but checks no ranges: follow it with [`clamp`](crate::clamp()).
///
/// Preset files keep the top-level keys `version` and `base` for themselves.
///
/// ```
/// misaligned_preset::tunables! {
///     /// An orbit camera.
///     pub struct Camera {
///         /// Radius of the orbit.
///         pub distance: f32 = 6.0, 0.1..=500.0, "m";
///         /// The point it looks at.
///         pub focus: [f32; 3] = [0.0, 0.2, 0.0], -100.0..=100.0, "m";
///         /// Whether to drop perspective.
///         pub orthographic: bool = false;
///     }
/// }
///
/// assert_eq!(Camera::default().distance, 6.0);
/// ```
#[macro_export]
macro_rules! tunables {
    ($(
        $(#[$($attr:tt)*])*
        $vis:vis struct $name:ident {$(
            $(#[$($field_attr:tt)*])*
            $field_vis:vis $field:ident: $ty:ty = $default:expr $(, $range:expr $(, $unit:expr)?)?;
        )+}
    )+) => {$(
        #[derive(Debug, Clone, PartialEq, ::serde::Serialize, ::serde::Deserialize)]
        $(#[$($attr)*])*
        #[serde(default, deny_unknown_fields)]
        $vis struct $name {$(
            $(#[$($field_attr)*])*
            $field_vis $field: $ty,
        )+}

        impl ::core::default::Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $crate::Tunable for $name {
            fn kind(&self) -> $crate::Kind {
                $crate::Kind::Data
            }

            fn to_value(&self) -> $crate::Value {
                $crate::__private::to_table(self)
            }

            fn set_value(
                &mut self,
                value: $crate::Value,
            ) -> ::core::result::Result<(), ::std::string::String> {
                $crate::__private::from_value(self, value)
            }

            fn fields(&self) -> ::core::option::Option<&'static [$crate::__private::Field]> {
                ::core::option::Option::Some(const { &[$(
                    $crate::__private::Field::new(
                        stringify!($field),
                        &[$($crate::__doc_line!($($field_attr)*)),*],
                    )
                    $(
                        .range(|| <$ty as $crate::__private::Ranged>::kind_within($range))
                        $(.unit($unit))?
                    )?,
                )+] })
            }

            fn field(&self, ident: &str) -> ::core::option::Option<&dyn $crate::Tunable> {
                match ident {
                    $(stringify!($field) => ::core::option::Option::Some(&self.$field),)+
                    _ => ::core::option::Option::None,
                }
            }

            fn field_mut(&mut self, ident: &str) -> ::core::option::Option<&mut dyn $crate::Tunable> {
                match ident {
                    $(stringify!($field) => ::core::option::Option::Some(&mut self.$field),)+
                    _ => ::core::option::Option::None,
                }
            }

            fn in_range(&self) -> bool {
                $(
                    $crate::Tunable::in_range(&self.$field)
                    $(&& $crate::__private::Ranged::is_within(&self.$field, $range))?
                )&&+
            }
        }
    )+};
}

/// The text of a doc attribute, and nothing for any other attribute.
#[doc(hidden)]
#[macro_export]
macro_rules! __doc_line {
    (doc = $line:expr) => {
        $line
    };
    ($($other:tt)*) => {
        ""
    };
}

/// What a declaration says about one field.
#[derive(Debug)]
pub struct Field {
    pub(crate) ident: &'static str,
    pub(crate) unit: &'static str,
    doc: &'static [&'static str],
    range: Option<fn() -> Kind>,
}

impl Field {
    /// A field with no range and no unit.
    pub const fn new(ident: &'static str, doc: &'static [&'static str]) -> Self {
        Self {
            ident,
            unit: "",
            doc,
            range: None,
        }
    }

    /// Narrows the kind of the field's type.
    pub const fn range(mut self, kind: fn() -> Kind) -> Self {
        self.range = Some(kind);
        self
    }

    /// Names the unit.
    pub const fn unit(mut self, unit: &'static str) -> Self {
        self.unit = unit;
        self
    }

    /// The name in presets, where `r#loop` is `loop`.
    pub(crate) fn name(&self) -> &'static str {
        self.ident.trim_start_matches("r#")
    }

    /// The doc comment on one line.
    pub(crate) fn help(&self) -> String {
        let words = self.doc.iter().flat_map(|line| line.split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }

    /// The kind of this field, given its value.
    pub(crate) fn kind(&self, value: &dyn Tunable) -> Kind {
        self.range.map_or_else(|| value.kind(), |kind| kind())
    }
}

/// Each field of a group with its value, in declaration order. A leaf has none.
pub(crate) fn children(
    group: &dyn Tunable,
) -> impl Iterator<Item = (&'static Field, &dyn Tunable)> {
    let fields = group.fields().unwrap_or_default();
    fields
        .iter()
        .filter_map(|field| Some((field, group.field(field.ident)?)))
}

pub(crate) fn is_group(value: &dyn Tunable) -> bool {
    value.fields().is_some()
}

/// A group as a TOML table.
pub fn to_table(group: &dyn Tunable) -> Value {
    let entries = children(group).map(|(field, value)| (field.name().to_owned(), value.to_value()));
    Value::Table(entries.collect())
}
