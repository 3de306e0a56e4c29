# shellcheck shell=bash disable=SC2034
# Runs the program of the built tree $1 in a scratch folder, with 4 GB of address space and a minute for each job.

set -euo pipefail
Program=$1/bin/idable
Skirmish=$(find "$1" -path '*/idable/Samples/Skirmish')
Scratch=$(mktemp -d)
trap 'rm -rf "$Scratch"' EXIT
cd "$Scratch"
ulimit -v 4000000

# check JOB STATUS PATTERN ARGUMENT...: the program must end with that status, and print the pattern.
check() {
	local Status=0
	command time -f '%e s, %M KB' -o Cost timeout 60 "$Program" "${@:4}" >Output 2>&1 || Status=$?
	if ((Status != $2)) || ! grep -qE -- "$3" Output; then
		echo "FAILED: $1: status $Status, and: $(tail -c 600 Output)"
		exit 1
	fi
	echo "ok: $1: $(tail -n 1 Cost)"
}

# table ROWS COLUMNS [CELL]
table() {
	awk -v Rows="$1" -v Columns="$2" -v Cell="${3-1.5}" 'BEGIN {
		printf "Name"
		for (At = 1; At <= Columns; ++At) { printf ",C%d", At; Cells = Cells "," Cell }
		for (At = 1; At <= Rows; ++At) printf "\nR%d%s", At, Cells
	}'
}
