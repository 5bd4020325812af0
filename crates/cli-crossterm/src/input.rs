use std::io;

use twenty48_app::{Command, Input, View};

use crate::{Crossterm, renderer::paint};

impl Input for Crossterm {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        self.screen.read(view, paint)
    }
}
