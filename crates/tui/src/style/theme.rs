//! The themes. Each depth has its own choice, as converting down makes neighbours alike.

/// A colour in true colour, and its stand-in among the 256.
#[derive(Clone, Copy)]
pub(crate) struct Shade(pub(crate) u32, pub(crate) u8);

pub(crate) struct Theme {
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) board: Shade,
    pub(crate) empty: Shade,
    /// For the title and for notices.
    pub(crate) accent: Shade,
    /// From 2 to 131072, then round again.
    pub(crate) tiles: [Shade; 17],
    /// For terminals with few colours: the board, then the tiles from 2 and round again.
    pub(crate) basic: &'static [u8],
}

impl Theme {
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.aliases
            .iter()
            .chain([&self.name])
            .any(|own| own.eq_ignore_ascii_case(name))
    }
}

/// One of the 256 colours, with the value that xterm gives it.
pub(crate) const fn indexed(index: u8) -> Shade {
    const CUBE: [u32; 6] = [0, 95, 135, 175, 215, 255];
    const BASIC: [u32; 16] = [
        0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f,
        0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
    ];
    let i = index as usize;
    let rgb = match i {
        0..16 => BASIC[i],
        16..232 => CUBE[(i - 16) / 36] << 16 | CUBE[(i - 16) / 6 % 6] << 8 | CUBE[(i - 16) % 6],
        _ => (8 + 10 * (i as u32 - 232)) * 0x010101,
    };
    Shade(rgb, index)
}

const fn ramp(indices: [u8; 17]) -> [Shade; 17] {
    let mut shades = [Shade(0, 0); 17];
    let mut i = 0;
    while i < shades.len() {
        shades[i] = indexed(indices[i]);
        i += 1;
    }
    shades
}

/// Up to 64 these follow Gabriele Cirulli's web game; its five golds are spread further apart.
#[rustfmt::skip]
const WARM_TILES: [Shade; 17] = [
    Shade(0xf3ece4, 255), Shade(0xecd9b4, 223), Shade(0xf2b179, 215), Shade(0xf59563, 209),
    Shade(0xf5715a, 203), Shade(0xd13c1c, 160), Shade(0xf7e6a1, 229), Shade(0xf3d56c, 221),
    Shade(0xe9bb3c, 178), Shade(0xf09e1a, 208), Shade(0xffd60a, 220), Shade(0x7cc77f, 114),
    Shade(0x1c7f72, 29), Shade(0x62b0e8, 74), Shade(0x3f5fc4, 26), Shade(0x8a49bd, 97),
    Shade(0xf08fc0, 211),
];

/// The last four take their colours from 2048.c, adjusted so that no neighbours are alike.
#[rustfmt::skip]
pub(crate) static THEMES: [Theme; 7] = [
    Theme {
        name: "warm",
        aliases: &["default"],
        board: Shade(0x38312b, 236),
        empty: Shade(0x50473e, 239),
        accent: Shade(0xf0a63a, 214),
        tiles: WARM_TILES,
        basic: &[0, 7, 3, 1, 5, 6, 2, 4],
    },
    Theme {
        name: "light",
        aliases: &[],
        board: Shade(0xbbada0, 247),
        empty: Shade(0xcdc1b4, 250),
        accent: Shade(0xe8853a, 208),
        tiles: WARM_TILES,
        basic: &[7, 6, 3, 1, 5, 2, 4],
    },
    // Blues against oranges, and each step is also a clear step in lightness.
    Theme {
        name: "colorblind",
        aliases: &["colourblind"],
        board: indexed(234),
        empty: indexed(237),
        accent: indexed(39),
        tiles: ramp([255, 153, 75, 32, 20, 229, 220, 208, 130, 189, 226, 25, 117, 94, 223, 61, 231]),
        basic: &[0, 7, 4, 3, 5, 6, 1],
    },
    Theme {
        name: "original",
        aliases: &[],
        board: indexed(234),
        empty: indexed(239),
        accent: indexed(34),
        tiles: ramp([124, 28, 178, 20, 127, 37, 252, 203, 83, 227, 63, 207, 87, 231, 208, 141, 158]),
        basic: &[0, 1, 2, 3, 4, 5, 6, 7],
    },
    Theme {
        name: "blackwhite",
        aliases: &[],
        board: indexed(16),
        empty: indexed(233),
        accent: indexed(246),
        tiles: ramp([236, 238, 240, 242, 244, 246, 248, 250, 252, 254, 231, 247, 253, 245, 251, 243, 255]),
        basic: &[0, 7],
    },
    Theme {
        name: "whiteblack",
        aliases: &[],
        board: indexed(231),
        empty: indexed(255),
        accent: indexed(242),
        tiles: ramp([252, 250, 248, 246, 244, 242, 240, 238, 236, 234, 16, 241, 235, 243, 237, 245, 232]),
        basic: &[7, 0],
    },
    Theme {
        name: "bluered",
        aliases: &[],
        board: indexed(233),
        empty: indexed(236),
        accent: indexed(199),
        tiles: ramp([63, 57, 93, 129, 165, 201, 200, 199, 198, 197, 196, 160, 124, 88, 203, 210, 217]),
        basic: &[0, 4, 6, 5, 1],
    },
];
