//! Adding and removing kill boxes.

use super::Spawner;
use crate::error::{check_distance, check_place};
use crate::{Error, KillBox};

impl Spawner {
    /// Adds a kill box under your key for its marker, or changes the one with that key.
    pub fn set_kill_box(&mut self, key: u64, kill_box: KillBox) -> Result<(), Error> {
        check_place("a kill box's centre", kill_box.place)?;
        check_distance("a kill box's radius", kill_box.radius)?;
        self.kill_boxes.insert(key, kill_box);
        Ok(())
    }

    /// Removes a kill box, and says whether there was one.
    pub fn remove_kill_box(&mut self, key: u64) -> bool {
        self.kill_boxes.remove(&key).is_some()
    }

    /// Every kill box, in order of key.
    pub fn kill_boxes(&self) -> impl Iterator<Item = (u64, &KillBox)> {
        self.kill_boxes.iter().map(|(key, kill_box)| (*key, kill_box))
    }
}
