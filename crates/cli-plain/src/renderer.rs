//! Chooses the reply to each command, and prints the session's warnings.

use std::io::{self, Write};

use twenty48_app::{Event, Format, Renderer, Saving, View};

use crate::format::Reply;
use crate::parse::Problem;
use crate::{Opening, Plain};

const GREETING: &str =
    "2048: type up, down, left or right (or w, s, a, d) and Enter; or help, or quit.";

impl Renderer for Plain {
    fn render(&mut self, view: &View<'_>) -> io::Result<()> {
        let opening = self.opening.take();
        if let Some(Opening::Greeting) = opening {
            self.greet(view)?;
        }
        let reply = match view.event {
            _ if view.coach.reply().is_some() => Reply::Coach {
                is_first: opening.is_some(),
            },
            Event::NothingToUndo => {
                Reply::Error(Problem::new("nothing_to_undo", "no move to undo"))
            }
            Event::NothingToRedo => {
                Reply::Error(Problem::new("nothing_to_redo", "no move to redo"))
            }
            Event::BadBoard(error) => Reply::Error(Problem::new("bad_board", error)),
            _ => Reply::Event,
        };
        self.reply(view, &reply)?;
        self.warn(view)
    }
}

impl Plain {
    pub(crate) fn reply(&mut self, view: &View<'_>, reply: &Reply) -> io::Result<()> {
        self.replies.write(&mut self.out, view, reply)
    }

    /// Says how to play. A program that reads JSON gets no greeting, and a replay gets one only if
    /// it will wait for Enter.
    fn greet(&mut self, view: &View<'_>) -> io::Result<()> {
        let format = self.replies.format;
        if view.replay && format == Format::Words && self.prompt {
            return self.reply(view, &Reply::ReplayHelp);
        }
        if view.replay || format == Format::Json {
            return Ok(());
        }
        writeln!(self.out, "{GREETING}")
    }

    /// Prints each new warning once. It goes to stderr, where it cannot be mistaken for a reply.
    pub(crate) fn warn(&mut self, view: &View<'_>) -> io::Result<()> {
        let mut news = view.notices[self.notices_told..].to_vec();
        self.notices_told = view.notices.len();
        match view.saving {
            Saving::Failing(reason) if !self.told_not_saving => {
                news.push(format!("not saving this game: {reason}"));
            }
            _ => {}
        }
        self.told_not_saving = matches!(view.saving, Saving::Failing(_));
        for warning in news {
            // The replies so far must come first, but the warning is printed even if they fail.
            let flushed = self.out.flush();
            let _ = writeln!(io::stderr(), "warning: {warning}");
            flushed?;
        }
        Ok(())
    }
}
