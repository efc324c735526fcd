#
# usage: sh THIS_FILE --kubeconfig FILE [--clean]
#
# It needs kubectl, and an empty throwaway cluster of etcd, kube-apiserver and the scheduler.
# It plays the kubelet and the controllers itself, so leave those out. Its objects stay for
# you to look at; --clean removes them. PATIENCE is how many seconds to wait (default 20).
# RESTART is a command that restarts the scheduler, which some assertions need.
#
# Exit codes: 0 the bug did not show; 1 it did; 2 bad usage; 3 the run proved nothing.
set -u
patience=${PATIENCE:-20} kubeconfig='' doubt=''

quit() {
	printf '%s\n' "$2" >&2
	exit "$1"
}
k() { kubectl --kubeconfig="$kubeconfig" "$@"; }
must() { k "$@" || quit 3 "kubectl failed, so this run proves nothing"; }

begin() {
	cleaning=''
	while [ $# -gt 0 ]; do
		case $1 in
		--kubeconfig=*) kubeconfig=${1#*=} ;;
		--kubeconfig) [ $# -gt 1 ] && shift && kubeconfig=$1 ;;
		--clean) cleaning=yes ;;
		-*) quit 2 "unknown option $1" ;;
		*) kubeconfig=$1 ;;
		esac
		shift
	done
	[ -n "$kubeconfig" ] ||
		quit 2 "This script creates nodes and deletes pods, so it uses neither \$KUBECONFIG nor ~/.kube/config. usage: sh $0 --kubeconfig FILE [--clean]"
	[ -f "$kubeconfig" ] || quit 2 "the kubeconfig $kubeconfig is missing"
	command -v kubectl >/dev/null || quit 3 "this script needs kubectl on the PATH"
	# Given a file that names no server, kubectl would fall back on one of its own choice.
	[ -n "$(k config view --minify -o 'jsonpath={.clusters[0].cluster.server}')" ] || quit 2 "the kubeconfig $kubeconfig has no current context with a server"
	if [ -n "$cleaning" ]; then
		clean
		exit 0
	fi
	found=$(must get nodes,pods --all-namespaces -o name) || exit
	[ -z "$found" ] || quit 2 "The cluster has nodes or pods, which would change the outcome. After an earlier run, use --clean."
}

step() { printf '== %s\n' "$1"; }
cannot() {
	doubt="kubectl cannot make $1"
	printf 'warning: %s\n' "$doubt" >&2
}

send() { must --namespace="$2" "$1" -f -; }
need() { k --namespace="$1" get "$2/$3" >/dev/null 2>&1 || printf '%s\n' "$4" | send create "$1" || exit; }
change() { must --namespace="$1" patch "$2" --type=merge -p "$3"; }
resize() { must --namespace="$1" patch "$2" --subresource=resize -p "$3"; }
set_status() { must --namespace="$1" patch "$2" --subresource=status --type=merge -p "$3"; }
delete() { must --namespace="$1" delete "$2" --wait=false; }
field() { must --namespace="$1" get "$2" --ignore-not-found -o "jsonpath=$3"; }
make_ready() { k taint node -- "${1#*/}" node.kubernetes.io/not-ready:NoSchedule- 2>/dev/null; }
remove() {
	k --namespace="$1" patch "$2" --type=merge -p '{"metadata":{"finalizers":null}}' >/dev/null 2>&1
	k --namespace="$1" delete "$2" --ignore-not-found --wait=false --grace-period=0 --force 2>/dev/null
	case $2 in namespace/*)
		printf '{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"%s"}}' "${2#*/}" |
			k replace --validate=false --raw "/api/v1/namespaces/${2#*/}/finalize" -f - >/dev/null
		;;
	esac
}

