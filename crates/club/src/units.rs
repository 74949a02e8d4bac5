//! Which amounts may be added. Whole euros and euros with cents may, once they have the same decimals.

use std::collections::HashMap;

use parlor_core::Unit;

/// The most decimals that each kind of unit has been used with.
pub(crate) struct Units(HashMap<Kind, u8>);

/// The symbol, and whether it is plain chips. Amounts with decimals and no symbol are not chips.
type Kind = (String, bool);

impl Units {
    pub fn of<'a>(used: impl Iterator<Item = &'a Unit>) -> Self {
        let mut decimals = HashMap::new();
        for unit in used {
            let most = decimals.entry(kind(unit)).or_default();
            *most = unit.decimals.max(*most);
        }
        Self(decimals)
    }

    /// Gives the unit the decimals of its kind, and returns the factor by which its amounts must grow.
    pub fn align(&self, unit: &mut Unit) -> u32 {
        let decimals = self.0.get(&kind(unit)).map_or(unit.decimals, |most| unit.decimals.max(*most));
        10_u32.saturating_pow((decimals - std::mem::replace(&mut unit.decimals, decimals)).into())
    }
}

fn kind(unit: &Unit) -> Kind {
    (unit.symbol.clone(), *unit == Unit::default())
}
