//! Makes the banner that gives a hint: the move, what it does, and what is at stake.

use ratatui_core::style::Style;
use twenty48_app::coach::{Reply, words};

use super::consultation::Consultation;
use crate::style::Appearance;
use crate::widgets::Banner;

/// Returns the banner for the hint that `consultation` was last asked for. Until the hint is ready,
/// the banner says "Thinking...".
pub(super) fn hint_banner(consultation: &Consultation, look: &Appearance) -> Banner {
    let Some(Reply::Hint(Some(assessment))) = consultation.reply() else {
        return Banner::new(Style::new(), &["Thinking..."]);
    };
    let advice = assessment.advice();
    let short = format!("Hint: {advice} {}", look.arrow(advice));
    let long = format!("{short}  It {}.", assessment.purpose());
    let mut banner = Banner::new(look.palette.accent, &[&long, &short]);
    if let Some(safety) = words::safety(assessment) {
        banner.add_detail(&[safety]);
    } else {
        let risks = words::risk_list(&assessment.analysis());
        let labels = words::risk_labels(assessment.analysis().level());
        let [long, short] = labels.map(|label| format!("{label}: {risks}"));
        banner.add_detail(&[&long, &short, &risks]);
    }
    if let Some(remark) = assessment.remarks().first() {
        banner.add_detail(&[remark]);
    }
    banner
}
