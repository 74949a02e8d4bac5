#![no_main]

parlor_fuzz_targets::run!(habitat::actions);
