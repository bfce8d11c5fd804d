#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    dasapada_fuzz::uci(data);
});
