use std::{env, fmt::Debug, str::FromStr};

pub struct Solution;

/// Calls a Rust solution. The arguments are the values of n.
pub fn hilo_serve<N: FromStr, Answer: Debug>(solution: impl Fn(N) -> Answer) {
    for n in env::args().skip(1).flat_map(|argument| argument.parse()) {
        println!("<hilo-answer>{:?}</hilo-answer>", solution(n));
    }
}
