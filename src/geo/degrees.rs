//! Latitudes and longitudes as people write them.

/// Reads `44.388, -71.185` (latitude first), or `44.388N 71.185W` in either order.
pub(super) fn parse(text: &str) -> Option<[f64; 2]> {
    let text = text.to_ascii_uppercase().replace(['°', ','], " ").replace('−', "-");
    let hemispheres: Vec<&str> = text.matches(['N', 'S', 'E', 'W']).collect();
    let numbers = text.replace(['N', 'S', 'E', 'W'], " ");
    let numbers: Option<Vec<f64>> = numbers.split_whitespace().map(|n| n.parse().ok()).collect();
    let [first, second] = numbers?.try_into().ok()?;
    let signed =
        |degrees: f64, hemisphere| if matches!(hemisphere, "S" | "W") { -degrees } else { degrees };
    let [latitude, longitude] = match hemispheres[..] {
        [] => [first, second],
        _ if first < 0.0 || second < 0.0 => return None,
        [a @ ("N" | "S"), b @ ("E" | "W")] => [signed(first, a), signed(second, b)],
        [a @ ("E" | "W"), b @ ("N" | "S")] => [signed(second, b), signed(first, a)],
        _ => return None,
    };
    (latitude.abs() <= 90.0 && longitude.abs() <= 180.0).then_some([latitude, longitude])
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn signs_and_hemispheres_name_the_same_point() {
        for text in ["44.5, -71.25", "44.5N 71.25W", "71.25° w, 44.5° n", "N44.5 W71.25"] {
            assert_eq!(parse(text), Some([44.5, -71.25]), "{text}");
        }
    }

    #[test]
    fn what_is_ambiguous_or_off_the_globe_is_refused() {
        for text in ["", "44.5", "44,5 71,25", "-44.5N 71W", "44N 71", "44N 71S", "91, 0", "inf 0"]
        {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
