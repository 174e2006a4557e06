"""Monte Carlo runs: the job runner, the compiled kernels, checkpoints and plots."""
