# Runs Hadoop's client, given as the arguments, and kills it and its job once stdin ends.
# Hadoop would let the job run on. This way even a killed mrlab leaves none behind.
trap '' PIPE
log=$(mktemp)
trap 'rm -f "$log"' EXIT
exec 3<&0

"$@" </dev/null > >(tee "$log") 2>&1 &
client=$!
{ read -r _ <&3; kill "$client"; } >/dev/null 2>&1 &
watcher=$!
wait "$client"
status=$?
kill "$watcher" 2>/dev/null

if ((status)) && ! grep -q ' failed with state ' "$log"; then
    id=$(sed -n 's/.* for job: job_\([0-9_]*\)$/\1/p' "$log" | head -n 1)
    # By its class, since `yarn` on PATH may be JavaScript's.
    [[ $id ]] && hadoop org.apache.hadoop.yarn.client.cli.ApplicationCLI \
        application -kill "application_$id" >/dev/null 2>&1
fi
exit "$status"
