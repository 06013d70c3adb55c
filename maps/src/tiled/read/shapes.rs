//! The outline of an object that is a shape.

use kurbo::{Affine, Point, Vec2};
use tabor_formats::diagnostic::Diagnostic;
use tabor_formats::map::tiles::Outline;

use crate::tiled::xml::Element;
use crate::tiles::{pixel_pair, turn};

/// Lines for each quarter of a circle.
const ARC_STEPS: u8 = 8;
const SHAPES: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

/// The element that says which shape `object` is, unless it is a rectangle.
pub fn shape_of(object: &Element) -> Option<&Element> {
    object.children.iter().rev().find(|child| SHAPES.contains(&&child.name[..]))
}

fn rounded_rectangle(size: Vec2, radii: Vec2) -> Vec<Point> {
    let (near, far) = (radii, size - radii);
    let centres = [(far.x, far.y), (near.x, far.y), (near.x, near.y), (far.x, near.y)];
    let arc = |(centre, quarter): ((f64, f64), u8)| {
        (0..=ARC_STEPS).map(move |step| {
            let way = turn(90.0 * (f32::from(quarter) + f32::from(step) / f32::from(ARC_STEPS))) * Point::new(1.0, 0.0);
            Point::from(centre) + Vec2::new(way.x * radii.x, way.y * radii.y)
        })
    };
    let mut points: Vec<Point> = centres.into_iter().zip(0..).flat_map(arc).collect();
    points.dedup();
    points
}

/// `ground` leads from where Tiled says that the object is to pixels. It turns on the screen, not on the ground.
pub fn outline(object: &Element, ground: Affine) -> Result<Outline, Diagnostic> {
    let size = Vec2::from(object.pair::<f64>("width", "height")?);
    let listed = |shape: &Element| {
        let point = |pair: &str| {
            let point = pair.split_once(',').and_then(|(x, y)| Some(Point::new(x.parse().ok()?, y.parse().ok()?)));
            point
                .filter(|point| point.to_vec2().length() < 1e10)
                .ok_or_else(|| format!("{pair:.40?} is no point of a {}", shape.name))
        };
        shape.get("points").unwrap_or_default().split_whitespace().map(point).collect::<Result<Vec<_>, _>>()
    };
    let shape = shape_of(object);
    let points = match shape.map(|shape| (&shape.name[..], shape)) {
        Some(("polygon" | "polyline", shape)) => listed(shape)?,
        Some(("point", _)) => vec![Point::ZERO],
        _ if size == Vec2::ZERO => vec![Point::ZERO],
        Some(("ellipse", _)) => rounded_rectangle(size, size / 2.0),
        Some(("capsule", _)) => rounded_rectangle(size, Vec2::splat(size.x.min(size.y) / 2.0)),
        _ => [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)].map(Point::from).into(),
    };
    let at = ground * Point::from(object.pair::<f64>("x", "y")?);
    let place =
        (turn(object.number("rotation", 0.0)?) * ground.with_translation(Vec2::ZERO)).then_translate(at.to_vec2());
    let is_line = shape.is_some_and(|shape| shape.name == "polyline");
    Ok(Outline { points: points.into_iter().map(|point| pixel_pair(place * point)).collect(), is_line })
}
