//! The banner that gives a hint: the move, what it does, and what is at stake.

use ratatui_core::style::Style;
use twenty48_app::coach::words;
use twenty48_solver::Assessment;

use crate::style::Appearance;
use crate::widgets::Banner;

/// `assessment` is `None` while it is being worked out.
pub(super) fn hint_banner(assessment: Option<&Assessment>, look: &Appearance) -> Banner {
    let Some(assessment) = assessment else {
        return Banner::new(Style::new(), &["Thinking..."]);
    };
    let advice = assessment.advice();
    let short = format!("Hint: {advice} {}", look.arrow(advice));
    let long = format!("{short}  It {}.", assessment.purpose());
    let mut banner = Banner::new(look.palette.accent, &[&long, &short]);
    // Where only one more row fits, the remark has it: without that, the risks would look wrong.
    if let Some(remark) = assessment.remarks().first() {
        banner.add_detail(&[remark]);
    }
    if let Some(safety) = words::safety(assessment) {
        banner.add_detail(&[safety]);
    } else {
        let risks = words::risk_list(&assessment.analysis());
        banner.add_detail(&[&format!("Risk of losing soon: {risks}"), &risks]);
    }
    banner
}
