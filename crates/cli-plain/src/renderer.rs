//! Chooses the reply to each command, and prints the session's warnings.

use std::io::{self, Write};

use twenty48_app::coach::{Refusal, Reply::Refused, words};
use twenty48_app::{Event, Format, Renderer, Saving, View};

use crate::Plain;
use crate::format::Reply;

const GREETING: &str =
    "2048: type up, down, left or right (or w, s, a, d) and Enter; or help, or quit.";

impl Renderer for Plain {
    fn render(&mut self, view: &View<'_>) -> io::Result<()> {
        let is_first = self.replies.is_first;
        let reply = match (view.coach.reply(), view.event) {
            // A program always gets the state first, and then one reply for each command. So the
            // refusal of a subcommand can reach it only as a warning.
            (Some(Refused(refusal)), _) if is_first && self.replies.format == Format::Json => {
                let _ = writeln!(io::stderr(), "warning: {refusal}");
                Reply::Show
            }
            (Some(Refused(refusal)), _) => Reply::Error(refusal.clone()),
            (Some(_), _) => Reply::Coach,
            _ if is_first => return self.greet(view),
            (_, Event::NothingToUndo) => {
                Reply::Error(Refusal::new("nothing_to_undo", "no move to undo"))
            }
            (_, Event::NothingToRedo) => {
                Reply::Error(Refusal::new("nothing_to_redo", "no move to redo"))
            }
            (_, Event::BadBoard(error)) => Reply::Error(Refusal::new("bad_board", error)),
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

    /// Says how to play, shows the game, and says what is due. A program that reads JSON gets only
    /// the game, and a replay gets a greeting only if it will wait for Enter.
    fn greet(&mut self, view: &View<'_>) -> io::Result<()> {
        let format = self.replies.format;
        let is_person_playing = !view.replay && format != Format::Json;
        if is_person_playing {
            writeln!(self.out, "{GREETING}")?;
        } else if format == Format::Words && self.prompt {
            self.reply(view, &Reply::ReplayHelp)?;
        }
        self.reply(view, &Reply::Event)?;
        if is_person_playing
            && let Some(due) = words::due_now(view.coach.due(view.game.board().size()))
        {
            writeln!(self.out, "{due} Type drill.")?;
        }
        self.warn(view)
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
