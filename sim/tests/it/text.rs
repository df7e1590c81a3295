//! Numbers and operand files, as people write and save them.

use crate::options;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quorad_hdl::{Format, Mode};
use quorad_sim::operands::Samples;
use quorad_sim::text::{Notation, Reader, Vector, VectorReader, decimal, parse_number};
use quorad_sim::{Case, Error};

fn read(unit: &str, notation: Notation, file: &[u8]) -> Result<Vec<Case>, Error> {
    let options = options(unit);
    let mut reader = Reader::new(file, &options, notation, Mode::Rne)?;
    let (mut all, mut cases) = (Vec::new(), Vec::new());
    loop {
        reader.read(&mut cases, 2)?;
        if cases.is_empty() {
            return Ok(all);
        }
        all.append(&mut cases);
    }
}

#[test]
fn every_number_reads_back_as_printed() {
    for name in [
        "e2m1", "e2m1fn", "e3m2fn", "e4m3fn", "e5m2", "f16", "bf16", "f32", "f64", "e9m70", "f128",
        "sq1.15", "uq64.0", "sq2.62", "e4m3fnuz", "e5m2fnuz", "e8m0",
    ] {
        let options = options(&format!("--format {name}"));
        let format = options.formats[0];
        let count = if name == "f128" { 200 } else { 3000 };
        for Case { operands: [a, ..], .. } in Samples::new(&options, 1).take(count) {
            let text = decimal(a, format);
            assert!(
                text == "nan" || parse_number(&text, format, Notation::Decimal) == Ok(a),
                "{name} {a:x} {text}"
            );
        }
    }
}

#[test]
fn numbers_round_once_and_print_short() {
    for (format, text, bits, printed) in [
        ("binary16", "0.1", 0x2e66, "0.1"),
        ("binary16", "65519.999999999999999999", 0x7bff, "65504"),
        ("binary16", "65520", 0x7c00, "inf"),
        // Through a double, this would round to the tie and then down.
        ("binary16", "1.00048828125000000000000001", 0x3c01, "1.001"),
        ("binary16", "1.00048828125", 0x3c00, "1"),
        ("binary16", "-1e-999999999999", 0x8000, "-0"),
        ("binary16", "0X1.8P-24", 0x0002, "1e-7"),
        ("binary32", "−1_000.5E+0", 0xc47a_2000, "-1000.5"),
        ("binary32", "-NaN", 0x7fc0_0000, "nan"),
        ("binary128", "0.1", 0x3ffb_9999_9999_9999_9999_9999_9999_999a, "0.1"),
        ("binary128", "6e-4966", 1, "6e-4966"),
        ("e4m3fn", "460", 0x7e, "448"),
        ("e4m3fnuz", "-1e-9", 0x00, "0"),
        ("e5m2fnuz", "nan", 0x80, "nan"),
        ("e8m0", "3", 0x81, "4"),
        ("e8m0", "0x1p-127", 0x00, "5.877471754111438e-39"),
        ("e8m0", "nan", 0xff, "nan"),
        ("sq4.4", "-.3", 0xfb, "-0.3125"),
        ("uq64.0", "18446744073709551615", u64::MAX.into(), "18446744073709551615"),
    ] {
        let format: Format = format.parse().unwrap();
        assert_eq!(parse_number(text, format, Notation::Decimal), Ok(bits), "{text}");
        assert_eq!(decimal(bits, format), printed);
    }
}

