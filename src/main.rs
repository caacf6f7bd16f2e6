//! The `rollatlas` program; all of it lives in the library.

/// A census makes a thousand small allocations for each tiling.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rollatlas::main()
}
