//! What a column's name says about it.

/// What people call the column to predict, the surest name first.
pub const TARGETS: [&str; 12] = [
    "target",
    "label",
    "class",
    "outcome",
    "species",
    "survived",
    "diagnosis",
    "churn",
    "quality",
    "result",
    "price",
    "mpg",
];

/// "orderDate", "order_date" and "Order date" are all "order" and "date".
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_lowercase) = (String::new(), false);
    for letter in name.chars() {
        if after_lowercase && letter.is_uppercase() {
            spaced.push(' ');
        }
        after_lowercase = letter.is_lowercase();
        spaced.extend(letter.to_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// `list` has a space between its words.
fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|other| other == word)
}

fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_among(word, list))
}

fn ends_with_word(name: &str, list: &str) -> bool {
    words(name).last().is_some_and(|word| is_among(word, list))
}

pub fn is_id(name: &str) -> bool {
    let plain = name.trim_end_matches('.').to_lowercase();
    ["", "#", "index", "no", "nr", "row", "rownames", "unnamed: 0"].contains(&plain.as_str())
        || ends_with_word(name, "id")
}

/// Such a name may also be that of an amount, so it counts only if no value repeats.
pub fn may_be_id(name: &str) -> bool {
    let things = "patient subject participant respondent customer student employee case record";
    name.ends_with('#')
        || ends_with_word(name, "no nr num number nummer code key serial")
        || matches!(&words(name)[..], [word] if is_among(word, things))
}

/// Values that count up under such a name measure something.
pub fn is_measure(name: &str) -> bool {
    has_word(
        name,
        "x t time timestamp year years yr jahr month months week weeks day days hour hours minute \
        minutes second seconds quarter period age dose depth distance temp temperature",
    )
}

pub fn is_date(name: &str) -> bool {
    has_word(name, "date dates datum datetime timestamp fecha birthday")
}

pub fn is_postal_code(name: &str) -> bool {
    let names = "zip zipcode postcode postalcode plz postleitzahl";
    is_among(&words(name).concat(), names) || ends_with_word(name, names)
}

pub fn is_class(name: &str) -> bool {
    has_word(name, "label labels class category type kind group cluster digit species klasse")
}

pub fn is_comment(name: &str) -> bool {
    ends_with_word(
        name,
        "comment comments remark remarks notes bemerkung bemerkungen kommentar anmerkung \
        commentaire commentaires comentario comentarios observaciones",
    )
}

/// Such a name may also be that of classes, so it counts only over phrases.
pub fn may_be_comment(name: &str) -> bool {
    ends_with_word(name, "note description feedback review text message details")
}