#[test]
fn saved_files_read_as_the_clean_one() {
    let clean = read("--op div", Notation::Decimal, b"1.5 2\n-3 inf\n").unwrap();
    assert_eq!(
        [clean[0].operands[0], clean[0].operands[1], clean[1].operands[0], clean[1].operands[1]],
        [0x3fc0_0000, 0x4000_0000, 0xc040_0000, 0x7f80_0000]
    );
    let wide: Vec<_> =
        "\u{feff}1.5\t2\r\n-3\tinf\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read("--op div", Notation::Decimal, &wide).unwrap(), clean);
    for file in [
        "\u{feff}a,b\r\n1.5,2\r\n\r\n,\r\n-3,Inf",
        "\t1.5\t\t2\n-3\t\tinf\n",
        "1.5 2\r-3 INFINITY\r",
        "# a comment\n  1.5 ,\t2  // another\n-3, +inf,\n",
        "Quotients of 12 runs\n\nsep=;\nNumerator;Denominator\n1,5;2\n-3;inf\n",
        "\"x\",\"y\"\n\"1,5\",\"2\"\n\"-3\",\"inf\"\n",
        ",B,note,A\n0,2,first one,1.5\n1,inf,,-3\n",
        "# b,a\n2.0e+00,1.5e+00\ninf,-3.0e+00\n",
        "id,a,b\n,-,-\n1,1.5,2\n2,-3,inf\n",
        "\t1.5, 2\t// indented\n-3, inf\n",
        "1.5 2\n\t-3 inf\n",
        "# b a\n2 1.5\ninf -3\n",
        "#,a,b\n1,1.5,2\n2,-3,inf\n",
        "# a and b\n1.5 2\n-3 inf\n",
        "# op a b\ndiv 1.5 2\n-3 inf\n",
        "This is a test\n1.5 2\n-3 inf\n",
        "# see data/*.csv\n1.5 2#first\n-3,inf\n",
        "divisor;dividend\nV;V\n2;1,5\ndivisor;dividend\ninf;-3\n",
        "name b a note\nz 2 1.5 one\nw inf -3 two\n",
        "name,a,b\n#1,1.5,2\n#comment\n# 2,5,5\nx;y//z,-3,inf # last, really\n",
        "name,a,b\n\"say \"\"1,2\"\"\",1.5,2\n5\" disk,-3,inf\n",
        "div rne binary32 0x1.8p0 0x2p0\n-3e0\u{a0}∞\n",
    ] {
        assert_eq!(
            read("--op div", Notation::Decimal, file.as_bytes()).unwrap(),
            clean,
            "{file:?}"
        );
    }
    for file in
        ["A\tB\n3FC00000\t0X40000000\n32'hc040_0000\t7f800000\n", "0x1.8p0;40000000\nc0400000;inf"]
    {
        assert_eq!(read("--op div", Notation::Hex, file.as_bytes()).unwrap(), clean, "{file:?}");
    }
}

#[test]
fn memory_files_of_hex_words_and_literals_are_read() {
    for file in [
        "// roots\n@0\n4400\n@ff 4880\n",
        "/* roots,\n   2 of them */\n/**/4400 /* four */ /* 4500\n4600 */\n4880 // or /*\n",
        "16'b0100_0100_0000_0000\n0b0100100010000000\n",
        "16'd17408\n16'o44200\n",
        "memory_initialization_radix=16;\nmemory_initialization_vector=\n4400,\n4880;\n",
    ] {
        let cases = read("--op sqrt --format f16", Notation::Hex, file.as_bytes()).unwrap();
        assert_eq!(
            cases.iter().map(|case| case.operands[0]).collect::<Vec<_>>(),
            [0x4400, 0x4880],
            "{file}"
        );
    }
    assert_eq!(
        read("--op sqrt --format f16", Notation::Hex, b"0b01").unwrap()[0].operands[0],
        0xb01
    );
    let printed = read("--op sqrt --format bf16", Notation::Decimal, b"1000000000000000");
    assert_eq!(printed.unwrap()[0].operands[0], 0x5863);
}

#[test]
fn a_root_beside_quotients_is_named_or_has_no_column_for_a_divisor() {
    for file in ["op,a,b\nsqrt,4,\n", "sqrt,4,\n", ",a\n0,4\n", "x\n4\n", "n,top.a[15:0]\n1,4\n"] {
        let cases = read("--op div,sqrt", Notation::Decimal, file.as_bytes()).unwrap();
        assert_eq!(
            (cases[0].op.to_string(), cases[0].operands[0]),
            ("sqrt".into(), 0x4080_0000),
            "{file}"
        );
    }
}

