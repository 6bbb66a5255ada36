"""The last import of the warm process: it does once what each job would else do for itself."""

import gc

import snakemake.iocontainers
import snakemake.logging  # noqa: F401  (Snakemake's preamble to every script imports both)

from fsworkflow.support.jit import load_cached_kernels
from fsworkflow.support.threads import serial_libraries

load_cached_kernels()
with serial_libraries():
    gc.freeze()  # A collection in a fork would touch, and so copy, every page.
