//! Numbers as evidence quotes them: with few digits, since they stand for a stretch of the run.

pub(super) fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub(super) fn rough(value: f32) -> String {
    let size = value.abs();
    let sign = if value <= -0.005 { "−" } else { "" };
    match size {
        ..0.005 => "0".into(),
        ..1.0 => format!("{sign}{size:.2}"),
        ..10.0 => format!("{sign}{size:.1}"),
        ..1e6 => format!("{sign}{size:.0}"),
        _ => format!("{sign}millions"),
    }
}
