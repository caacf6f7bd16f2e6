use super::census::seat;
use super::*;

fn set(text: &str) -> [ColouredBlock; 8] {
    parse_set(text.split(' ')).unwrap()
}

#[test]
fn the_papers_example_has_its_triples_and_its_matrix() {
    let blocks = set("165432 163542 264351 263541 365241 463251 462351 564231");
    let target = "RPYGOB".parse::<ColouredBlock>().unwrap();
    assert_eq!(target.triples(), [142, 243, 235, 125, 641, 634, 653, 615]);
    let attempt = Attempt::new(&blocks, target);
    let matrix =
        [0b00010100, 0b10000010, 0b11111111, 0b00100010, 0b01100000, 0b01000001, 0b00000011, 0b00101000];
    assert_eq!((attempt.rows.map(u8::reverse_bits), attempt.assignments), (matrix, 4));
}

#[test]
fn a_placement_shows_the_target_and_exists_just_when_a_matching_does() {
    let all = ColouredBlock::all();
    let mut rng = fastrand::Rng::with_seed(8);
    let mut solved = 0;
    for _ in 0..200 {
        let blocks = [(); 8].map(|()| all[rng.usize(..30)].turned().nth(rng.usize(..24)).unwrap().1);
        for attempt in all.iter().map(|&target| Attempt::new(&blocks, target)) {
            let mut holder = [None; 8];
            assert_eq!(
                attempt.placed.is_some(),
                (0..8).all(|block| seat(&attempt.rows, &mut holder, block, &mut 0))
            );
            for (placed, faces) in attempt.placed.iter().flatten().zip(CORNER_FACES) {
                assert_eq!(placed.turned.canonical(), blocks[placed.block].canonical());
                assert!(faces.iter().all(|&face| placed.turned.0[face] == attempt.target.0[face]));
                solved += 1;
            }
        }
    }
    assert!(solved > 100);
}

#[test]
fn the_census_counts_every_set_and_refutes_the_papers_conditions() {
    let Census { by_solutions, counterexample } = census();
    assert_eq!(
        by_solutions.values().map(|count| count.sets).collect::<Vec<_>>(),
        [2_774_940, 2_256_390, 720_405, 91_920, 8_910, 360]
    );
    let Counterexample { target, blocks } = counterexample.unwrap();
    assert!(Attempt::new(&blocks, target).meets_conditions());
    assert!(ColouredBlock::all().into_iter().all(|target| Attempt::new(&blocks, target).assignments == 0));
}
