# Usage: awk -f scripts/floors.awk CMakeLists.txt src/FOLDER/FILE...
# Checks that each file includes only its own folder and folders on lower floors, as the
# lectern_folder lines of CMakeLists.txt give them.

function complain(message) {
    printf "%s:%d: %s\n", FILENAME, FNR, message
    failed = 1
}

FILENAME == ARGV[1] {
    if (split($0, words, /[() ]+/) >= 3 && words[1] == "lectern_folder")
        floors[words[3]] = words[2] + 0
    next
}

FNR == 1 {
    split(FILENAME, parts, "/")
    folder = parts[2]
    if (!(folder in floors))
        complain(folder "/ has no lectern_folder line in CMakeLists.txt")
}

/^[ \t]*#[ \t]*include[ \t]*["<][^">]*\// && folder in floors {
    split($0, parts, /["<\/]/)
    used = parts[2]
    if (used ~ /^\./)
        complain("name a header by its path from src/")
    else if (used in floors && used != folder && floors[used] >= floors[folder])
        complain(folder "/ (floor " floors[folder] ") includes " used "/ (floor " floors[used] ")")
}

END {
    exit failed
}
