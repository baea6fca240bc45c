use spiral_lab::data::Examples;
use spiral_lab::random::uniform_hash;
use spiral_lab::table::{read_table, settings_for};
use spiral_lab::{Settings, Trainer};
use std::sync::Arc;

/// The target follows `strong` and `shade`, a little `weak`, and much noise. The columns `idle…` say
/// nothing, and one has gaps.
pub fn noisy_table(rows: u64, target: fn(f64) -> String) -> Examples {
    let line = |row| {
        let [a, b, c, d, weak, strong, shade, noise] =
            std::array::from_fn(|column| uniform_hash(column as u64, row) - 0.5);
        let (a, is_dark) = (if a > 0.4 { String::new() } else { a.to_string() }, shade > 0.0);
        let value = 4.0 * strong + 0.5 * weak + if is_dark { 0.8 } else { -0.8 } + 3.0 * noise;
        let shade = if is_dark { "dark" } else { "light" };
        format!("{a},{b},{c},{d},{weak},{shade},{strong},{}\n", target(value))
    };
    let header = "idle_a,idle_b,idle_c,idle_d,weak,shade,strong,y\n".to_string();
    let text: String = [header].into_iter().chain((0..rows).map(line)).collect();
    let table = read_table(text.as_bytes()).unwrap();
    table.examples(&table.guess_for(7).unwrap(), "").unwrap()
}

pub fn number(value: f64) -> String {
    value.to_string()
}

pub fn rare_class(value: f64) -> String {
    if value > 1.8 { "rare" } else { "usual" }.into()
}

/// As the page starts it, but for `change`.
pub fn start(table: &Examples, change: impl FnOnce(&mut Settings)) -> Trainer {
    let mut settings = settings_for(table.inputs.nrows(), table.inputs.ncols());
    change(&mut settings);
    Trainer::with_table(settings, Arc::new(table.clone())).unwrap()
}
