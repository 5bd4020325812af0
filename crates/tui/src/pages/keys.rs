//! Defines the key bindings that several pages share.

use twenty48_core::Direction::{Down, Left, Right, Up};

use crate::input::{Action, Binding, Key};

/// The keys of every page.
pub(super) const EVERYWHERE: &[Binding] = &[
    Binding::new(&[(Key::Char('t'), Action::Theme)], "next colour theme"),
    Binding::new(&[(Key::Char('?'), Action::Help)], "this help"),
    Binding::new(&[(Key::Ctrl('l'), Action::Repaint)], "repaint the screen"),
    Binding::new(
        &[
            (Key::Char('q'), Action::Quit),
            (Key::Ctrl('c'), Action::Quit),
        ],
        "quit",
    ),
];
pub(super) const BACK: &[Binding] = &[Binding::new(&[(Key::Esc, Action::Back)], "back")];
pub(super) const MOVES: Binding = Binding::new(
    &[
        (Key::Arrow(Up), Action::Move(Up)),
        (Key::Arrow(Left), Action::Move(Left)),
        (Key::Arrow(Down), Action::Move(Down)),
        (Key::Arrow(Right), Action::Move(Right)),
    ],
    "move; so does a mouse drag",
);
pub(super) const HINT: Binding =
    Binding::new(&[(Key::Char(' '), Action::Hint)], "a hint, with its reason");
pub(super) const GUARD: Binding = Binding::new(
    &[(Key::Char('!'), Action::Guard)],
    "guard on and off: it stops your mistakes",
);
pub(super) const ZOOM: Binding = Binding::new(
    &[(Key::Char('\t'), Action::Zoom)],
    "show each board alone, and large",
);
pub(super) const PRACTISE: Binding = Binding::new(
    &[(Key::Char('f'), Action::Practise)],
    "practise: play on from this board",
);
pub(super) const COURSE: Binding = Binding::new(
    &[(Key::Char('c'), Action::Course)],
    "lessons: a course in strategy",
);
pub(super) const DRILL: Binding = Binding::new(
    &[(Key::Char('m'), Action::Drill)],
    "drill: answer boards from your games",
);
pub(super) const EXAMPLES: Binding = Binding::new(
    &[(Key::Char('e'), Action::Examples)],
    "the examples of your habit",
);
pub(super) const MENU: Binding = Binding::new(
    &[(Key::Char('n'), Action::Menu)],
    "the game of the day, or another board size",
);
