"""What every layer needs: array types, errors, compiled kernels, threads and progress."""
