//! Colour images, and the frames of a gadget's sprite sheet.

pub(crate) type Rgba = [u8; 4];

/// An image of 8-bit red, green, blue and alpha, not premultiplied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) pixels: Vec<Rgba>,
}

impl Image {
    /// The longest side that an image may have.
    pub const MAX_SIDE: u32 = 16_384;

    /// Takes four bytes a pixel, row by row. As in Lix, pure magenta is transparent.
    ///
    /// `None` if the length does not fit the size, or a side is 0 or over [`Self::MAX_SIDE`].
    pub fn new(width: u32, height: u32, rgba: &[u8]) -> Option<Self> {
        let sides = 1..=Self::MAX_SIDE;
        let fits = sides.contains(&width)
            && sides.contains(&height)
            && rgba.len() == (width * height * 4) as usize;
        let keyed = |&pixel: &Rgba| if pixel == [255, 0, 255, 255] { [0; 4] } else { pixel };
        let pixels = || rgba.as_chunks().0.iter().map(keyed).collect();
        fits.then(|| Self { width: width as i32, height: height as i32, pixels: pixels() })
    }

    /// The width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.width as u32, self.height as u32)
    }

    /// Four bytes a pixel, row by row.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub(crate) fn filled(width: i32, height: i32, colour: Rgba) -> Self {
        Self { width, height, pixels: vec![colour; (width * height) as usize] }
    }

    pub(crate) fn at(&self, x: i32, y: i32) -> Rgba {
        self.pixels[(y * self.width + x) as usize]
    }

    pub(crate) fn at_mut(&mut self, x: i32, y: i32) -> &mut Rgba {
        &mut self.pixels[(y * self.width + x) as usize]
    }
}

/// A gadget's image, cut into frames along lines of its corner's colour.
pub(super) struct Sheet<'a> {
    image: &'a Image,
    pub frame_width: i32,
    pub frame_height: i32,
    columns: i32,
    rows: i32,
}

impl<'a> Sheet<'a> {
    pub fn cut(image: &'a Image) -> Self {
        let (width, height) = (image.width, image.height);
        let whole = Self { image, frame_width: width, frame_height: height, columns: 1, rows: 1 };
        let is_line = |x, y| whole.is_line(x, y);
        if width < 2 || height < 2 || !is_line(1, 0) || !is_line(0, 1) || is_line(1, 1) {
            return whole;
        }
        let frame_width = (2..width).find(|&x| is_line(x, 1)).map_or(width, |x| x - 1);
        let frame_height = (2..height).find(|&y| is_line(1, y)).map_or(height, |y| y - 1);
        let columns = ((width - 1) / (frame_width + 1)).max(1);
        let rows = ((height - 1) / (frame_height + 1)).max(1);
        if columns * rows == 1 {
            whole
        } else {
            Self { image, frame_width, frame_height, columns, rows }
        }
    }

    /// The length of a trap's or catapult's busy animation, in ticks.
    pub fn busy_frames(&self) -> u32 {
        let is_present = |column: &i32| {
            !self.is_line(1 + column * (self.frame_width + 1), 2 + self.frame_height)
        };
        match (self.columns, self.rows) {
            (columns, 1) => columns as u32 - 1,
            // Lix takes every frame of a single column for absent.
            (1, _) => 0,
            (columns, _) => (0..columns).take_while(is_present).count() as u32,
        }
    }

    /// The last frame of the top row that is present.
    pub fn last_frame(&self) -> Image {
        let is_present = |column: &i32| !self.is_line(1 + column * (self.frame_width + 1), 1);
        self.frame((1..self.columns).take_while(is_present).last().unwrap_or(0))
    }

    /// A frame of the top row.
    pub fn frame(&self, column: i32) -> Image {
        let border = i32::from(self.columns * self.rows > 1);
        let width = self.frame_width.min(self.image.width - border);
        let height = self.frame_height.min(self.image.height - border);
        let left = border + column * (self.frame_width + 1);
        let row = |y| (0..width).map(move |x| self.image.at(x + left, y + border));
        Image { width, height, pixels: (0..height).flat_map(row).collect() }
    }

    fn is_line(&self, x: i32, y: i32) -> bool {
        let premultiplied = |[red, green, blue, alpha]: Rgba| {
            ([red, green, blue].map(|value| u32::from(value) * u32::from(alpha) / 255), alpha)
        };
        premultiplied(self.image.at(x, y)) == premultiplied(self.image.at(0, 0))
    }
}
