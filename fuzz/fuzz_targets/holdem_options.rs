#![no_main]

parlor_fuzz_targets::run!(holdem::options);
