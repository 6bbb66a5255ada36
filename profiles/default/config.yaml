# Snakemake applies this to every run of the Snakefile beside it.

# With thousands of jobs, choosing the next one must not cost more than running it.
scheduler: greedy
scheduler-subsample: 16

keep-going: true
rerun-incomplete: true

# The workflow takes a lock of its own, which a killed run does not leave behind.
nolock: true

# The records under results/ say what must run again.
rerun-triggers: [mtime]
drop-metadata: true

# One line of progress.
logger: [fsworkflow]
