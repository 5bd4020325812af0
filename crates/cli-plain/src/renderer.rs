use std::io::{self, Write};

use twenty48_app::{Event, Format, Renderer, Saving, View};

use crate::Plain;
use crate::format::Reply;
use crate::parse::Problem;

const GREETING: &str =
    "2048: type up, down, left or right (or w, s, a, d) and Enter; or help, or quit.";

impl Renderer for Plain {
    fn render(&mut self, view: &View<'_>) -> io::Result<()> {
        if !std::mem::replace(&mut self.greeted, true) {
            match (self.replies.format, view.replay) {
                (Format::Words, true) if self.prompt => {
                    self.replies
                        .write(&mut self.out, view, &Reply::ReplayHelp)?
                }
                (Format::Json, _) | (_, true) => {}
                _ => writeln!(self.out, "{GREETING}")?,
            }
        }
        let reply = match view.event {
            Event::NothingToUndo => {
                Reply::Error(Problem::new("nothing_to_undo", "no move to undo"))
            }
            Event::NothingToRedo => {
                Reply::Error(Problem::new("nothing_to_redo", "no move to redo"))
            }
            Event::BadBoard(error) => Reply::Error(Problem::new("bad_board", error)),
            _ => Reply::Event,
        };
        self.replies.write(&mut self.out, view, &reply)?;
        self.warn(view)
    }
}

impl Plain {
    /// Tells of each trouble with storage once, on stderr, where it cannot pass for a reply.
    pub(crate) fn warn(&mut self, view: &View<'_>) -> io::Result<()> {
        let mut news = view.notices[self.notices_told..].to_vec();
        self.notices_told = view.notices.len();
        if let (Saving::Failing(reason), false) = (view.saving, self.told_not_saving) {
            news.push(format!("not saving this game: {reason}"));
        }
        self.told_not_saving = matches!(view.saving, Saving::Failing(_));
        for warning in news {
            let flushed = self.out.flush();
            let _ = writeln!(io::stderr(), "warning: {warning}");
            flushed?;
        }
        Ok(())
    }
}
