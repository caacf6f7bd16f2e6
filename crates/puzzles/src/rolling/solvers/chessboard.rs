//! The chessboard argument: if every move changes the colour of the tile, a route that repeats no tile
//! has as many of one colour as of the other, or one more. A search is slow to find that out.

/// For each tile 1 or -1, such that neighbours differ and the first tile has 1. All are 0 if there is no
/// such colouring. `None` if the tiles are not connected.
pub fn colours(neighbours: &[Vec<usize>]) -> Option<Vec<i64>> {
    let mut colour = vec![0; neighbours.len()];
    let mut is_proper = true;
    let mut stack = vec![(0, 1)];
    while let Some((tile, wanted)) = stack.pop() {
        if *colour.get(tile)? == 0 {
            colour[tile] = wanted;
            stack.extend(neighbours[tile].iter().map(|&next| (next, -wanted)));
        }
        is_proper &= colour[tile] == wanted;
    }
    (!colour.contains(&0)).then(|| if is_proper { colour } else { vec![0; colour.len()] })
}
