"""A load generator, for operators and for the benchmarks."""
