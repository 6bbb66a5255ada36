# Snakemake applies this to every run of the Snakefile beside it.

# With thousands of jobs, choosing the next one must not cost more than running it.
scheduler: greedy
scheduler-subsample: 16

keep-going: true
rerun-incomplete: true

# The workflow takes a lock of its own, which a killed run does not leave behind.
nolock: true

# Not `code`, which goes by the scripts' timestamps. Each job's parameters hold a digest of its code.
rerun-triggers: [mtime, params, input, software-env]
