#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    dasapada_fuzz::ini(data);
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    dasapada_fuzz::mutate(&mut data[..], [size, most], seed, dasapada_fuzz::splice_lines)
        .unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, most))
});
