//! Boards, solvers and designs, held against brute force.

mod conditions;
mod irregular;
mod paths;
