//! Links: Playground's against the numbers that it computes, and ours there and back.

use crate::support::{seeded, trained};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::{compress_to_vec, compress_to_vec_zlib};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use proptest::prelude::*;
use serde_json::{Value, json};
use spiral_lab::data::{DataKind, DrawnPoint, Feature};
use spiral_lab::formats::link::{MAX_INSTRUCTIONS, MAX_LINK_BYTES, Page, read_link, write_link};
use spiral_lab::table::read_table;
use spiral_lab::{Settings, Trainer, from_playground_link};
use std::path::Path;
use std::sync::Arc;

const SAMPLE_LINK: &str = include_str!("../../fixtures/links/format-1.txt");
const SAMPLE_FILE: &[u8] = include_bytes!("../../fixtures/links/format-1.safetensors");
const PLAYGROUND: &str = "https://playground.tensorflow.org/#activation=relu&regularization=L2\
    &batchSize=5&dataset=xor&regDataset=reg-plane&learningRate=0.1&regularizationRate=0.003\
    &noise=10&networkShape=5,3&seed=0.14370&percTrainData=70&xTimesY=true&initZero=false";

fn losses(trainer: &Trainer) -> [f64; 2] {
    let metrics = trainer.metrics();
    [metrics.train.loss, metrics.test.loss]
}

fn refusal(link: &str) -> String {
    read_link(link).err().expect("the link is refused").to_string()
}

fn link_to(trainer: &Trainer) -> String {
    write_link(trainer.settings(), &Page::default(), Some(trainer)).unwrap().fragment
}

const DICTIONARY: &[u8] = include_bytes!("../../../src/formats/link/dictionary.txt");

/// The format as docs/formats.md gives it.
pub(super) fn pack(version: u32, bytes: &[u8]) -> String {
    let mut packed = compress_to_vec_zlib(bytes, 6);
    if version > 1 {
        let checksum = miniz_oxide::mz_adler32_oxide(1, &[DICTIONARY, bytes].concat());
        packed = [compress_to_vec(bytes, 6), checksum.to_be_bytes().into()].concat();
    }
    format!("#lab={version}.{}", URL_SAFE_NO_PAD.encode(packed))
}

fn unpack(link: &str) -> Vec<u8> {
    let (version, code) = link.trim().split_once("#lab=").unwrap().1.split_once('.').unwrap();
    let packed = URL_SAFE_NO_PAD.decode(code).unwrap();
    if version == "1" {
        return decompress_to_vec_zlib(&packed).unwrap();
    }
    let [low, high] = (DICTIONARY.len() as u16).to_le_bytes();
    let stream = [&[0x78, 1, 0, low, high, !low, !high], DICTIONARY, &packed].concat();
    decompress_to_vec_zlib(&stream).unwrap().split_off(DICTIONARY.len())
}

#[test]
#[ignore = "needs ../shared"]
fn shared_published_links_give_playgrounds_losses() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/reference/playground-links.json");
    let file = std::fs::read(path).unwrap();
    let file: Value = serde_json::from_slice(&file).unwrap();
    for case in file["links"].as_array().unwrap() {
        let (id, settings) =
            (&case["id"], from_playground_link(case["link"].as_str().unwrap()).unwrap());
        assert_eq!(
            Ok(&settings),
            from_playground_link(case["clean_link"].as_str().unwrap()).as_ref()
        );
        let mut trainer = Trainer::new(settings.clone()).unwrap();
        let (train, test) = (trainer.data().train.len(), trainer.data().test.len());
        assert_eq!(
            (&json!(train), &json!(test)),
            (&case["train_count"], &case["test_count"]),
            "{id}"
        );
        let trains_alike = settings.l1 == 0.0 && train % trainer.batch_size() == 0;
        for expected in case["loss"].as_array().unwrap() {
            let epoch = expected["epoch"].as_u64().unwrap();
            if epoch > 0 && !trains_alike {
                break;
            }
            while trainer.progress().epoch < epoch {
                trainer.step();
            }
            for (ours, side) in losses(&trainer).into_iter().zip(["train", "test"]) {
                let gap = (ours - expected[side].as_f64().unwrap()).abs();
                println!("{id} epoch {epoch} {side}: {gap:e}");
                assert!(
                    gap < if epoch == 0 { 1e-5 } else { 1e-3 },
                    "{id}, epoch {epoch}: off by {gap}"
                );
            }
        }
    }
}

#[test]
fn a_short_link_gives_playgrounds_first_loss() {
    let trainer =
        Trainer::new(from_playground_link("#dataset=spiral&seed=0.69305").unwrap()).unwrap();
    let [train, test] = losses(&trainer);
    assert!((train - 0.5140388043300682).abs() < 1e-5 && (test - 0.5201079442341557).abs() < 1e-5);
}

