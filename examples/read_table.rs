//! Prints what Spiral Lab makes of a table: `cargo run --example read_table -- [FILE [--time]]`.

use spiral_lab::table::read_table;
use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

const SAMPLE: &str = "Fruit from the market
No;Mass;Color;Fruit
1;151,5;green;apple
2;NA;red;apple
3;118;yellow;banana
4;164,2;red;apple
";

fn main() -> ExitCode {
    describe().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn describe() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1);
    let bytes = path.map_or_else(|| Ok(SAMPLE.into()), std::fs::read)?;
    let start = Instant::now();
    let table = read_table(&bytes)?;
    let read_in = start.elapsed();

    let summary = table.summary();
    println!("{} rows", summary.rows);
    for column in &summary.columns {
        let mean = column.mean.map_or_else(String::new, |mean| format!(", mean {mean:.6}"));
        let unfit = column.unfit.map_or_else(String::new, |why| format!(", not used: {why:?}"));
        let (missing, distinct) = (column.missing, column.distinct);
        println!(
            "{}: {:?}, {missing} missing, {distinct} distinct{mean}{unfit}",
            column.label, column.kind
        );
    }
    for group in &summary.left_out {
        eprintln!(
            "warning: {} left out ({:?}), on lines {:?}",
            group.count, group.reason, group.lines
        );
    }
    summary.notes.iter().for_each(|note| eprintln!("warning: {note}"));

    let plan = table.guess();
    let examples = table.examples(&plan, "Table")?;
    let (target, (rows, inputs)) = (&examples.schema.target, examples.inputs.dim());
    println!("Predicts {} {:?} from {inputs} inputs in {rows} rows", target.name, target.classes);
    if std::env::args().any(|argument| argument == "--time") {
        println!("Read in {read_in:.2?}, encoded in {:.2?}", start.elapsed() - read_in);
    }
    Ok(())
}
