use super::{Vehicle, view};
use crate::players::PlayerRow;
use crate::{Place, SideId, World};

view! {
    /// A player as they are now, online or not.
    Player: PlayerRow, PlayerId, player, players
}

impl World {
    /// The player who joined under this name.
    pub fn player_named(&self, name: &str) -> Option<Player<'_>> {
        self.players().find(|player| player.name() == name)
    }
}

impl<'a> Player<'a> {
    /// The name that they joined under.
    pub fn name(self) -> &'a str {
        &self.row().name
    }

    /// Their side.
    pub fn side(self) -> Option<SideId> {
        self.row().side
    }

    /// Whether they are connected.
    pub fn is_online(self) -> bool {
        self.row().online
    }

    /// Where they were last seen.
    pub fn place(self) -> Option<Place> {
        self.row().place
    }

    /// The vehicle that they are in.
    pub fn vehicle(self) -> Option<Vehicle<'a>> {
        self.row().vehicle.map(|key| Vehicle { world: self.world, key })
    }

    /// How a side regards them, from −1 to 1: their own standing, or else their side's.
    pub fn standing(self, with: SideId) -> f64 {
        let of_their_side = || self.side().map_or(0.0, |side| self.world.relation(with, side));
        self.row().standing.get(&with).copied().unwrap_or_else(of_their_side)
    }
}
