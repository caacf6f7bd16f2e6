//! A program that follows the manual, compiled against `rollatlas-core` and against `rollatlas`.
//! Types are written out, so that a changed signature fails too.

macro_rules! follows_the_manual {
    ($library:ident) => {
        mod $library {
            use ::$library::{
                Area, Cell, Certificate, Class, Classifier, Component, Coverage, Destination, Error,
                ErrorKind, Face, Lattice, Move, Properties, Rolling, Share, Shift, Solid, Stance, Start,
                Tile, Tiling, Verdict, Wallpaper, classify, nets, settle,
            };

            #[test]
            fn solids_and_tilings_are_found_and_described() -> Result<(), Error> {
                let all: Vec<Solid> = Solid::all();
                let pyramid: Solid = Solid::find("Square Pyramid")?;
                let names: [&str; 2] = [pyramid.id(), pyramid.name()];
                let faces: Vec<Vec<usize>> = pyramid.faces();
                let vertices: Vec<[f64; 3]> = pyramid.vertices();
                assert_eq!((all.len(), names), (129, ["j1", "square pyramid"]));
                assert_eq!((faces.concat().len(), vertices.len()), (4 * 3 + 4, 5));

                let uniform: Vec<Tiling> = Tiling::enumerate(1)?;
                let snub: Tiling = Tiling::find("3.3.4.3.4")?;
                let facts: (&str, u32, usize, String) = (snub.id(), snub.k(), snub.cells(), snub.vertex_types());
                let symmetry: Wallpaper = snub.symmetry();
                assert_eq!((uniform.len(), facts), (11, ("1u06", 1, 6, "3^2.4.3.4".into())));
                assert_eq!(symmetry.to_string(), "p4g");
                let corners: Vec<[f64; 2]> = snub.corners(Tile::ORIGIN).unwrap();
                let length = (corners[0][0] - corners[1][0]).hypot(corners[0][1] - corners[1][1]);
                assert!((length - 1.0).abs() < 1e-9);
                assert_eq!(snub.corners(Tile { cell: Face(6), shift: Shift::ZERO }), None);

                let verdicts: Vec<Verdict> = Classifier::new(&all).classify(&snub);
                let place = all.iter().position(|solid| solid.id() == "j1").unwrap();
                assert_eq!([verdicts[place], classify(&pyramid, &snub)], [Verdict::UnstablePlane; 2]);
                Ok(())
            }

            #[test]
            fn a_pair_and_its_answers_outlive_what_made_them() -> Result<(), Error> {
                let die: Rolling = Rolling::new(&Solid::find("cube")?, &Tiling::find("4.4.4.4")?)?;
                let cell: Cell = Face(0);
                let start = Start { cell, face: Face(0), side: 0 };
                let half_turn = Stance { tile: Tile::ORIGIN, face: Face(0), side: 2 };

                let verdict: Verdict = die.verdict();
                let components: Vec<Component> = die.components();
                let best: Component = die.representative().unwrap();
                let properties: Properties = die.properties().unwrap();
                let unused: Vec<Face> = die.unused_faces(start)?;
                let area: Area = die.area(start)?;
                let route: Vec<Move> = die.route(start, Destination::Stance(half_turn))?.unwrap();
                let certificate: Certificate = die.certificate()?;
                assert_eq!(die.area(Start { side: 4, ..start }).unwrap_err().kind(), ErrorKind::OutOfRange);
                drop(die);

                assert_eq!((verdict.class(), verdict.stable()), (Class::Plane, Some(true)));
                assert_eq!(components, std::slice::from_ref(&best));
                let parts: (Class, Vec<Shift>, Start, usize) = (best.class, best.basis, best.start, best.states);
                assert_eq!(parts, (Class::Plane, vec![Shift(1, 1), Shift(0, 2)], start, 24));
                let density: Share = best.density;
                let lattice: Lattice = area.lattice;
                assert_eq!((density.value(), lattice), (1.0, properties.basis));
                assert_eq!((unused, area.coverage(Tile::ORIGIN)), (vec![], Some(Coverage::FaceComplete)));
                assert_eq!((route.len(), route[5].to), (6, half_turn));
                assert!(certificate.to_json().contains(r#""class":"plane""#));
                Ok(())
            }

            #[test]
            fn errors_have_a_kind_and_a_cause() {
                let error: Error = Solid::find("cubbe").unwrap_err();
                assert_eq!((error.kind(), error.file()), (ErrorKind::UnknownName, None));
                assert!(error.cause().contains("candidates: cube"));
                assert_eq!(Tiling::enumerate(21).unwrap_err().kind(), ErrorKind::OutOfRange);
            }

            #[test]
            fn a_solid_is_settled_and_its_nets_are_searched() -> Result<(), Error> {
                let cube = Solid::find("cube")?;
                let settlement = settle::settle(&cube, settle::DEFAULT_BUDGET);
                assert!(matches!(settlement, Ok(settle::Settlement::Yes { witness, .. }) if witness.id() == "1u02"));
                assert_eq!(nets::search(&cube, 1_000, 1)?.tessellations[0].tiling.id(), "1u02");
                Ok(())
            }
        }
    };
}

follows_the_manual!(rollatlas_core);
follows_the_manual!(rollatlas);

#[test]
fn a_finder_reads_the_files_that_find_refers_to_it() -> Result<(), ::rollatlas::Error> {
    use ::rollatlas::formats::Finder;

    let cube = concat!(env!("CARGO_MANIFEST_DIR"), "/data/solids/cube.off");
    let squares = concat!(env!("CARGO_MANIFEST_DIR"), "/data/tilings/1u02.json");
    assert!(::rollatlas::Solid::find(cube).unwrap_err().cause().contains("Finder"));
    assert_eq!(Finder::default().solid(cube)?.id(), "cube");
    assert_eq!(Finder::default().tiling(squares)?.id(), "1u02");
    Ok(())
}