#[test]
fn mangled_links_mean_the_same() {
    let clean = from_playground_link(PLAYGROUND).unwrap();
    assert_eq!((clean.l2, clean.learning_rate, clean.data.kind), (0.003, 0.1, DataKind::Xor));
    for mangled in [
        PLAYGROUND.replace('&', "&amp;"),
        PLAYGROUND.replace('&', "&amp;amp;"),
        PLAYGROUND.replace('&', "&#038;"),
        PLAYGROUND.replace('&', "\\&").replace('#', "\\#"),
        PLAYGROUND.replace("&reg", "®"),
        PLAYGROUND.replace("&reg", "%c2%ae").replace(',', "%2C"),
        PLAYGROUND.replace('#', "%23").replace('&', "%26").replace('=', "%3D"),
        PLAYGROUND.replace("0.14", "0.14\r\n  "),
        PLAYGROUND.replace("playground.tensorflow.org/", "example.org/lab?noise=50&hl=en"),
        PLAYGROUND.split_once('#').unwrap().1.into(),
        format!("See [this]({PLAYGROUND})."),
        format!("{PLAYGROUND}&learningRate=0.1;target=blank"),
        format!("{PLAYGROUND}#top"),
    ] {
        assert_eq!(from_playground_link(&mangled).as_ref(), Ok(&clean), "{mangled}");
    }
}

#[test]
fn keys_follow_playgrounds_rules() {
    let read = |link| from_playground_link(link).unwrap();
    assert_eq!(read("#noise=10&noise=20").data.noise, Some(0.2));
    assert_eq!(read("#noise=80").data.noise, Some(0.8));
    assert_eq!(read("#noise=81").data.noise, Some(0.5));
    assert_eq!(read("#noise=&dataset=unknown&other=1"), read("https://playground.tensorflow.org"));
    assert_eq!(read("#networkShape=").hidden, []);
    assert_eq!(read("#regularizationRate=0.1").l2, 0.0);
    assert_eq!(
        read("#sinY=fa&x=false&xSquared=0").features,
        [Feature::Y, Feature::XSquared, Feature::SinY]
    );
    assert_eq!(
        read("#xSquared=true&xSquared_hide=true&y_hide=1").features,
        [Feature::X, Feature::Y]
    );
    let zeros = Trainer::new(read("#initZero=true")).unwrap();
    assert_eq!(losses(&zeros), [0.5, 0.5]);
}

#[test]
fn hidden_controls_become_parts_that_the_page_has() {
    let parts = |link: &str| read_link(link).unwrap().page.hidden_parts;
    assert_eq!(parts("#noise_hide=true&batchSize_hide=false&dataset_hide=tru"), ["noise"]);
    assert_eq!(parts("#numNodes1_hide=true"), [""; 0]);
    assert_eq!(parts("#numNodes1_hide=true&numNodes2_hide=true"), ["hidden_size"]);
    let all = "playButton stepButton resetButton learningRate activation regularization regularizationRate \
        problem dataset percTrainData noise batchSize numHiddenLayers showTestData discretize";
    let hidden =
        parts(&all.split(' ').map(|name| format!("{name}_hide=true&")).collect::<String>());
    assert_eq!(hidden.len(), 16);
    for part in hidden {
        assert!(
            include_str!("../../../www/state/visibility.ts").contains(&format!("  {part}: ")),
            "{part}"
        );
    }
}

#[test]
fn a_number_that_cannot_be_used_is_never_changed_silently() {
    for (key, value) in [("learningRate", "0.0"), ("percTrainData", "99"), ("batchSize", "many")] {
        let link = format!("#{key}={value}");
        assert!(from_playground_link(&link).unwrap_err().to_string().starts_with(key));
        assert!(read_link(&link).unwrap().notes[1].contains(key));
    }
    for shape in ["99999999999", "0", "4,,2", "1,1,1,1,1,1,1,1,1"] {
        assert!(refusal(&format!("#networkShape={shape}")).starts_with("networkShape"));
    }
    assert!(refusal("https://example.org/?q=1#top").contains("not a link"));
}

