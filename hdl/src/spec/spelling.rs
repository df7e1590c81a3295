//! Guesses what a misspelt word meant.

/// `"; did you mean X?"` if a candidate is close to `text`, else nothing.
pub fn suggestion<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let text: String = text.chars().take(64).flat_map(char::to_lowercase).collect();
    let distances = candidates.into_iter().map(|name| (strsim::osa_distance(&text, name), name));
    let close = distances.filter(|&(distance, name)| distance <= (name.len() + 1) / 3);
    let closest = close.min_by_key(|&(distance, _)| distance);
    closest.map_or(String::new(), |(_, name)| format!("; did you mean {name}?"))
}
