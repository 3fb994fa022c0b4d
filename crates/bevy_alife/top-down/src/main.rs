//! A top-down game in a living world: fight for blue, on an island at war.

mod controls;
mod fighting;
mod player;
mod soldiers;

use alife_scenario::Source;
use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_alife::AlifeGizmosPlugin;
use bevy_alife::prelude::*;
use bevy_alife::runtime::Span;
use bevy_alife::runtime::terrain::Picture;

const GROUND_PIXELS: u32 = 1024;

fn main() -> Result<AppExit> {
    let scenario = Source::text("island.toml", include_str!("../island.toml"), ".");
    let mut runtime = scenario.build()?.runtime;
    // Long enough for the armies to be nearing each other.
    runtime.advance(Span::from_mins(3));
    // Seen from above, the screen's X and Y are the map's, and the ground is flat.
    let alife = Alife::new(runtime).with_axes(Axes::new(Convention::ZUp)).above_ground();
    Ok(App::new()
        .add_plugins((DefaultPlugins, AlifePlugin::default(), AlifeGizmosPlugin::default()))
        .add_plugins((player::plugin, soldiers::plugin, fighting::plugin, controls::plugin))
        .insert_resource(alife)
        .add_systems(Startup, draw_ground)
        .run())
}

fn draw_ground(
    alife: Res<Alife>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) -> Result {
    let map = alife.navigation().maps().next().ok_or("the scenario has no map")?;
    let picture = Picture::of(map.terrain().ok_or("the map has no terrain")?, GROUND_PIXELS)?;
    let (width, height) = (picture.width(), picture.height());
    let image = Image::new(
        Extent3d { width, height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        picture.rgb().chunks(3).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    let size = Vec2::new(width as f32, height as f32) * picture.metres_per_pixel() as f32;
    // Dimmed, so that what moves stands out.
    let color = Color::srgb(0.6, 0.6, 0.6);
    commands.spawn((
        Sprite { image: images.add(image), custom_size: Some(size), color, ..default() },
        Transform::from_translation((size / 2.0).extend(-1.0)),
    ));
    Ok(())
}
