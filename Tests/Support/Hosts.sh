# shellcheck shell=bash disable=SC2154
# Drives hosts that each play $Skirmish in a $Program of their own. Their pipes and logs go in the current folder.

declare -A Inputs Outputs Pids

fail() {
	echo "$*" >&2
	tail -n 20 -- *.log >&2
	kill "${Pids[@]}"
	exit 1
}

# start HOST [OPTION]...
start() {
	local Host=$1 Input Output
	mkfifo "$Host.in" "$Host.out"
	"$Program" host --json --plugins "$Skirmish" "${@:2}" <"$Host.in" >"$Host.out" 2>"$Host.log" &
	Pids[$Host]=$!
	exec {Input}>"$Host.in" {Output}<"$Host.out"
	Inputs[$Host]=$Input Outputs[$Host]=$Output
}

# says HOST COMMAND PATTERN: whether the reply matches. It sets Reply and BASH_REMATCH.
says() {
	echo "$2" >&"${Inputs[$1]}"
	read -r -t 120 -u "${Outputs[$1]}" Reply || fail "$1 did not answer $2"
	[[ $Reply =~ $3 ]]
}

# expect HOST COMMAND [PATTERN]
expect() {
	says "$1" "$2" "${3:-\"ok\":true}" || fail "$1 answered $2 with $Reply"
}

# stop HOST STATUS
stop() {
	local Status=0
	expect "$1" Quit
	wait "${Pids[$1]}" || Status=$?
	((Status == $2)) || fail "$1 ended with $Status"
	! grep -E 'Sanitizer|runtime error|error:' "$1.log" || fail "$1 logged an error"
	unset "Pids[$1]"
}

# Ticks all the hosts until the command succeeds. The limit only turns a hang into a failure.
await() {
	local Host Frame
	for ((Frame = 0; Frame < 5000; ++Frame)); do
		! "$@" || return 0
		for Host in "${!Pids[@]}"; do
			expect "$Host" Tick
		done
		sleep 0.005
	done
	fail "It never happened: $*"
}
