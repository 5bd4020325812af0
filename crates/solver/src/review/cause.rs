/// The kind of thing that goes wrong in a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The largest tile leaves its corner, or is exposed.
    Corner,
    /// Tiles get out of order, or a small one is buried.
    Order,
    /// A merge is missed, or not prepared.
    Merge,
    /// Room is given away.
    Space,
    /// The next tile can end the game.
    Fatal,
    /// Nothing on the board explains it.
    Other,
}

impl Cause {
    pub(super) const EXPLAINED: [Self; 5] = [
        Self::Corner,
        Self::Order,
        Self::Merge,
        Self::Space,
        Self::Fatal,
    ];

    /// `"corner"`, `"order"`, `"merge"`, `"space"`, `"fatal"` or `"other"`.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// A few words for doing this often, such as `"giving up the corner"`.
    pub fn as_habit(self) -> &'static str {
        self.words()[1]
    }

    /// One sentence on what to do instead.
    pub fn advice(self) -> &'static str {
        self.words()[2]
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Corner => [
                "corner",
                "giving up the corner",
                "Keep your largest tile in its corner, and fill its edge so that it cannot slide out.",
            ],
            Self::Order => [
                "order",
                "breaking the order",
                "Keep tiles falling in size away from the corner, with no small one among the large.",
            ],
            Self::Merge => [
                "merge",
                "missing merges",
                "Before each move, look for the one that joins or lines up your largest pair.",
            ],
            Self::Space => [
                "space",
                "giving room away",
                "When the board fills up, choose the move that merges most and frees cells.",
            ],
            Self::Fatal => [
                "fatal",
                "leaving it to the next tile",
                "With one cell left, check that two equal tiles will still touch after your move.",
            ],
            Self::Other => [
                "other",
                "loose moves",
                "Compare the boards that two moves would leave.",
            ],
        }
    }
}
