//! Recorded fights and the units file, as people and spreadsheets save them.

use alife_combat::{RecordedFight, read_fights, read_units, write_fights};

const CLEAN: &str = "a,b,a_left,b_left,seconds\n\
                     rifleman:8,jäger:5 tank:1,0,4,92.5\n\
                     rifleman:2000,zombie:3,1200,0,1234.25\n";

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn recorded_fights_read_the_same_however_a_spreadsheet_saved_them() {
    let german = CLEAN.replace(',', ";").replace('.', ",");
    let spellings: Vec<Vec<u8>> = vec![
        CLEAN.into(),
        format!("\u{feff}{german}").replace('\n', "\r\n;;;;\r\n\r\n").into(),
        format!("sep=;\nMy fights\n\n{german}# that is all\n").replace('\n', "\r").into(),
        german.replace("1200", "1.200").replace("1234", "1.234").into(),
        german.replace(";4;", ";4,00;").replace("1234", "1\u{202f}234").into(),
        german.chars().map(|c| c as u8).collect(),
        utf16(&format!("\u{feff}{}", CLEAN.replace(',', "\t"))),
        utf16(CLEAN),
        CLEAN.replace("92.5", "\"92,5\"").replace("1200", "\"1,200\"").into(),
        CLEAN.replace("92.5", "1:32.5").replace("1234.25", "1234250ms").into(),
        CLEAN.replace(',', " , ").replace("rifleman:8", " \"rifleman:8\"").into(),
        CLEAN.replace(",92.5\n", ",92.5,,\na,b,a_left,b_left,seconds\n").into(),
        ",Seconds (s),B Left,note,B,A,a-left\n1,9.25e1,4,\"x,\ny\",\"jäger:5, tank:1\",rifleman:8,0\n\
         2,1234.25,0,,zombie:3,rifleman:2000,1200"
            .into(),
    ];
    for bytes in spellings {
        let read = read_fights(&bytes).map(|fights| write_fights(&fights));
        assert_eq!(read.as_deref(), Ok(CLEAN), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn three_decimals_follow_the_rest_of_their_column_or_are_refused() {
    let first = |delimiter: &str, cells: [&str; 2]| {
        let rows = cells.map(|cell| format!("x|y|1|0|\"{cell}\"\n")).concat();
        let text = format!("a|b|a_left|b_left|seconds\n{rows}").replace('|', delimiter);
        read_fights(text.as_bytes()).map(|fights| fights[0].seconds()).map_err(|e| e.to_string())
    };
    assert_eq!(first(",", ["12.345", "7"]), Ok(12.345));
    assert_eq!(first(";", ["12,345", "7"]), Ok(12.345));
    assert_eq!(first(";", ["12.345", "7.5"]), Ok(12.345));
    assert_eq!(first(";", ["12.345", "7,5"]), Ok(12_345.0));
    assert_eq!(first(",", ["12,345", "7.5"]), Ok(12_345.0));
    assert!(first(",", ["12,345", "7"]).unwrap_err().contains("could be 12.345 or 12345 seconds"));
}

#[test]
fn a_bad_record_is_refused_with_its_line_and_cause() {
    for (from, to, cause) in [
        ("b_left", "left", "line 1: no column `b_left`"),
        ("seconds", "seconds,A", "line 1: two columns are named `a`"),
        ("92.5", "92,5", "line 2: it has more cells than the header"),
        ("92.5", "\"92.5", "line 2: a quote is never closed"),
        (",92.5", "", "line 2: `seconds` is empty"),
        ("92.5", "NaN", "line 2: in `seconds`, `NaN` is not a number of seconds"),
        ("92.5", "-3", "line 2: `seconds` is -3"),
        (",4,", ",7,", "line 2: in `b_left`, `7` is more than the 6 who fought"),
        (",4,", ",2.5,", "line 2: in `b_left`, `2.5` is not a whole number"),
        ("1200", "1.000", "line 3: in `a_left`, `1.000` could be 1 or 1000"),
        ("\nrifleman:2000", "\n\n\nrifleman:x", "line 5: in `a`, `rifleman:x` has no whole number"),
        (CLEAN, "a,b,a_left,b_left,seconds", "there are no recorded fights"),
        (CLEAN, "", "there are no recorded fights"),
        ("a,b,", "PK\u{3}\u{4}", "line 1: this is a workbook"),
    ] {
        let refusal = read_fights(CLEAN.replacen(from, to, 1).as_bytes()).unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn written_names_stay_text_and_come_back_the_same() {
    for name in ["=cmd|x", "@a", "-1+b", "'quoted", "#1", "\"a\"", "a\"b"] {
        let roster = || format!("{name}:2").parse().unwrap();
        let fights = [RecordedFight::new(roster(), roster(), 1, 0, 1.125).unwrap()];
        let text = write_fights(&fights);
        assert!(!text.split(['\n', ',']).any(|cell| cell.starts_with(['=', '@', '-', '+'])));
        assert_eq!(read_fights(text.as_bytes()).unwrap(), fights, "{text}");
    }
}

#[test]
fn a_units_file_reads_the_same_from_any_editor_and_its_faults_have_a_line() {
    let text = "pace = 2\n[[unit]]\nname = \"jäger\"\nattack = 1.5\n";
    let clean = read_units(text.as_bytes()).unwrap();
    assert_eq!((clean.pace, clean.units[0].attack), (Some(2.0), Some(1.5)));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [utf16(&windows), windows.into(), text.chars().map(|c| c as u8).collect()] {
        assert_eq!(read_units(&bytes).as_ref(), Ok(&clean));
    }
    let refusal = |from, to| read_units(text.replace(from, to).as_bytes()).unwrap_err().to_string();
    assert_eq!(refusal(text, "\n"), "line 1: the file is empty");
    assert!(refusal("attack", "atack").starts_with("line 4: unknown field `atack`"));
    assert!(refusal("1.5", "1,5").ends_with("in `attack = 1,5`; write decimals with a point"));
}