#[test]
fn our_link_carries_the_run_and_the_page() {
    let drawn = json!({ "kind": "drawn", "drawn": { "points": [[0.1, 0.7, 0, false], [-0.3, 0.2, 2, true]] } });
    let trainer = trained(json!({ "data": drawn, "hidden": [{ "size": 5, "off": [1] }] }), 7);
    let page = Page {
        instructions: "</script> ¿Qué pasa?\n& #1 ®".into(),
        hidden_parts: vec!["noise".into()],
        ..Page::default()
    };
    let link = write_link(trainer.settings(), &page, Some(&trainer)).unwrap();
    assert_eq!(link.holds, "the settings, 2 drawn points, the weights at step 7 and instructions");
    let (start, end) = link.fragment.split_at(60);
    let opened =
        read_link(&format!("<https://example.org/lab/{start}\n{end}&from=mail>.")).unwrap();
    assert_eq!((opened.trainer.settings(), &opened.page), (trainer.settings(), &page));
    assert_eq!(
        (opened.trainer.model(), opened.trainer.progress()),
        (trainer.model(), trainer.progress())
    );
}

#[test]
fn plain_gradient_descent_goes_on_bit_for_bit_from_a_link() {
    let mut trainer =
        trained(json!({ "optimizer": { "kind": "sgd" }, "batch_size": 32, "dropout": 0.2 }), 25);
    let mut copy = read_link(&link_to(&trainer)).unwrap().trainer;
    trainer.step_by(20);
    copy.step_by(20);
    assert_eq!(copy.model(), trainer.model());
}

#[test]
fn weights_stay_out_when_they_are_too_many_or_untrained() {
    let mut large = trained(json!({ "hidden": [{ "size": 80 }, { "size": 80 }] }), 1);
    // After a change, training again would not give the same weights.
    large.configure(Settings { learning_rate: 0.02, ..large.settings().clone() }).unwrap();
    for trainer in [trained(json!({}), 0), large] {
        let link = write_link(trainer.settings(), &Page::default(), Some(&trainer)).unwrap();
        assert_eq!(link.holds, "the settings");
        assert!(link.fragment.len() < 1000);
        assert_eq!(read_link(&link.fragment).unwrap().trainer.progress().step, 0);
    }
}

#[test]
fn nothing_of_a_table_gets_into_a_link() {
    let rows: String =
        (0..40).map(|row| format!("{},{},{}.5\n", row % 7, row % 5, row * 3 % 23)).collect();
    let table = read_table(format!("secret_a,secret_b,secret_c\n{rows}").as_bytes()).unwrap();
    let examples = table.examples(&table.guess(), "secret").unwrap();
    let mut trainer = Trainer::with_table(Settings::default(), Arc::new(examples)).unwrap();
    trainer.step();
    assert_eq!(link_to(&trainer), link_to(&trained(json!({}), 0)));
}

#[test]
fn the_largest_link_can_be_read() {
    let mut settings = Settings::default().with_hidden_size(73);
    settings.data.kind = DataKind::Drawn;
    let wild = |index: usize| (index as f32).sin() * 10_f32.powi(-((index * index % 29) as i32));
    settings.data.drawn.points =
        (0..5000).map(|at| DrawnPoint(wild(at), wild(at + 5000), at % 3, at % 7 == 0)).collect();
    let mut trainer = Trainer::new(settings).unwrap();
    trainer.step();
    trainer.configure(Settings { learning_rate: 0.02, ..trainer.settings().clone() }).unwrap();
    let letters =
        (0..MAX_INSTRUCTIONS as u32).filter_map(|at| char::from_u32(0x20000 + at * 7919 % 40000));
    let page = Page { instructions: letters.collect(), ..Page::default() };
    let link = write_link(trainer.settings(), &page, Some(&trainer)).unwrap().fragment;
    assert!(link.len() < MAX_LINK_BYTES / 2, "{}", link.len());
    assert_eq!(read_link(&link).unwrap().trainer.model(), trainer.model());
}

#[test]
fn damaged_oversized_and_newer_links_say_so() {
    let link = link_to(&trained(json!({ "hidden": [] }), 3));
    for length in "#lab=".len()..link.len() {
        assert!(refusal(&link[..length]).contains("damaged"), "cut to {length}");
    }
    assert!(refusal(&link.replace("#lab=2", "#lab=3")).contains("newer"));
    assert!(refusal(&format!("{link}{}", "A".repeat(MAX_LINK_BYTES))).contains("too long"));
    // Valid but for its size, which only shows while it is unpacked.
    let swollen = [vec![b' '; 20_000_000], unpack(&link)].concat();
    assert!(refusal(&pack(2, &swollen)).contains("more than the limit of 1 MB"));

    let cut = unpack(&link).split_last().unwrap().1.to_vec();
    assert!(refusal(&pack(2, &cut)).contains("weights"));
    let bytes = unpack(SAMPLE_LINK);
    let last_weight = |weight: f32| [&bytes[..bytes.len() - 4], &weight.to_le_bytes()].concat();
    for wrong in [last_weight(f32::NAN), last_weight(f32::MAX), bytes[..bytes.len() - 4].to_vec()] {
        assert!(refusal(&pack(1, &wrong)).contains("weights"));
    }
    let greedy = json!({ "settings": { "data": { "points": 4_000_000_000_u64 } }, "page": {} });
    assert!(refusal(&pack(2, format!("{greedy}\n").as_bytes())).contains("data.points"));
}

