#![no_main]

parlor_fuzz_targets::run!(fourplay::word_lists);
