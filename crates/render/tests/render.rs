//! Pictures are decoded again and compared with what was drawn.

use std::time::Duration;

use formicary_render::{Animation, RenderError, View, bitmap, png, svg};
use formicary_scene::{Anchor, Bitmap, Cells, Rect, Role, Scene, Shape, Sprite, Theme};
use quick_xml::events::Event;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn pixels(scene: &Scene, scale: f32) -> Vec<[u8; 4]> {
    bitmap(scene, View::scaled(scale)).unwrap().rgba().as_chunks().0.to_vec()
}

fn stripes(width: u32) -> Bitmap {
    Bitmap::from_fn(width, 1, |x, _| if x % 2 == 0 { RED } else { BLUE })
}

fn ball(x: f32) -> Scene {
    let mut scene = Scene::new(60.0, 40.0);
    scene.fill(Shape::circle([x, 20.0], 4.0), Role::Agent);
    scene
}

/// Each frame's size and delay, and the screen after it.
fn play(gif: &[u8]) -> Vec<([u16; 2], u16, Vec<[u8; 4]>)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 4]; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in
            frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0)
        {
            screen[(top + index / across) * width + left + index % across] = *pixel;
        }
        frames.push(([frame.width, frame.height], frame.delay, screen.clone()));
    }
    frames
}

fn film(scenes: &[Scene], each: Duration) -> Vec<u8> {
    let mut animation = Animation::new(Vec::new(), View::default());
    scenes.iter().for_each(|scene| animation.frame(scene, each).unwrap());
    animation.finish().unwrap()
}

#[test]
fn enlarged_art_keeps_hard_edges() {
    let mut scene = Scene::new(2.0, 1.0);
    scene.sprite(&stripes(2), scene.bounds());
    assert_eq!(pixels(&scene, 3.0), [RED, RED, RED, BLUE, BLUE, BLUE].repeat(3));
}

#[test]
fn reduced_art_is_averaged() {
    let mut scene = Scene::new(2.0, 1.0);
    scene.sprite(&stripes(4), scene.bounds());
    assert_eq!(pixels(&scene, 1.0), [[127, 0, 127, 255]; 2]);
}

#[test]
fn a_part_of_a_sheet_is_mirrored_and_cut_at_the_edge() {
    let mut scene = Scene::new(2.0, 1.0);
    scene.sprite(
        Sprite::part(&stripes(6), [1, 0, 4, 9]).mirrored(true),
        Rect::new(-1.0, 0.0, 4.0, 1.0),
    );
    assert_eq!(pixels(&scene, 1.0), [BLUE, RED]);
}

#[test]
fn cells_take_the_colours_of_the_theme() {
    let mut scene = Scene::new(2.0, 1.0);
    scene.cells(&Cells::from_fn(2, 1, |x, _| (x == 1).then(|| Role::Wall.into())), scene.bounds());
    assert_eq!(
        pixels(&scene, 1.0),
        [Role::Background, Role::Wall].map(|role| Theme::Dark.colour(role))
    );
}

#[test]
fn a_png_decodes_to_the_same_pixels() {
    let file = png(&ball(9.0), View::default()).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut decoded = vec![0; 60 * 40 * 4];
    reader.next_frame(&mut decoded).unwrap();
    assert_eq!(decoded, pixels(&ball(9.0), 1.0).into_flattened());
}

#[test]
fn a_gif_stores_only_what_changed_and_plays_back_exactly() {
    let scenes = [ball(10.0), ball(12.0), ball(12.0), ball(14.0)];
    let frames = play(&film(&scenes, Duration::from_millis(50)));
    let shapes: Vec<_> = frames.iter().map(|(size, delay, _)| (*size, *delay)).collect();
    assert_eq!(shapes, [([60, 40], 5), ([10, 8], 10), ([10, 8], 5)]);
    assert_eq!(frames[2].2, pixels(&scenes[3], 1.0));
}

#[test]
fn a_gif_keeps_time_when_frames_are_not_whole_hundredths() {
    let scenes: Vec<_> = (0..15_u8).map(|x| ball(x.into())).collect();
    let frames = play(&film(&scenes, Duration::from_secs(1) / 15));
    assert_eq!(frames.iter().map(|frame| frame.1).sum::<u16>(), 100);
}

#[test]
fn a_frame_of_many_colours_comes_out_close() {
    let mut scene = Scene::new(64.0, 64.0);
    scene.sprite(
        &Bitmap::from_fn(64, 64, |x, y| [4 * x as u8, 4 * y as u8, 90, 255]),
        scene.bounds(),
    );
    let shown = play(&film(&[scene.clone()], Duration::from_secs(1))).remove(0).2.into_flattened();
    let worst =
        shown.iter().zip(pixels(&scene, 1.0).as_flattened()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(worst <= Some(16), "{worst:?}");
}

#[test]
fn text_in_an_svg_stays_text() {
    let mut scene = Scene::new(10.0, 10.0);
    scene.text([0.0, 5.0], 4.0, Anchor::Start, "</text><script>a & b\u{0}", Role::Text);
    let document = svg(&scene, None).unwrap();
    let mut reader = quick_xml::Reader::from_str(&document);
    let elements = std::iter::from_fn(|| {
        Some(reader.read_event().unwrap()).filter(|event| *event != Event::Eof)
    });
    assert_eq!(elements.filter(|event| matches!(event, Event::Start(_))).count(), 2);
    assert!(document.contains("&lt;script&gt;a &amp; b </text>"), "{document}");
}

#[test]
fn shapes_that_are_not_finite_are_left_out() {
    let blank = Scene::new(8.0, 8.0);
    let mut scene = blank.clone();
    scene.fill(Shape::circle([f32::NAN, 1.0], 2.0), Role::Goal);
    scene.stroke(Shape::line([[0.0, 0.0], [f32::INFINITY, 3.0]]), 1.0, Role::Goal);
    scene.sprite(&stripes(2), Rect::new(f32::NAN, 0.0, 4.0, 4.0));
    assert_eq!(pixels(&scene, 1.0), pixels(&blank, 1.0));
    assert_eq!(svg(&scene, None).unwrap(), svg(&blank, None).unwrap());
}

#[test]
fn a_huge_picture_is_refused() {
    let result = png(&Scene::new(20_000.0, 20_000.0), View::default());
    assert!(matches!(result, Err(RenderError::TooLarge { width: 20_000, .. })));
}
