use super::*;
use crate::Finder;
use rollatlas_core::catalog;
use rollatlas_core::tiling;
use std::f64::consts::{PI, TAU};

const SQUARE: &str = "unittile(90,90,90,90)";

fn id(commands: &str) -> Result<String> {
    crate::tests::tiling_id(format!("e2. angleunit(deg)\n{commands}"))
}

/// The cells round one, clockwise as they lie in the plane, from the one across side 0.
fn clockwise_neighbours(tiling: &Tiling, cell: tiling::Cell) -> Vec<tiling::Tile> {
    let tile = tiling::Tile { cell, shift: Default::default() };
    let bearing = |other: &tiling::Tile| {
        let step = tiling.centre(*other) - tiling.centre(tile);
        step.x.atan2(step.y)
    };
    let mut around: Vec<_> = tiling.neighbours(tile).collect();
    let first = bearing(&around[0]);
    around.sort_by_key(|other| (bearing(other) - first).rem_euclid(TAU).to_degrees().round() as u32);
    around
}

/// A chiral tiling's sides, numbered from its drawing alone, are what is read and what is written.
#[test]
fn sides_run_clockwise_in_the_plane() {
    for name in ["1u04", "1u04_mirror"] {
        let tiling = Finder::default().tiling(name).unwrap();
        let exported = write(&tiling);
        let mut tiles = String::new();
        let mut gluings = String::new();
        for cell in tiling.map.faces() {
            let sides = tiling.map.sides(cell);
            tiles += &format!("unittile({})", vec![format!("regangle(1,{sides})"); sides].join(","));
            for (side, other) in clockwise_neighbours(&tiling, cell).into_iter().enumerate() {
                let is_back =
                    |back: &tiling::Tile| back.cell == cell && back.shift + other.shift == Default::default();
                let back = clockwise_neighbours(&tiling, other.cell).iter().position(is_back).unwrap();
                let gluing = format!("c({},{side},{},{back},0)", cell.0, other.cell.0);
                assert!(cell >= other.cell || exported.contains(&gluing), "{gluing}");
                gluings += &gluing;
            }
        }
        assert_eq!(id(&format!("{tiles}{gluings}")).unwrap(), name);
        let turned = id(&format!("angleunit(-deg) {}{gluings}", tiles.replace("regangle", "-regangle")));
        assert_eq!(turned.unwrap(), catalog::tiling_id(&tiling.form.mirror()));
    }
}

#[test]
fn symmetries_may_be_declared_or_relied_on() {
    for (commands, expected) in [
        (SQUARE, "1u02"),
        ("unittile(120,*6,|) conway(\"[0]\")", "1u03"),
        // The octagon's mirror glues its sides 2 and 3 as it does 0 and 1.
        ("unittile(135,135,135,135,*2,|2) unittile(90,*4) conway(\"(0 0')(1)(3)\")", "1u11"),
        ("unittile(135,135,135,135,*2,|2) unittile(90,*4) conway(\"(0'2)(0'0)(1)(3)\")", "1u11"),
        ("unittile(90,90,90,90,|2) unittile(60,60,60,|0) conway(\"(0 0')(1 3)(1')\")", "1u05"),
        // Each side of the triangle meets two sides of the dodecagon.
        ("unittile(150,150,150,150,150,150,*2) unittile(60,*3) conway(\"(0 0')(2 0')(4 0')\")", "1u09"),
        // A walk round a vertex comes back to a turned tile.
        ("unittile(120,120,120,120,120,120) conway(\"(0 1)(2)(3)(4)(5)\")", "1u03"),
        ("c2(arcmcurv(4:^4)) distunit(2) tile(1/2,90,*4) sublines(1) line(0) cscale(.5)", "1u02"),
        ("let(a=60) let(A=90) unittile(A,*4)", "1u02"),
    ] {
        assert_eq!(id(commands).map_err(|error| error.to_string()), Ok(expected.into()), "{commands}");
    }
}

#[test]
fn what_might_change_the_tiling_is_refused() {
    for (commands, cause) in [
        ("c2(arcmcurv(4:^5))", "line 2: the tiling is hyperbolic"),
        ("c2(0.1)", "spherical"),
        ("stretch_shear(2,0,0,0)", "\"stretch_shear\" is not supported"),
        ("star.", "\"star.\" is not supported"),
        ("conwya(\"(0 1)\")", "\"conwya\" is not supported"),
        ("distunit(2) unittile(60,*3) c(0,0,1,0,0)", "differ in length"),
        ("tile(1,90,2,90,*2) repeat(1,4)", "lacks the symmetry"),
        ("tile(1,90,2,90,*2)", "not connected"),
        ("tile(1,90,0,90,*2)", "a side of length 0"),
        ("tile(1,90,2,90,*99999)", "the limit is 36"),
        ("unittile(70,110,*2) c(0,0,1,0,0)", "does not fill the plane"),
        ("unittile(-60,*3)", "sign"),
        ("unittile(60,*3) c(0,0,1,0,0) c(0,0,0,1,0)", "glued in two ways"),
        ("unittile(60,*3) c(0,0,1,0,0) c(0,1,1,0,0)", "is not named"),
        ("unittile(60,*3) repeat(0,4) c(0,0,1,0,0)", "does not divide 360°"),
        ("unittile(60,*3)", "not connected"),
        ("unittile(60,*inf)", "not a finite number"),
        ("let(a=1) let(b=A)", "\"A\" is not defined"),
        ("distunit(edge(4,5))", "only in hyperbolic"),
        ("distunit(sqrt(-1))", "not a real number"),
    ] {
        let error = id(&format!("{SQUARE} {commands}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{commands} gave {error}");
    }
}

#[test]
fn formulas_have_their_mathematical_values() {
    for (formula, value) in [
        ("1 - 2 - 3*4/2/3", -3.0),
        ("-2^2 + 2^3^2 + 2^-1", 508.5),
        ("12/-2*3 - -1*2", 0.0),
        ("(-2)^3 + 1e-1 + 1E+1", 2.1),
        ("e^(i*pi) + im(sqrt(-4)) + re(conj(1+i)*i)", 2.0),
        ("sin(pi/6) + cos(0) + tan(45*deg)", 2.5),
        ("asin(1) + acos(1/2) + atan(1)", PI * 13.0 / 12.0),
        ("sinh(log(2)) + cosh(log(2)) + tanh(log(2))", 2.6),
        ("exp(asinh(3/4)) + exp(acosh(5/4)) + exp(atanh(3/5))", 6.0),
        ("floor(-1.25) + frac(-1.25) + min(3,1,2) + max(3,4) + abs(3+4*i)", 8.75),
        ("ifz(0,1,1/0) + ifz(2,4,8) + ifp(0,16,32) + ifp(1,64,0) + test(128)", 233.0),
        ("let(x=2, let(x=x+1, x) * x)", 6.0),
        ("arcmedge(3:^3, 4:^2) + arcmcurv(3:^2, inf) + regangle(7, 4)", 1.0 + PI * 5.0 / 6.0),
    ] {
        assert!((Scope::new().real(formula).unwrap() - value).abs() < 1e-9, "{formula}");
    }
}

#[test]
fn the_last_bracket_may_lack_and_an_option_may_set_colours() {
    assert_eq!(
        id(&format!("{SQUARE} option(\"-pcol\", \"0\", \"ff0000\") conway(\"(0 2)(1 3\")")).unwrap(),
        "1u02"
    );
    assert!(
        id(&format!("{SQUARE} option(\"-dual\")"))
            .unwrap_err()
            .cause()
            .contains("\"-dual\" is not supported")
    );
}
