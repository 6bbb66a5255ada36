# `fsworkflow run --profile slurm`. docs/cluster.md says how to add an account and a partition.
executor: slurm
jobs: 200

# The most cores that one SLURM job asks for, and how many downloads run on the login node.
cores: 4
local-cores: 2

# Twenty small batches go into one SLURM job.
group-components:
  small: 20

# Requests grow with each attempt. The workflow counts on three attempts in all.
retries: 2

latency-wait: 60