bound() { [ -n "$(field "$1" "$2" '{.spec.nodeName}')" ]; }
bound_to() { [ "$(field "$1" "$2" '{.spec.nodeName}')" = "$3" ]; }
nominated_to() { [ "$(field "$1" "$2" '{.status.nominatedNodeName}')" = "$3" ]; }
rejected() {
	case $(field "$1" "$2" '{.status.conditions[?(@.type=="PodScheduled")].reason}') in
	Unschedulable | SchedulerError) ;;
	*) return 1 ;;
	esac
}
nodes_of_claims() { field "$1" persistentvolumeclaims '{.items[*].metadata.annotations.volume\.kubernetes\.io/selected-node}{.items[*].spec.volumeName}'; }
# Nothing here ends a victim or provisions a volume, so a pod that needs either gets no further than a node's choice.
under_way() { bound "$@" || ! nominated_to "$1" "$2" '' || [ "$(nodes_of_claims "$1")" != "$3" ]; }
evicted() { state=$(field "$1" "$2" '{.kind}{.metadata.deletionTimestamp}') && [ "$state" != Pod ]; }
mislabelled() { bound "$@" && rejected "$@"; }
some_pod_handled() { [ -n "$(must get pods --all-namespaces -o 'jsonpath={.items[*].status.nominatedNodeName}')" ]; }

within() {
	deadline=$(($(date +%s) + patience))
	until "$@"; do
		[ "$(date +%s)" -lt "$deadline" ] || return 1
		sleep 1
	done
}

# expect waits for what the scheduler did at this point when the bug was found. If it does
# something else, the assertion below no longer means what it did then.
expect() {
	within "$@" || quit 3 "The scheduler took another course (expected: $*), so this run proves nothing. Is it running? It also breaks ties at random: try again."
}

shown() {
	printf 'BUG REPRODUCED: %s\n' "$bug"
	k get pods --all-namespaces -o wide
	exit 1
}
not_shown() {
	[ -z "$doubt" ] || quit 3 "The bug did not show, but that proves nothing: $doubt"
	printf 'not reproduced: %s\n' "$1"
	exit 0
}
cannot_see() { quit 3 "kubectl cannot see this bug. Look in the scheduler's log and metrics for: $bug"; }
handled() { bound "$@" || rejected "$@" || quit 3 "No scheduler has looked at $2, so this run proves nothing."; }

assert_bound() {
	within bound "$@" && bound_to "$@" && shown
	handled "$@"
	bound "$@" && quit 3 "$2 went to another node than $3, so this run proves nothing. Try again."
	not_shown "$2 stays pending"
}
assert_evicted() {
	within evicted "$@" && shown
	some_pod_handled || quit 3 "The scheduler preempted nothing, so this run proves nothing."
	not_shown "$2 was spared"
}
assert_nominated() {
	within nominated_to "$@" && shown
	handled "$@"
	not_shown "$2 was not nominated to $3"
}
assert_mislabelled() {
	within mislabelled "$@" && shown
	handled "$@"
	not_shown "the status of $2 is right"
}
assert_refused() {
	within bound "$@" && not_shown "$2 was bound"
	handled "$@"
	shown
}
restart() {
	[ -n "${RESTART:-}" ] || quit 3 "The rest needs a fresh scheduler. Run this again with RESTART set to a command that restarts it."
	step "restart the scheduler"
	sh -c "$RESTART" || quit 3 "RESTART failed, so this run proves nothing."
}
assert_stranded() {
	within bound "$@" && not_shown "$2 was bound"
	restart
	within bound "$@" && shown
	not_shown "a fresh scheduler does not bind $2 either"
}
assert_favoured() {
	copy=$(must --namespace="$1" get "$2" -o json | grep -v '"nodeName":') || exit
	within bound "$@" || not_shown "$2 stays pending"
	remove "$1" "$2"
	restart
	printf '%s\n' "$copy" | send create "$1" || exit
	within bound "$@" && not_shown "a fresh scheduler binds $2 too"
	shown
}
assert_asleep() {
	within bound "$@" && not_shown "$2 was bound"
	handled "$@"
	step "$2 has waited ${patience}s; an identical new pod shows whether it fits"
	copy=$(must --namespace="$1" get "$2" -o json) && chosen=$(nodes_of_claims "$1") || exit
	printf '%s\n' "$copy" | must replace --force -f - || exit
	within under_way "$1" "$2" "$chosen" && shown
	not_shown "a new copy of $2 does not fit either"
}
