//! Naming an effect, or supplying one.

use std::{fmt, str::FromStr, sync::Arc};

use misaligned_preset::{Kind, Tunable, UnknownChoice, Value, choose};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Drawer, Effect, EffectInfo, EffectKind};
use crate::{
    Error, Frame, Layer, Sample,
    effects::{BLOCKS, CATALOG, scenes::none},
};

/// Names an effect of the registry, or holds one of your own. In a preset it is the id.
#[derive(Clone)]
pub struct EffectId {
    info: &'static EffectInfo,
    own: Option<Arc<OwnEffect>>,
}

struct OwnEffect {
    kind: EffectKind,
    build: Box<dyn Fn() -> Drawer + Send + Sync>,
}

fn drawer<E: Effect>(effect: Arc<E>) -> Drawer {
    let mut state = E::State::default();
    Box::new(move |frame| effect.draw(&mut state, frame))
}

struct Closure<F>(F);

impl<F: Fn(f32, f32, f64) -> f32 + Send + Sync + 'static> Effect for Closure<F> {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let seconds = frame.motion;
        frame.field(|x, y| Sample::level(self.0(x, y, seconds)));
    }
}

impl EffectId {
    /// Every effect of the catalog, in order.
    pub fn catalog() -> impl ExactSizeIterator<Item = Self> + Clone {
        CATALOG.iter().map(Self::from)
    }

    /// The plain parts that stacks are built from, such as `content` and `none`.
    pub fn blocks() -> impl ExactSizeIterator<Item = Self> + Clone {
        BLOCKS.iter().map(Self::from)
    }

    /// The catalog and then the blocks: every name that a layer accepts.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::catalog().chain(Self::blocks())
    }

    /// A closure as an effect, drawn through the layer's raster and palette.
    ///
    /// It is given `x` and `y` as [`Row`](crate::Row) describes, and seconds of motion, and returns
    /// a brightness from 0 to 1.
    pub fn field(value: impl Fn(f32, f32, f64) -> f32 + Send + Sync + 'static) -> Self {
        Self::own(EffectKind::Field, Closure(value))
    }

    /// An effect of your own. It takes no parameters from a layer, and cannot be saved.
    pub fn own(kind: EffectKind, effect: impl Effect) -> Self {
        static OWN: EffectInfo = EffectInfo::new::<none::Nothing>(
            "own",
            EffectKind::Group,
            "An effect that a program supplied.",
        );
        let effect = Arc::new(effect);
        let build = Box::new(move || drawer(effect.clone()));
        Self {
            info: &OWN,
            own: Some(Arc::new(OwnEffect { kind, build })),
        }
    }

    /// The id.
    pub fn name(&self) -> &'static str {
        self.info.id
    }

    /// The registry's entry.
    pub fn info(&self) -> &'static EffectInfo {
        self.info
    }

    /// The effect's family.
    pub fn kind(&self) -> EffectKind {
        self.own.as_ref().map_or(self.info.kind, |own| own.kind)
    }

    /// The effect `steps` further along the catalog, which wraps around.
    pub fn stepped(&self, steps: isize) -> Self {
        let here = Self::catalog().position(|effect| effect == *self);
        let index = here.map_or(steps.min(0), |here| (here as isize).wrapping_add(steps));
        Self::from(&CATALOG[index.rem_euclid(CATALOG.len() as isize) as usize])
    }

    pub(crate) fn build(&self, layer: &Layer) -> Result<Drawer, Error> {
        match &self.own {
            Some(own) => Ok((own.build)()),
            None => (self.info.build)(layer),
        }
    }

    fn names() -> Vec<&'static str> {
        Self::all().map(|effect| effect.name()).collect()
    }

    fn address(&self) -> Option<*const OwnEffect> {
        self.own.as_ref().map(Arc::as_ptr)
    }
}

impl From<&'static EffectInfo> for EffectId {
    fn from(info: &'static EffectInfo) -> Self {
        Self { info, own: None }
    }
}

impl PartialEq for EffectId {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.address() == other.address()
    }
}

impl Eq for EffectId {}

impl fmt::Debug for EffectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.address()
            .map_or(Ok(()), |address| write!(f, "@{address:p}"))
    }
}

impl fmt::Display for EffectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for EffectId {
    type Err = UnknownChoice;

    fn from_str(name: &str) -> Result<Self, UnknownChoice> {
        let index = choose(name, &Self::names())?;
        Ok(CATALOG
            .get(index)
            .unwrap_or_else(|| &BLOCKS[index - CATALOG.len()])
            .into())
    }
}

impl Serialize for EffectId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for EffectId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}

impl Tunable for EffectId {
    fn kind(&self) -> Kind {
        Kind::Choice(Self::names())
    }

    fn to_value(&self) -> Value {
        self.name().into()
    }

    fn set_value(&mut self, value: Value) -> Result<(), String> {
        *self = Self::deserialize(value).map_err(|error| error.message().to_owned())?;
        Ok(())
    }
}
