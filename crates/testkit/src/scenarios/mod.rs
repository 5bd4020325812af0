//! Scenarios that every full-screen front-end must pass. Each front-end runs them all through
//! [`scenarios!`](crate::scenarios!).
#![expect(missing_docs, reason = "a scenario's name says what it shows")]

pub mod coach;
pub mod exits;
pub mod input;
pub mod jobs;
pub mod looks;
pub mod pages;
pub mod play;
pub mod rare;
pub mod saving;

use std::process::Command;

use serde_json::Value;

use crate::{Pty, Run, Sandbox};

/// How many milliseconds to wait after Esc has closed a page, so that the next key is played.
const AFTER_ESC: u64 = 300;
/// How many milliseconds to wait after a prompt, so that the next key answers it.
const AFTER_PROMPT: u64 = 400;

/// The binary under test, and a sandbox for it.
pub struct Subject {
    program: &'static str,
    sandbox: Sandbox,
}

impl Subject {
    pub fn new(program: &'static str) -> Self {
        Self {
            program,
            sandbox: Sandbox::default(),
        }
    }

    fn command(&self, args: &[&str]) -> Command {
        self.sandbox.command(self.program, args)
    }

    /// Runs `script` in a shell, with the binary as `$0`.
    fn script(&self, script: &str) -> Command {
        self.sandbox.command("sh", &["-c", script, self.program])
    }

    /// Returns the seed of today's daily game, which is the date in UTC as YYYYMMDD.
    fn daily_seed(&self) -> u64 {
        let date = Run::of(self.sandbox.command("date", &["-u", "+%Y%m%d"]), "").out;
        date.trim().parse().unwrap()
    }

    /// Returns the list that the subcommand `name` gives in JSON.
    fn report(&self, name: &str) -> Vec<Value> {
        let report = Run::of(self.command(&[name, "--format=json"]), "").json();
        report[0][name].as_array().unwrap().clone()
    }

    /// Starts the binary, and waits for its first frame.
    fn start(&self, args: &[&str]) -> Pty {
        let mut pty = Pty::start(self.command(args));
        pty.expect("Moves");
        pty
    }
}

/// Declares a test of `$program` for each scenario.
#[macro_export]
macro_rules! scenarios {
    ($program:expr) => {
        $crate::scenarios!($program, exits:
            quitting_restores_the_terminal_and_leaves_a_summary
            signals_restore_the_terminal
            a_panic_on_any_thread_restores_the_terminal
            an_output_error_restores_the_terminal
            a_hang_up_ends_the_process_with_the_game_saved
            it_refuses_what_is_no_terminal
        );
        $crate::scenarios!($program, jobs:
            ctrl_z_gives_a_shell_and_fg_resumes
            ctrl_z_is_ignored_with_no_shell_to_come_back_from
            signals_are_caught_again_after_fg
            kill_ends_a_stopped_game
            a_stop_that_cannot_be_caught_is_survived
        );
        $crate::scenarios!($program, input:
            every_key_set_moves
            a_burst_of_5000_keys_is_played_in_order
            split_arrows_move_once_and_the_right_way
            nothing_else_moves_a_tile_or_swallows_a_key
            a_key_joined_to_esc_is_played_only_if_esc_closes_nothing
            a_paste_after_esc_plays_nothing_and_swallows_no_typed_key
            esc_and_an_arrow_close_one_page_and_act_on_the_page_below
            two_escs_never_close_three_pages
            the_keypad_moves_after_a_program_left_it_in_application_mode
            a_mistyped_first_word_gets_the_nearest_subcommand_or_theme
            random_bytes_do_not_crash_it
            a_drag_is_one_swipe
            other_layouts_move_and_quit
        );
        $crate::scenarios!($program, looks:
            any_resize_keeps_the_game
            a_flood_of_resizes_is_not_drawn_one_by_one
            idle_means_no_output_and_ctrl_l_repaints
            plain_terminals_get_plain_boards
            tiles_slide_through_the_cells_between
            the_theme_is_chosen_and_remembered
            every_theme_is_readable_on_a_bare_console
        );
        $crate::scenarios!($program, pages:
            a_newcomer_is_told_what_to_do_and_shown_no_seed
            game_over_names_a_move
            a_lesson_is_taken_and_its_answers_outlast_a_kill
            a_lost_game_is_reviewed_and_practised_but_not_changed
            a_mistake_is_tried_first_and_a_wrong_move_is_explained
            esc_and_up_in_one_read_leave_a_practice_and_play_nothing
            no_key_that_closes_a_drill_changes_the_game
            the_subcommand_drill_starts_in_a_drill_of_the_named_games
            a_drill_and_the_habit_come_from_the_stored_games
            the_daily_game_and_another_size_start_from_inside
            a_replay_of_2048verse_is_watched_reviewed_and_practised
            quitting_does_not_wait_for_a_review
            the_games_page_resumes_or_reviews
            a_new_best_is_shown_when_it_happens_and_at_the_end
            the_printed_review_has_colour_only_on_a_terminal
        );
        $crate::scenarios!($program, coach:
            only_a_key_that_follows_a_pause_answers_the_guard
            enter_skips_no_position_that_was_not_seen
            what_is_due_shows_even_while_its_files_are_locked
        );
        $crate::scenarios!($program, play:
            a_win_is_announced_and_play_goes_on
            game_over_is_announced_at_once_and_can_be_undone
            the_rules_are_told_only_before_the_first_game
            restart_asks_and_keeps_the_old_game
            quit_asks_only_if_the_game_would_be_lost
            help_comes_and_goes_without_moving
            a_hint_is_the_solvers_move_and_marks_the_game
            autoplay_plays_the_solvers_game_until_stopped
            replay_steps_jumps_and_changes_nothing
        );
        $crate::scenarios!($program, saving:
            kill_9_loses_nothing_that_was_seen
            two_windows_keep_both_games_and_scores
            the_game_to_resume_is_the_latest_left_unfinished
            among_many_games_the_latest_and_the_best_are_still_found
            no_side_game_hides_the_real_one
            a_replaced_file_is_noticed_with_no_key_pressed
            the_best_score_counts_help_but_not_autoplay
            the_daily_game_is_resumed
            undo_asks_first_in_the_daily_game
            a_damaged_autosave_is_named_and_left
            it_plays_on_when_it_cannot_save
            it_catches_up_once_it_can_save
            a_named_file_counts_in_the_scores
        );
    };
    ($program:expr, $group:ident: $($name:ident)+) => {
        mod $group {
            use $crate::scenarios::{Subject, $group};
            $(#[test] fn $name() { $group::$name(&Subject::new($program)) })+
        }
    };
}
