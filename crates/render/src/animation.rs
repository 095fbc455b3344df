//! Animated GIFs, written as they are drawn.

use std::io::Write;
use std::time::Duration;

use formicary_scene::Scene;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::canvas::Canvas;
use crate::{RenderError, View, palette};

/// Browsers show anything shorter for a tenth of a second.
const SHORTEST_DELAY: u128 = 2;

/// A looping GIF. Each frame goes to the writer at once, as the rectangle that changed, so memory
/// does not grow with the length. The first frame sets the size.
pub struct Animation<W: Write> {
    view: View,
    /// Waits here until the first frame tells the size.
    writer: Option<W>,
    reel: Option<Reel<W>>,
}

impl<W: Write> Animation<W> {
    /// An animation that will be written to `writer`, such as a `Vec<u8>` or a buffered file.
    pub fn new(writer: W, view: View) -> Self {
        Self { view, writer: Some(writer), reel: None }
    }

    /// Shows `scene` for `duration`. A GIF counts in hundredths of a second, two at the least;
    /// rounding is carried over, so that the whole keeps time.
    pub fn frame(&mut self, scene: &Scene, duration: Duration) -> Result<(), RenderError> {
        let size = self.view.size(scene)?;
        if let Some(writer) = self.writer.take() {
            self.reel = Some(Reel::start(writer, size, self.view).map_err(failed)?);
        }
        self.reel.as_mut().ok_or(RenderError::NoFrames)?.frame(scene, duration).map_err(failed)
    }

    /// Ends the file and hands the writer back.
    pub fn finish(self) -> Result<W, RenderError> {
        let mut reel = self.reel.ok_or(RenderError::NoFrames)?;
        reel.write_held().and_then(|()| reel.encoder.into_inner()).map_err(failed)
    }
}

fn failed(error: EncodingError) -> RenderError {
    RenderError::Gif(error.into())
}

struct Reel<W: Write> {
    encoder: Encoder<W>,
    width: usize,
    canvas: Canvas,
    /// Starts clear, and so differs from the opaque first frame everywhere.
    shown: Canvas,
    /// The last frame that differed, held back since equal ones only lengthen it.
    held: Option<Frame<'static>>,
    elapsed: Duration,
    written_hundredths: u128,
}

impl<W: Write> Reel<W> {
    fn start(writer: W, size: [u16; 2], view: View) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(writer, size[0], size[1], &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            width: size[0].into(),
            canvas: Canvas::new(size, view),
            shown: Canvas::new(size, view),
            held: None,
            elapsed: Duration::ZERO,
            written_hundredths: 0,
        })
    }

    fn frame(&mut self, scene: &Scene, duration: Duration) -> Result<(), EncodingError> {
        self.canvas.paint(scene);
        if let Some(change) = self.change() {
            self.write_held()?;
            self.held = Some(change);
            std::mem::swap(&mut self.canvas, &mut self.shown);
        }
        self.elapsed += duration;
        Ok(())
    }

    fn write_held(&mut self) -> Result<(), EncodingError> {
        let Some(mut frame) = self.held.take() else { return Ok(()) };
        let due = ((self.elapsed.as_millis() + 5) / 10).saturating_sub(self.written_hundredths);
        frame.delay = u16::try_from(due.max(SHORTEST_DELAY)).unwrap_or(u16::MAX);
        self.written_hundredths += due.max(SHORTEST_DELAY);
        self.encoder.write_frame(&frame)
    }

    /// The smallest rectangle that holds every changed pixel, with the others in it left clear.
    fn change(&self) -> Option<Frame<'static>> {
        let rows =
            || self.canvas.pixels().chunks(self.width).zip(self.shown.pixels().chunks(self.width));
        let (mut left, mut right, mut top, mut bottom) = (self.width, 0, None, 0);
        for (y, (new, old)) in rows().enumerate().filter(|(_, (new, old))| new != old) {
            let differs = |x: &usize| new[*x] != old[*x];
            left = (0..left).find(differs).unwrap_or(left);
            right = (right..self.width).rfind(differs).unwrap_or(right);
            (top, bottom) = (top.or(Some(y)), y);
        }
        let top = top?;
        let mut pixels = Vec::with_capacity((right + 1 - left) * (bottom + 1 - top));
        for (new, old) in rows().take(bottom + 1).skip(top) {
            pixels.extend(
                (left..=right)
                    .map(|x| (new[x] != old[x]).then(|| [new[x][0], new[x][1], new[x][2]])),
            );
        }
        let (palette, indices) = palette::index(&pixels);
        Some(Frame {
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(palette::UNCHANGED),
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        })
    }
}
