# Shared by the scripts that test a package. They run in an empty temporary directory.
# shellcheck shell=bash
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work_directory=$(mktemp -d)
trap 'rm -rf "$work_directory"' EXIT
cd "$work_directory" || exit 1
export LC_ALL=C.UTF-8
export checkout
passed_count=0 failed_count=0

# expect_status STATUS TEXT COMMAND...: the command exits with STATUS and prints TEXT.
expect_status() {
    local expected_status=$1 text=$2 output
    shift 2
    output=$("$@" 2>&1)
    if [ $? = "$expected_status" ] && grep -qF -- "$text" <<<"$output"; then
        passed_count=$((passed_count + 1))
    else
        failed_count=$((failed_count + 1))
        printf 'FAILED: %s\nexpected: %s\n%s\n' "$*" "$text" "$(tail -n 20 <<<"$output")"
    fi
}

# expect_output TEXT COMMAND...: the command succeeds and prints TEXT.
expect_output() { expect_status 0 "$@"; }

# report_counts NAME: prints the counts, and fails if a check did.
report_counts() {
    echo "$1: $passed_count passed, $failed_count failed"
    [ "$failed_count" = 0 ]
}
