#!/bin/sh
# Spreads a search over a Slurm array job. The shards share one folder, and the last to end writes the front.
# usage: sbatch search.sbatch DATA -o DIR [more options of icelet search]
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --requeue
exec icelet search "$@" --jobs "$SLURM_CPUS_PER_TASK" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
