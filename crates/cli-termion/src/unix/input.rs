use std::io;

use twenty48_app::{Command, Input, View};

use super::{Termion, renderer::paint};

impl Input for Termion {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        self.screen.read(view, paint)
    }
}
