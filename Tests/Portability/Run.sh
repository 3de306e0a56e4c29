#!/usr/bin/env bash
# What `./Idable.sh portability` runs. Each argument is a folder that holds another version's boost/.
set -euo pipefail
Root=$(cd "$(dirname "$0")/../.." && pwd)
Work=$Root/Build/portability
Modules=(Core Console Content Save Net)
Seed=${SEED:-2024}

# build TREE BOOST TARGETS [OPTION]... The compiler gets a folder of only two libraries: MinGW must not see /usr/include.
build() {
	local Tree=$Work/$1 Targets
	read -ra Targets <<<"$3"
	mkdir -p "$Tree/Headers"
	ln -sfn "$(realpath -e "$2/boost")" "$Tree/Headers/boost"
	ln -sfn /usr/include/fast_float "$Tree/Headers/fast_float"
	cmake -S "$Root" --preset dev -B "$Tree" --log-level=WARNING -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DIDABLE_BUILD_HOST=OFF \
		-DBoost_DIR="$Root/Tests/Portability/Boost" -DIDABLE_{BOOST_HEADERS,FAST_FLOAT_DIR}="$Tree/Headers" "${@:4}" >/dev/null
	cmake --build "$Tree" --parallel "$(nproc)" --target IdableReplay "${Targets[@]}"
}

echo "==== Windows, as DLLs"
Compiler=x86_64-w64-mingw32-g++-posix
build Windows /usr/include "$(printf 'Idable%sTests ' "${Modules[@]}")" -DCMAKE_SYSTEM_NAME=Windows \
	-DCMAKE_CXX_COMPILER=$Compiler -DCMAKE_CXX_FLAGS=-Wa,-mbig-obj
for Library in libstdc++-6 libgcc_s_seh-1 libwinpthread-1; do
	cp -u "$($Compiler -print-file-name=$Library.dll)" "$Work/Windows/bin"
done
export WINEPREFIX=$Work/Wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
cd "$Work"
for Module in "${Modules[@]}"; do
	timeout 600 wine "Windows/bin/Idable${Module}Tests.exe" --report_level=short --no_color_output
done
timeout 600 wine Windows/bin/IdableReplay.exe "$Seed" Windows/Replay.bin
cd "$OLDPWD"

for Boost in /usr/include "$@"; do
	Version=$(sed -nE 's/^#define BOOST_LIB_VERSION "(.*)"/\1/p' "$Boost/boost/version.hpp")
	echo "==== Boost ${Version/_/.}"
	build "$Version" "$Boost" "${Modules[*]/#/Idable}"
	timeout 600 "$Work/$Version/bin/IdableReplay" "$Seed" "$Work/$Version/Replay.bin"
	cmp "$Work"/{Windows,"$Version"}/Replay.bin
	echo "The seed $Seed gives the same $(wc -c <"$Work/Windows/Replay.bin") bytes of ids and save as on Windows."
done

echo "==== Unreal's build rules"
cmake -P "$Root/cmake/UnrealPackage.cmake"
Package=$Root/Build/package/Idable
mcs -warnaserror -out:"$Work/Rules.exe" "$Root/Tests/Portability/Rules.cs" "$Package"/Source/*/*.Build.cs
mono "$Work/Rules.exe" "$Package" "$Root/Plugin"
