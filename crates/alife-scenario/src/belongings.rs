//! The keys, data and goods that a `[[force]]` gives its groups and their members.

use std::collections::BTreeMap;

use alife_runtime::{Entity, Error, GroupId, MemberId, Runtime};
use serde::{Deserialize, Serialize};

use crate::forces::ForcePlan;

/// One member of each of a force's groups.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MemberPlan {
    /// It is the first member of this class that no other table is for. With none, of any class.
    class: Option<String>,
    /// A name for it that is unique in the world. It gets the same ending as its group's key.
    key: Option<String>,
    /// Text of your own.
    data: Option<String>,
    /// The goods that it carries.
    goods: BTreeMap<String, u32>,
    /// Whether it is a named character, who is downed where another would die.
    essential: bool,
}

impl ForcePlan {
    pub(crate) fn has_belongings(&self) -> bool {
        self.key.is_some()
            || self.data.is_some()
            || !self.goods.is_empty()
            || !self.members.is_empty()
    }

    /// A digest of them, by which a load sees an edit.
    pub(crate) fn belongings_digest(&self) -> Option<u64> {
        let all = (&self.key, &self.data, &self.goods, &self.members);
        alife_runtime::save::digest(&all).ok().filter(|_| self.has_belongings())
    }

    /// A key as the group with this number, from 1, or one of its members has it.
    fn own_key(&self, key: &str, number: u32) -> String {
        let side =
            if self.is_one_of_several { format!("-{}", self.side.concat()) } else { String::new() };
        let number = if self.count > 1 { format!("-{number}") } else { String::new() };
        format!("{key}{side}{number}")
    }

    /// Every key that it gives.
    pub(crate) fn keys(&self) -> impl Iterator<Item = String> {
        let keys = self.key.iter().chain(self.members.iter().flat_map(|member| &member.key));
        keys.flat_map(|key| (1..=self.count).map(|number| self.own_key(key, number)))
    }

    /// Gives them to the group with this number, from 1.
    pub(crate) fn equip(
        &self,
        runtime: &mut Runtime,
        group: GroupId,
        number: u32,
    ) -> Result<(), Error> {
        let key = |key: &Option<String>| key.as_ref().map(|key| self.own_key(key, number));
        give(runtime, group.into(), key(&self.key), &self.data, &self.goods)?;
        for (plan, member) in self.chosen_members(runtime, group)? {
            give(runtime, member.into(), key(&plan.key), &plan.data, &plan.goods)?;
            if plan.essential {
                runtime.edit().set_essential(member, true)?;
            }
        }
        Ok(())
    }

    /// Tables that name a class choose first, so that one which does not cannot take their member.
    fn chosen_members(
        &self,
        runtime: &Runtime,
        group: GroupId,
    ) -> Result<Vec<(&MemberPlan, MemberId)>, Error> {
        let members = runtime.world().group(group).into_iter().flat_map(|group| group.members());
        let mut free: Vec<_> = members.filter(|_| !self.members.is_empty()).collect();
        let (by_class, others): (Vec<_>, Vec<_>) =
            self.members.iter().partition(|it| it.class.is_some());
        let mut chosen = Vec::new();
        for plan in by_class.into_iter().chain(others) {
            let suits = |name: &String| plan.class.as_ref().is_none_or(|class| class == name);
            let Some(at) = free.iter().position(|member| suits(&member.class().name)) else {
                let class =
                    plan.class.as_ref().map_or("member".into(), |class| format!("`{class}`"));
                let what =
                    format!("a `[[force.member]]` for one more {class} of a `{}`", self.template);
                return Err(alife_world::Error::invalid(what, "finds none left").into());
            };
            chosen.push((plan, free.remove(at).id()));
        }
        Ok(chosen)
    }
}

fn give(
    runtime: &mut Runtime,
    entity: Entity,
    key: Option<String>,
    data: &Option<String>,
    goods: &BTreeMap<String, u32>,
) -> Result<(), Error> {
    let mut editor = runtime.edit();
    key.iter().try_for_each(|key| editor.set_key(entity, Some(key)))?;
    data.iter().try_for_each(|data| editor.set_data(entity, data.as_bytes()))?;
    Ok(goods
        .iter()
        .try_for_each(|(good, count)| editor.add_goods(entity, good, (*count).into()))?)
}
