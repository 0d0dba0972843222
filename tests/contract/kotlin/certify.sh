#!/bin/sh
# Follows the guide's Kotlin recipe, compiles Play.kt with it, and certifies that.
# It needs micromamba, and `./run test` to have been run once. Arguments go to certify.
set -eu
root=$(cd "$(dirname "$0")/../../.." && pwd)
tools=$root/.tools/kotlin
if [ ! -d "$tools/pypi" ]; then
    micromamba create --quiet --yes --prefix "$tools" -c conda-forge kotlin pip
    # For kotlinx.serialization, which JetBrains ships in this wheel.
    "$tools/bin/pip" install --quiet --no-deps --target "$tools/pypi" kotlin-jupyter-kernel
fi
export PATH="$root/tests/contract/node_modules/.bin:$tools/libexec/kotlin/bin:$tools/bin:$PATH"
jars=$(printf '%s:' "$tools"/pypi/run_kotlin_kernel/jars/kotlinx-serialization-*.jar)

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
"$root/run" schema >schema.json
sed -n '/^npx quicktype.* -l kotlin/,/Messages.kt/p' "$root/docs/clients/client-guide.md" |
    sed 's/^npx //' | sh
kotlinc Messages.kt "$root/tests/contract/kotlin/Play.kt" -include-runtime -d play.jar -cp "$jars" \
    -Xplugin="$tools/libexec/kotlin/lib/kotlinx-serialization-compiler-plugin.jar"
"$root/run" certify "$@" -- java -cp "${jars}play.jar" blackbeard.PlayKt
