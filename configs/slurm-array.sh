#!/bin/sh
# Runs one shard of an experiment for each task of a Slurm job array. Its arguments are those of pass:
#
#   sbatch --array=1-16 configs/slurm-array.sh model.prism --const N=1:1000
#   bin/pass combine results-JOB/*.csv --plot results.png
#
# PASS names the launcher; the default is bin/pass under the folder that sbatch was run in. Run it once beforehand, so
# that it is built. Options given to sbatch override those below.
#
#SBATCH --job-name=pass
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --mem=4G
#SBATCH --time=1:00:00
# Shortly before the time is up, pass is told to stop, and writes the bounds that it has reached.
#SBATCH --signal=B:TERM@30
set -eu

# The number of shards is the array's last index, unless SHARDS says otherwise: set it to run only some again.
shards=${SHARDS:-$SLURM_ARRAY_TASK_MAX}
results=${RESULTS:-results-$SLURM_ARRAY_JOB_ID}
mkdir -p "$results"

# The JVM needs some memory beside its heap.
exec "${PASS:-bin/pass}" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    ${SLURM_MEM_PER_NODE:+--memory "$((SLURM_MEM_PER_NODE * 3 / 4))m"} "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --export-results "$results/$SLURM_ARRAY_TASK_ID.csv"
