//! The program under another name. `make diff` builds it incrementally and lightly optimised, and so
//! does not replace the real binary with a slower one.

fn main() -> std::process::ExitCode {
    rollatlas::main()
}
