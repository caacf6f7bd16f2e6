//! Every size beyond which input is refused. `rollatlas limits` prints them, each with its line of documentation.

macro_rules! limits {
    ($(#[doc = $meaning:literal] $visibility:vis const $name:ident: $kind:ty = $value:expr;)*) => {
        $(#[doc = $meaning] $visibility const $name: $kind = $value;)*

        /// Each limit, and what it bounds.
        pub const ALL: &[(f64, &str)] = &[$(($name as f64, $meaning)),*];
    };
}

limits! {
    /// Bytes of one solid, tiling or puzzle file.
    pub const FILE_BYTES: u64 = 64 << 20;
    /// Values in a JSON file, where an object counts as eight.
    pub const JSON_VALUES: usize = 12_000_000;
    /// Brackets inside each other in a JSON file.
    pub const JSON_DEPTH: usize = 128;
    /// Digits of a whole number in a JSON or `.tes` file, so that the sum of two fits in 32 bits.
    pub const DIGITS: i32 = 9;
    /// Files in a folder of solids or tilings.
    pub const FOLDER_FILES: usize = 200_000;
    /// `--tolerance`, as a share of a side's length.
    pub const TOLERANCE: f64 = 0.05;

    /// Polygons or vertices of a mesh, also of a patch in OBJ.
    pub const MESH_ELEMENTS: usize = 200_000;
    /// Corners of all the polygons of a mesh together.
    pub const MESH_CORNERS: usize = 4 * MESH_ELEMENTS;
    /// Words of a VRML scene, before and after `USE` and `PROTO` are expanded.
    pub const VRML_WORDS: usize = 5_000_000;
    /// Nesting of a VRML scene.
    pub const VRML_DEPTH: usize = 100;
    /// Sides of a prism's or antiprism's base.
    pub const PRISM_ORDER: usize = 500;
    /// Faces of an irregular solid.
    pub const IRREGULAR_FACES: usize = 2_000;
    /// Polygons of a solid or a floor that are not copies of each other.
    pub const DISTINCT_POLYGONS: usize = 2_000;
    /// The longest edge of a box that has a name, in lowest terms.
    pub const BOX_EDGE: u32 = 100;

    /// Cells of a tiling's period.
    pub const CELLS: usize = 500_000;
    /// Sides of a polygon in a tiling or a dictionary, and any order in a Delaney-Dress symbol.
    pub const SIDES: usize = 1_000;
    /// Sides of a tile that is not regular.
    pub const TILE_SIDES: usize = 36;
    /// Periods between a tile and the origin, along either axis.
    pub const BOARD_PERIODS: u32 = 1_000_000;
    /// Periods that one side of a native tiling may shift.
    pub const SIDE_SHIFT: i32 = 1_000_000;
    /// Periods that a path of such sides may add up to.
    pub const PATH_SHIFT: i32 = 10_000_000;
    /// Chambers of a Delaney-Dress symbol.
    pub const SYMBOL_CHAMBERS: usize = 24 * CELLS;
    /// Seeds of a tiling in Galebach's form, where hexagons have two each.
    pub const GALEBACH_SEEDS: usize = 2 * CELLS;
    /// The size of a coefficient in that form.
    pub const GALEBACH_COEFFICIENT: i64 = 1_000_000;
    /// Gluings of a `.tes` file.
    pub const TES_GLUINGS: usize = 6 * CELLS;
    /// Variables of a `.tes` file.
    pub const TES_VARIABLES: usize = 100_000;
    /// Characters of a `.tes` formula.
    pub const TES_FORMULA: usize = 100_000;
    /// Nesting of a `.tes` formula.
    pub const TES_DEPTH: usize = 50;
    /// Arguments of a `.tes` command.
    pub const TES_ARGUMENTS: usize = 1_000;
    /// The largest k for which a tiling's id is looked up by enumerating; beyond it `--from` is needed.
    pub(crate) const LOOKUP_K: u32 = 12;
    /// The most orbits that a tiling's name may list.
    pub(crate) const NAMED_K: usize = 8;

    /// Tiles of a patch.
    pub const PATCH_TILES: usize = 2_000_000;
    /// The radius of a built-in patch, in sides.
    pub const PATCH_RADIUS: f64 = 600.0;
    /// States of a solid on a patch, which take a byte each.
    pub(crate) const PATCH_STATES: usize = 1_000_000_000;
    /// Pairs of a tile and a side of the rim whose bounding boxes meet.
    pub(crate) const RIM_COMPARISONS: usize = 50_000_000;
    /// Elements inside each other in an SVG file.
    pub const SVG_DEPTH: usize = 100;
    /// Style rules in an SVG file that name the same class or id, or that name none.
    pub const SVG_RULES: usize = 200;

    /// States of one pair: cells times the darts that fit them.
    pub(crate) const STATES: usize = 60_000_000;
    /// Positions that one search for a route may visit.
    pub(crate) const ROUTE_POSITIONS: usize = 5_000_000;
    /// Steps that the search for one solid's nets may be given.
    pub const NET_STEPS: u64 = 10_000_000_000;
    /// Cells in a period of a solid's own floors.
    pub const FLOOR_CELLS: usize = 64;
    /// Steps to list the ways in which a solid's faces meet at a vertex. Beyond them its floors are sought without the list.
    pub(crate) const FLOOR_FAN_STEPS: usize = 4_000_000;

    /// `--max-k`: the enumerator has room for 255 chambers, and a vertex has up to twelve.
    pub const MAX_K: u32 = 20;
    /// Python's `max_k`, up to which all tilings are held in memory.
    pub const HELD_K: u32 = 16;
    /// Tiles that Python's `within` lists.
    pub const BLOCK_TILES: usize = 4_000_000;
    /// Threads that `--threads` may ask for.
    pub const THREADS: u16 = 1_024;
    /// Tilings that a run's manifest may count.
    pub const RUN_TILINGS: usize = u32::MAX as usize;
    /// Pairs up to which a run writes `pairs.csv` and, by default, `components.parquet`.
    pub const SMALL_RUN_PAIRS: u64 = 1_000_000;
    /// Distinct solids in one table of pairs.
    pub const TABLE_SOLIDS: usize = 2_000;
    /// The rows at the start of a CSV table in which its header is looked for.
    pub const TITLE_ROWS: usize = 20;
    /// Bytes of those rows.
    pub const TITLE_BYTES: u64 = 1 << 20;
    /// Megabytes that `query` holds for sorting or grouping, unless it is allowed more.
    pub const QUERY_MEGABYTES: u32 = 1_024;

    /// The least width of a figure, in mm.
    pub const LEAST_WIDTH: f64 = 50.0;
    /// The width of a figure, in mm.
    pub const WIDTH: f64 = 2_000.0;
    /// Tiles in the picture of a band, a bounded area, a route or a patch.
    pub const PICTURE_TILES: f64 = 60_000.0;
    /// Moves in a film, which then takes about two minutes to watch.
    pub const FILM_MOVES: usize = 200;
    /// Tilings in a matrix, which beyond that is no longer legible.
    pub const MATRIX_TILINGS: usize = 300;
    /// Pairs in one collated PDF.
    pub const COLLATED_PAIRS: u16 = 5_000;
    /// Tilings in an atlas.
    pub const ATLAS_TILINGS: u16 = 2_000;
    /// Cells of one tiling times solids in an atlas, whose page loads all of a tiling's pairs at once.
    pub const ATLAS_CELLS: usize = 200_000;

    /// Tiles of a puzzle board.
    pub const BOARD_TILES: usize = 250_000;
    /// Open tiles of a board on which a path, cycle or tour is sought.
    pub const VISITED_TILES: usize = 40_000;
    /// States of a board.
    pub const BOARD_STATES: usize = 6_000_000;
    /// Pairs of labelled states that free tiles join, to count solutions or show that there is none.
    pub const BOARD_LINKS: usize = 1_000_000;
    /// Seconds that the solver of a board may be given.
    pub const BOARD_SECONDS: f64 = 1e8;
    /// Bytes in one line of a grid.
    pub const BOARD_LINE: usize = 1 << 20;
    /// Tiles of a designed puzzle.
    pub const DESIGN_TILES: usize = 1_000;
    /// The least edge of a printed puzzle, in mm.
    pub const LEAST_EDGE: f64 = 16.0;
    /// The edge of a printed puzzle, in mm.
    pub const EDGE: f64 = 200.0;
    /// Pages for the board or the net of a printed puzzle.
    pub const HANDOUT_PAGES: usize = 100;
    /// Vertices of a sliding puzzle.
    pub const SLIDE_VERTICES: usize = 1_000;
    /// Edges of a sliding puzzle.
    pub const SLIDE_EDGES: usize = 20_000;
    /// Points that its orientations permute.
    pub const SLIDE_POINTS: usize = 64;
    /// Tiles, summed over all positions, that the search for a shortest sliding solution may hold.
    pub const SLIDE_SEARCH: usize = 30_000_000;
}