#[test]
fn a_column_of_rounding_modes_counts_under_any_name() {
    for name in ["rm", "Mode", "rounding mode", "how"] {
        let file = format!("a,b,{name}\n1,3,rup\n1,3,\n");
        let cases =
            read("--op div --rounding dynamic", Notation::Decimal, file.as_bytes()).unwrap();
        assert_eq!([cases[0].mode, cases[1].mode], [Mode::Rup, Mode::Rne], "{name}");
    }
}

#[test]
fn a_first_line_of_hex_letters_is_an_operation_where_it_cannot_be_a_header() {
    for (format, file) in
        [("e2m1", "a b"), ("e4m3", "0xa b"), ("e4m3", "div a b"), ("f32", "rne,a,b")]
    {
        let unit = format!("--op div --format {format}");
        let cases = read(&unit, Notation::Hex, file.as_bytes()).unwrap();
        assert_eq!((cases[0].operands[0], cases[0].operands[1]), (10, 11), "{file}");
    }
}

#[test]
fn unclear_files_are_refused_with_the_line_and_the_cause() {
    use Notation::{Decimal, Hex};
    for (unit, notation, file, message) in [
        ("--op div", Decimal, "1 2\r\n\r\n3\r\n", "line 3: div takes A B"),
        ("--op div", Decimal, "a,b\n,2\n", "an operand is missing"),
        ("--op div,sqrt", Decimal, "a,b\n,2\n", "line 2: an operand is missing"),
        ("--op div,sqrt", Decimal, "1,2\n,4\n", "line 2: an operand is missing"),
        ("--op div,sqrt", Decimal, "a,b\n9\n", "line 2: an operand is missing"),
        ("--op div,sqrt", Decimal, "a b\n9 -\n", "line 2: an operand is missing"),
        ("--op div,sqrt", Decimal, "9,\n", "or name the operation, as in \"sqrt 9\""),
        ("--op div,sqrt", Decimal, "x,y\n6,3\n9\n", "line 3: an operand is missing"),
        ("--op div,sqrt", Decimal, "6\t3\n\t9\n", "line 2: an operand is missing"),
        ("--op div,sqrt", Decimal, "\"\",\"x\"\n\"1\",4\n", "may be an index"),
        ("--op div", Decimal, "\tx\n0\t4\n", "may be an index"),
        ("--op sqrt", Decimal, "0100010000000000\n", "$readmemb"),
        ("--op sqrt --format f16", Decimal, "1100010000000000000\n", "$readmemb"),
        ("--op div", Hex, "u/a[7:0],v/a[7:0],v/b[7:0]\n1,2,3\n", "name the columns a and b"),
        ("--op div", Decimal, "1;;2\n", "line 1: an operand is missing"),
        ("--op sqrt --format e4m3", Hex, "a\n3c\n", "line 1: \"a\" could be a header or hex"),
        ("--op div", Decimal, "1,500;2\n", "line 1: the comma in \"1,500\" is ambiguous"),
        ("--op div", Decimal, "a,b\n1,5,2\n", "line 2: it has more cells"),
        ("--op div", Decimal, "l.5 2\n1 2\n", "line 1: \"l.5\" is not a number"),
        ("--op div", Decimal, "a,b\nabout 1.5,2\n1,2\n", "line 2: \"about 1.5\" is not"),
        ("--op div", Decimal, "about 1.5 2\n1 2\n", "line 1: div takes A B"),
        ("--op sqrt", Decimal, "1,5\n", "A alone, but the line has [\"1\", \"5\"]"),
        ("--op sqrt", Decimal, "1\n#N/A\n", "line 2: \"#N/A\" is not a number"),
        ("--op sqrt", Decimal, "4\n1.#INF\n", "line 2: \"1.#INF\" is not a number"),
        ("--op sqrt", Decimal, "a\n\"\"\n4\n", "line 2: an operand is missing"),
        ("--op sqrt", Decimal, "(4)\n1\n", "line 1: \"(4)\" is not a number"),
        ("--op div", Decimal, "a,b\nn/a,n/a\n1,2\n", "line 2: \"n/a\" is not a number"),
        ("--op div", Decimal, "name,a,b\nz,,\nw,1,2\n", "line 2: an operand is missing"),
        ("--op div", Decimal, "1;2\n3,5\n", "line 2: div takes A B"),
        ("--op div", Decimal, "in_b,in_a\n1,2\n", "line 1: b seems to come before a"),
        (
            "--op div,sqrt",
            Decimal,
            "rm,a\n3,4\n",
            "line 2: \"3\" is not an operation, a format, or a rounding mode",
        ),
        ("--op sqrt --format f16", Decimal, "0100010000000000\n", "$readmemb"),
        ("--op sqrt --format f16", Hex, "0000000000000010\n", "$readmemb"),
        ("--op sqrt", Decimal, "@00\n40800000\n", "line 1: this is a $readmemh memory file"),
        ("--op sqrt", Hex, "memory_initialization_radix = 10;\n1024;\n", "a .coe memory file"),
        ("--op sqrt", Hex, "memory_initialization_vector=4,\n9;\n", "a .coe memory file"),
        ("--op sqrt", Hex, "-- roots\nDEPTH = 2;\nWIDTH = 32;\n", "line 2: this is a .mif"),
        ("--op sqrt", Hex, ":0400000040800000FC\n", "Intel HEX"),
        ("--op sqrt", Hex, "4\n/* 5\n6\n", "a comment is not closed with */"),
        ("--op sqrt", Decimal, "bf800000\n1\n", "use --hex"),
        ("--op sqrt", Decimal, "0x40\n", "use --hex"),
        ("--op sqrt", Decimal, "hello\n", "line 1: \"hello\" reads as a header"),
        ("--op sqrt", Decimal, "rtz 1\n", "--rounding dynamic"),
        ("--op sqrt", Decimal, "1\0", "not text"),
        ("--op sqrt", Decimal, &"1".repeat(70_000), "longer than 64 KiB"),
        ("--op sqrt", Hex, "bf80000g\n1\n", "line 1: \"bf80000g\" is not a bit pattern"),
        ("--op sqrt", Hex, "1.5\n", "not a bit pattern"),
        ("--op sqrt", Hex, "100000000\n", "more than 32 bits"),
        ("--op sqrt,recip", Decimal, "2\n", "name the operation, as in \"sqrt 2\""),
        ("--op sqrt --format uq4.4", Decimal, "16\n", "which holds 0 to 15.9375"),
        ("--op sqrt --format uq4.4", Decimal, "-1\n", "which holds 0 to 15.9375"),
        ("--op sqrt --format e4m3fn", Decimal, "inf\n", "does not exist in e4m3fn"),
        ("--op sqrt --format e2m1fn", Decimal, "nan\n", "does not exist in e2m1fn"),
        ("--op sqrt --format e8m0", Decimal, "0\n", "which holds 5.877471754111438e-39 to 1.7"),
        ("--op sqrt --format e8m0", Decimal, "-1\n", "is outside e8m0"),
        ("--op sqrt --format e8m0", Decimal, "1e-39\n", "is outside e8m0"),
        ("--op sqrt --format e2m1fn", Decimal, "7\n", "which holds -6 to 6"),
    ] {
        let error = read(unit, notation, file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn vectors_for_other_units_are_skipped_and_counted() {
    let file = "op\tformat\trm\ta\tb\ty\tflags\n\
        div\tbinary32\trne\t3f800000\t40400000\t3eaaaaab\t01\n\
        div\tbinary32\trtz\t3f800000\t40400000\t3eaaaaaa\t01\n\
        sqrt\tbinary32\trne\t3f800000\t-\t3f800000\t00\n\
        div\tbinary16\trne\t3c00\t3c00\t3c00\t00\n\
        div\tbinary32\trne\t00000001\t3f800000\t00000001\t00\n\
        00000000 80000000 FFC00000 10\n";
    for (unit, results, skipped) in [
        ("--op div", &[0x3eaa_aaab, 1, 0x7fc0_0000][..], 3),
        ("--op div --subnormals flush", &[0x3eaa_aaab, 0x7fc0_0000], 4),
        ("--op div --accuracy faithful", &[0x3eaa_aaab, 0x3eaa_aaaa, 1, 0x7fc0_0000], 2),
    ] {
        let (options, mut vectors) = (options(unit), Vec::new());
        let mut reader = VectorReader::new(file.as_bytes(), &options, Mode::Rne).unwrap();
        reader.read(&mut vectors, 100).unwrap();
        assert_eq!(
            vectors.iter().filter_map(|vector| vector.results[0]).collect::<Vec<_>>(),
            results
        );
        assert_eq!(reader.skipped, skipped);
    }
}

fn read_vectors(unit: &str, file: &str) -> Result<Vec<Vector>, Error> {
    let (options, mut vectors) = (options(unit), Vec::new());
    VectorReader::new(file.as_bytes(), &options, Mode::Rne)?.read(&mut vectors, 100)?;
    Ok(vectors)
}

#[test]
fn vectors_are_read_in_every_layout() {
    let case = Case::new("div".parse().unwrap(), 0, Mode::Rne, &[0xbc00, 0x4200]);
    for (file, flags, count) in [
        ("BC00 4200 B555 01", Some(1), 1),
        ("BC00_4200_B555_01", Some(1), 1),
        ("BC00 4200 B555", None, 1),
        ("Thirds\n\nop,format,rm,b,a,y,flags\ndiv,f16,rne,4200,bc00,b555,01", Some(1), 1),
        ("result;id;a;b\nb555;7;bc00;4200", None, 1),
        ("# y b a\nb555 4200 bc00", None, 1),
        ("op\tformat\t\trm\ta\tb\ty\tflags\ndiv\thalf\t-\tbc00\t4200\tb555\t-", None, 1),
        (&"op format rm a b y flags\ndiv f16 rne bc00 4200 b555 01\n".repeat(2), Some(1), 2),
    ] {
        let expected = vec![
            Vector {
                case,
                results: std::array::from_fn(|at| (at == 0).then_some(0xb555)),
                flags
            };
            count
        ];
        assert_eq!(read_vectors("--op div --format f16", file).unwrap(), expected, "{file}");
    }
    for (file, message) in [
        ("4400 4000 00", "line 1: a vector is"),
        ("a,b,out\nbc00,4200,b555", "no column y"),
        ("dvi f16 rne bc00 4200 - -\nBC00 4200 B555 01", "line 1: \"dvi\" is not an operation"),
    ] {
        let error = read_vectors("--op div --format f16", file).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    #[ignore = "slow"]
    fn no_file_makes_a_reader_panic(
        file in "(([-+]?(0x)?[0-9a-f]{0,40}[.,]?[0-9]{0,3}([ep]-?[0-9]{1,12})?|a|b|op|div|rtz|binary16|inf|snan|-|8'h|/\\*|\\*/|@|a,b\n|x,a,b\n|\\PC)[ ,;\t\"#\r\n]{0,2}){0,8}",
        noise in prop::collection::vec(any::<u8>(), 0..3),
        format in prop::sample::select(&["e2m1", "e4m3fn", "binary32", "binary128", "sq1.63", "uq2.0"][..]),
    ) {
        let unit = format!("--op div,sqrt --format {format}");
        let (options, file) = (options(&unit), [&noise, file.as_bytes()].concat());
        let mask = u128::MAX >> (128 - options.formats[0].width());
        for file in [&file[..], &file[noise.len()..]] {
            for notation in [Notation::Decimal, Notation::Hex] {
                match read(&unit, notation, file) {
                    Ok(cases) => prop_assert!(cases.iter().all(|case| case.operands[0] | case.operands[1] <= mask)),
                    Err(error) => prop_assert!(error.to_string().starts_with("line ")),
                }
            }
            if let Err(error) = VectorReader::new(file, &options, Mode::Rne).unwrap().read(&mut Vec::new(), 9) {
                prop_assert!(error.to_string().starts_with("line "));
            }
        }
    }
}
