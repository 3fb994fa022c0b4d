//! What a picture shows.

use alife_terrain::{Area, Cover, Picture, Point, Road, RoadClass, Terrain};

use crate::files::assert_refused;

fn colour(picture: &Picture, x: f64, y: f64) -> [u8; 3] {
    let [column, row] = picture.pixel_at(Point::new(x, y)).map(|it| it as usize);
    picture.rgb().as_chunks().0[row * picture.width() as usize + column]
}

/// Sea to the south, a wood in the north-west and a road in the north-east.
fn coast() -> Terrain {
    Terrain::builder(1, 4, [800.0, 100.0], vec![-9.0, 9.0, 9.0, 9.0])
        .area(Area::strip(Cover::Woods, [50.0, 300.0], [250.0, 300.0], 100.0))
        .road(Road::new(RoadClass::Highway, [[500.0, 301.0], [700.0, 301.0]]))
        .build()
        .unwrap()
}

#[test]
fn sea_woods_and_roads_show_where_they_are_in_any_window() {
    let terrain = coast();
    let whole = Picture::of(&terrain, 400).unwrap();
    assert_eq!((whole.width(), whole.height(), whole.metres_per_pixel()), (400, 200, 2.0));
    let wider =
        Picture::window(&terrain, Point::new(900.0, -100.0), Point::new(0.0, 500.0), 300).unwrap();
    assert!(colour(&wider, 850.0, 300.0).iter().all(|channel| *channel < 60));
    for picture in [whole, wider] {
        let [sea, wood, field, road] =
            [[400.0, 30.0], [150.0, 300.0], [400.0, 300.0], [600.0, 301.0]]
                .map(|[x, y]| colour(&picture, x, y));
        assert!(sea[2] > sea[0] + 40 && field[1] > field[2]);
        assert!(wood[0] + 40 < field[0] && road[0] > field[0] + 20);
    }
}

#[test]
fn a_slope_that_faces_the_north_west_is_lit() {
    let ridge = Terrain::builder(3, 1, [100.0; 2], vec![10.0, 60.0, 10.0]).build().unwrap();
    let picture = Picture::of(&ridge, 60).unwrap();
    assert!(colour(&picture, 102.0, 50.0)[1] > colour(&picture, 198.0, 50.0)[1] + 20);
}

#[test]
fn marks_are_drawn_where_asked_and_wild_ones_are_skipped() {
    let mut picture = Picture::of(&coast(), 200).unwrap();
    let before = picture.rgb().to_vec();
    picture.draw_line(
        &[Point::new(f64::NAN, 0.0), Point::new(9.0, 9.0), Point::new(1e300, 0.0)],
        3.0,
        [0; 3],
    );
    picture.draw_dot(Point::new(9.0, 9.0), f64::NAN, [0; 3]);
    assert_eq!(picture.rgb(), before);
    picture.draw_line(&[Point::new(-1e6, -1e6), Point::new(200.0, 200.0)], 3.0, [255, 0, 0]);
    picture.draw_dot(Point::new(700.0, 100.0), 5.0, [0, 0, 255]);
    assert_eq!(
        [colour(&picture, 102.0, 102.0), colour(&picture, 700.0, 100.0)],
        [[255, 0, 0], [0, 0, 255]]
    );
    assert_ne!(colour(&picture, 222.0, 222.0), [255, 0, 0]);

    let mut reader = png::Decoder::new(std::io::Cursor::new(picture.to_png())).read_info().unwrap();
    let mut decoded = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut decoded).unwrap();
    assert_eq!(decoded, picture.rgb());
}

#[test]
fn a_picture_of_nothing_or_of_too_much_is_refused() {
    assert_refused(Picture::of(&coast(), 0), &["pixels"]);
    assert_refused(Picture::of(&coast(), 16_385), &["16384"]);
    assert_refused(Picture::window(&coast(), Point::default(), Point::default(), 9), &["metres"]);
}