#[test]
fn a_small_link_that_unpacks_to_huge_settings_is_refused_in_few_words() {
    let many = |item: &str| format!("[{}]", vec![item; 900_000 / (item.len() + 1)].join(","));
    let long = "x".repeat(900_000);
    for (settings, page, cause) in [
        (format!(r#"{{"hidden":{}}}"#, many("{}")), "{}".into(), "hidden: must be"),
        (format!(r#"{{"hidden":[{{"off":{}}}]}}"#, many("0")), "{}".into(), "off.length"),
        (format!(r#"{{"features":{}}}"#, many("\"x\"")), "{}".into(), "listed twice"),
        (
            format!(r#"{{"data":{{"drawn":{{"points":{}}}}}}}"#, many("[0,0,0,true]")),
            "{}".into(),
            "5000",
        ),
        (format!(r#"{{"{long}":1}}"#), "{}".into(), "unknown field"),
        (format!(r#"{{"l2":"{long}"}}"#), "{}".into(), "l2"),
        ("[".repeat(900_000), "{}".into(), "recursion limit"),
        ("{}".into(), format!(r#"{{"instructions":"{long}"}}"#), "instructions.length"),
        ("{}".into(), format!(r#"{{"hidden_parts":{}}}"#, many("\"\"")), "hidden_parts.length"),
    ] {
        let message =
            refusal(&pack(2, format!("{{\"settings\":{settings},\"page\":{page}}}\n").as_bytes()));
        assert!(message.contains(cause) && message.len() < 700, "{message}");
    }
}

/// Both samples were made from one run. They must open for as long as format 1 is read.
#[test]
fn the_samples_of_format_1_open() {
    let (link, file) = (read_link(SAMPLE_LINK).unwrap(), Trainer::load(SAMPLE_FILE).unwrap());
    assert_eq!(link.page.instructions, "Why does the loss stop falling?");
    assert_eq!((file.progress().step, file.settings().hidden[0].size), (40, 3));
    assert_eq!((link.trainer.settings(), link.trainer.model()), (file.settings(), file.model()));
}

fn opens_or_is_refused(link: &str) {
    if let Ok(mut opened) = read_link(link) {
        if opened.trainer.model().parameters() * opened.trainer.batch_size() < 1_000_000 {
            opened.trainer.step();
            assert!(losses(&opened.trainer).iter().all(|loss| loss.is_finite()), "{link}");
        }
        assert!(Trainer::load(&opened.trainer.save()).is_ok(), "{link}");
    }
}

const ODD_VALUES: &str = "(-?[0-9]{1,3}|[0-9]{18,20}|-?[0-9]e-?[0-9]{1,3}|0\\.[0-9]{1,5}|true|false|null|NaN|\\[\\]\
    |[0-9,]{0,9}|L1|regression|\\PC{0,4})";

proptest! {
    #![proptest_config(seeded(1, 1000))]

    #[test]
    fn any_playground_link_opens_or_is_refused(
        pairs in prop::collection::vec(
            ("(noise|seed|networkShape|batchSize|learningRate|percTrainData|regularization|regularizationRate|problem|x|y|sinX|lab)(_hide)?", ODD_VALUES),
            0..6,
        ),
    ) {
        opens_or_is_refused(&pairs.iter().fold("#".to_string(), |link, (key, value)| format!("{link}{key}={value}&")));
    }

    /// Changes are made under the checksum, or none would get past it.
    #[test]
    fn any_change_to_our_link_opens_or_is_refused(
        field: prop::sample::Index,
        value in ODD_VALUES,
        version in 1..=2_u32,
        flip: Option<(prop::sample::Index, u8)>,
    ) {
        let mut bytes = unpack(SAMPLE_LINK);
        let line = &bytes[..bytes.iter().position(|&byte| byte == b'\n').unwrap()];
        let starts: Vec<usize> = (1..line.len()).filter(|&at| line[at - 1] == b':').collect();
        let start = *field.get(&starts);
        let length = line[start..].iter().position(|byte| b",}".contains(byte)).unwrap();
        match flip {
            Some((at, byte)) => *at.get_mut(&mut bytes) = byte,
            None => drop(bytes.splice(start..start + length, value.bytes())),
        }
        opens_or_is_refused(&pack(version, &bytes));
    }
}
