//! Recognises a move list that a spreadsheet has ruined.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// `a number` or `a date`, if the text has been turned into one. It must be in lower case.
pub(super) fn turned_into(text: &str) -> Option<&'static str> {
    if is_number(text) { Some("a number") } else { is_date(text).then_some("a date") }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_number(text: &str) -> bool {
    let is_decimal = |text: &str| text.splitn(2, ['.', ',']).all(is_digits);
    match (text.split_once("e+"), text.split_once('.')) {
        (Some((mantissa, exponent)), _) => is_decimal(mantissa) && is_digits(exponent),
        // `1.5` is move 1 on cell 5, but `1.0` is what becomes of cell 1.
        (None, Some((whole, fraction))) => {
            (whole != "1" || fraction.starts_with('0')) && is_digits(whole) && is_digits(fraction)
        }
        (None, None) => false,
    }
}

fn is_date(text: &str) -> bool {
    let date = text.split([' ', 't']).next().unwrap_or(text);
    let numbers_between = |separator| {
        let parts: Vec<&str> = date.split(separator).collect();
        if parts.iter().all(|part| is_digits(part)) { parts } else { Vec::new() }
    };
    let has_year =
        |parts: Vec<&str>| parts.len() == 3 && (parts[0].len() == 4 || parts[2].len() == 4);
    (2..=3).contains(&numbers_between('/').len())
        || has_year(numbers_between('-'))
        || has_year(numbers_between('.'))
        || text.contains('月')
        || text.split(['-', '/', ' ']).any(|word| MONTHS.contains(&word))
}
