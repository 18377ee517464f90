/// Calls a Rust solution. The arguments are the values of n.
fn main() {
    for argument in std::env::args().skip(1) {
        let answer = HILO_FUNCTION(argument.parse().unwrap());
        println!("<hilo-answer>{answer:?}</hilo-answer>");
    }
}
