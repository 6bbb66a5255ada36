usage:
  mandatory-flags:
    desc: The fsworkflow package must be installed beside Snakemake.
    flags: --configfile config/config.yaml
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: false
