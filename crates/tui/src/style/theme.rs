//! The colour themes.
//!
//! A theme chooses its colours separately for terminals with true colour, 256 colours and eight.
//! Converting them automatically would give neighbouring tiles the same colour.

/// One colour of a theme, for a terminal with true colour and for one with 256 colours.
#[derive(Clone, Copy)]
pub(crate) struct Shade {
    /// The true colour, as `0xRRGGBB`.
    pub(crate) rgb: u32,
    /// The index of the colour to use in the 256-colour palette.
    pub(crate) index: u8,
}

/// Makes a [`Shade`] in few enough characters for a table.
pub(crate) const fn shade(rgb: u32, index: u8) -> Shade {
    Shade { rgb, index }
}

pub(crate) struct Theme {
    pub(crate) name: &'static str,
    /// Other names that choose this theme.
    pub(crate) aliases: &'static [&'static str],
    /// The colour between and around the tiles.
    pub(crate) board: Shade,
    /// The colour of an empty cell.
    pub(crate) empty: Shade,
    /// The colour of the title and of notices.
    pub(crate) accent: Shade,
    /// The colours of the tiles from 2 to 131072. Larger tiles start again from the first.
    pub(crate) tiles: [Shade; 17],
    /// The colours for a terminal that has only eight. The first is the board's. The others are
    /// for the tiles from 2 up, and repeat as often as needed.
    pub(crate) basic: &'static [u8],
}

impl Theme {
    /// Returns whether `name` is the theme's name or one of its aliases, in any case.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.aliases
            .iter()
            .chain([&self.name])
            .any(|own| own.eq_ignore_ascii_case(name))
    }
}

/// Returns a colour of the 256-colour palette, with the true colour that xterm shows for it.
pub(crate) const fn indexed(index: u8) -> Shade {
    const CUBE_LEVELS: [u32; 6] = [0, 95, 135, 175, 215, 255];

    // The palette has 16 basic colours, then a cube of 6x6x6 colours, and then 24 greys.
    let rgb = match index {
        0..16 => panic!("each terminal has its own basic colours"),
        16..232 => {
            let in_cube = index as usize - 16;
            let red = CUBE_LEVELS[in_cube / 36];
            let green = CUBE_LEVELS[in_cube / 6 % 6];
            let blue = CUBE_LEVELS[in_cube % 6];
            red << 16 | green << 8 | blue
        }
        232.. => {
            let grey = 8 + 10 * (index as u32 - 232);
            grey << 16 | grey << 8 | grey
        }
    };
    Shade { rgb, index }
}

/// Returns the tile colours of a theme that uses only the 256-colour palette.
const fn indexed_tiles(indices: [u8; 17]) -> [Shade; 17] {
    let mut shades = [shade(0, 0); 17];
    let mut i = 0;
    while i < shades.len() {
        shades[i] = indexed(indices[i]);
        i += 1;
    }
    shades
}

/// The tiles up to 64 follow Gabriele Cirulli's web game. Its five golds, from 128 to 2048, are
/// spread further apart here, so that they are easier to tell from each other and from the 4.
#[rustfmt::skip]
const WARM_TILES: [Shade; 17] = [
    shade(0xf3ece4, 255), shade(0xecd9b4, 223), shade(0xf2b179, 215), shade(0xf59563, 209),
    shade(0xf5715a, 203), shade(0xd13c1c, 160), shade(0xedcf5a, 221), shade(0xdcae2e, 178),
    shade(0xb98a1a, 136), shade(0x96600c, 94), shade(0xffe600, 226), shade(0x7cc77f, 114),
    shade(0x1c7f72, 29), shade(0x62b0e8, 74), shade(0x3f5fc4, 26), shade(0x8a49bd, 97),
    shade(0xf08fc0, 211),
];

/// Every theme, with the default first. The last four take their colours from 2048.c, adjusted so
/// that no two neighbouring tiles look alike.
#[rustfmt::skip]
pub(crate) static THEMES: [Theme; 7] = [
    Theme {
        name: "warm",
        aliases: &["default"],
        board: shade(0x38312b, 236),
        empty: shade(0x50473e, 239),
        accent: shade(0xf0a63a, 214),
        tiles: WARM_TILES,
        basic: &[0, 7, 3, 1, 5, 6, 2, 4],
    },
    Theme {
        name: "light",
        aliases: &[],
        board: shade(0xbbada0, 247),
        empty: shade(0xcdc1b4, 250),
        accent: shade(0xe8853a, 208),
        tiles: WARM_TILES,
        basic: &[7, 6, 3, 1, 5, 2, 4],
    },
    // This theme sets blues against oranges, and neighbouring tiles also differ in lightness.
    Theme {
        name: "colorblind",
        aliases: &["colourblind"],
        board: indexed(234),
        empty: indexed(237),
        accent: indexed(39),
        tiles: indexed_tiles([255, 153, 75, 32, 20, 229, 220, 208, 130, 189, 226, 25, 117, 94, 223, 61, 231]),
        basic: &[0, 7, 4, 3, 5, 6, 1],
    },
    Theme {
        name: "original",
        aliases: &[],
        board: indexed(234),
        empty: indexed(239),
        accent: indexed(34),
        tiles: indexed_tiles([124, 28, 178, 20, 127, 37, 252, 203, 83, 227, 63, 207, 87, 231, 208, 141, 158]),
        basic: &[0, 1, 2, 3, 4, 5, 6, 7],
    },
    Theme {
        name: "blackwhite",
        aliases: &[],
        board: indexed(16),
        empty: indexed(233),
        accent: indexed(246),
        tiles: indexed_tiles([236, 238, 240, 242, 244, 246, 248, 250, 252, 254, 231, 247, 253, 245, 251, 243, 255]),
        basic: &[0, 7],
    },
    Theme {
        name: "whiteblack",
        aliases: &[],
        board: indexed(231),
        empty: indexed(255),
        accent: indexed(242),
        tiles: indexed_tiles([252, 250, 248, 246, 244, 242, 240, 238, 236, 234, 16, 241, 235, 243, 237, 245, 232]),
        basic: &[7, 0],
    },
    Theme {
        name: "bluered",
        aliases: &[],
        board: indexed(233),
        empty: indexed(236),
        accent: indexed(199),
        tiles: indexed_tiles([63, 57, 93, 129, 165, 201, 200, 199, 198, 197, 196, 160, 124, 88, 203, 210, 217]),
        basic: &[0, 4, 6, 5, 1],
    },
];
