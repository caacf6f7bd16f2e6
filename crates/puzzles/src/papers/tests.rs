//! The smaller cases, against the paper's statements and OEIS A003763 and A096969. An
//! end-to-end test holds the whole table against the committed one.

use super::*;

fn value(topic: &Topic, case: &str, quantity: &str) -> String {
    topic.facts.iter().find(|fact| fact.case == case && fact.quantity == quantity).unwrap().value.clone()
}

#[test]
fn the_state_graph_has_two_halves_and_girth_eight() {
    assert_eq!(
        ["1x3", "2x2", "2x3", "3x3"].map(|case| value(&cycles::parity(3), case, "components")),
        ["24", "8", "2", "2"]
    );
    let topic = cycles::shortest(10);
    assert_eq!(value(&topic, "any", "girth"), "8");
    assert_eq!(
        ["length 8", "length 10"].map(|case| value(&topic, case, "their shapes up to symmetry")),
        ["1", "1"]
    );
    // Against the last sentence of fact 1.
    assert_eq!(value(&topic, "length 6", "returns with the same top only"), "8");
}

#[test]
fn cycles_and_paths_are_as_many_as_is_known() {
    let cycles = tours::rollable(6);
    let paths = tours::blackening(5);
    assert_eq!(["2x2", "4x4", "6x6"].map(|case| value(&cycles, case, "cycles")), ["1", "6", "1072"]);
    assert_eq!(["2x2", "4x4"].map(|case| value(&cycles, case, "distinct labellings")), ["0", "2"]);
    assert_eq!(
        ["3x3", "4x4", "5x5"].map(|case| value(&paths, case, "directed paths")),
        ["40", "552", "8648"]
    );
    assert_eq!(value(&paths, "5x5 C5", "most black cells"), "25");
}

#[test]
fn the_reductions_keep_hamiltonicity() {
    for facts in reductions::test(3, 3).unwrap().facts.chunks(3) {
        assert_eq!(facts[0].value, facts[2].value, "{facts:?}");
        assert!(facts[1].value != "0" && facts[1].value != facts[0].value);
    }
}
